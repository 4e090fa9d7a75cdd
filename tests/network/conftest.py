import os

import pytest

from tests.support.bluesky import open_network


@pytest.fixture(scope="session")
def network():
    with open_network() as network:
        yield network


@pytest.fixture
def bot(network):
    bot = network.bot()
    yield bot
    bot.posts()  # checks the posts that the test itself never read


@pytest.fixture
def alice(network):
    return network.account("alice")


@pytest.fixture
def bob(network):
    return network.account("bob")


@pytest.fixture
def carol(network):
    return network.account("carol")


@pytest.fixture
def lexicon_problems(network):
    if not (folder := os.environ.get("LEXICON_DIR")):
        pytest.skip("LEXICON_DIR does not name a folder of lexicons")
    return lambda *records: network.lexicon_problems(folder, records)
