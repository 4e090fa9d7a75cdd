import json
import os

import pytest

from tests.support.bluesky import open_network
from tests.support.cli import daisychain
from tests.support.network_table import open_network_table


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


@pytest.fixture
async def table(tmp_path, bot):
    async with open_network_table(tmp_path / "bot.db", bot) as table:
        yield table


@pytest.fixture
def verify(network, monkeypatch):
    """Run `daisychain verify --json` against the network."""
    monkeypatch.setenv("DAISYCHAIN_ALLOW_PRIVATE_HOSTS", "true")
    monkeypatch.setenv("DAISYCHAIN_BLUESKY__SERVICE", network.pds)
    monkeypatch.setenv("DAISYCHAIN_BLUESKY__PLC", network.plc)

    def run(*arguments, status=0, typed=""):
        out = daisychain("verify", "--json", *arguments, status=status, typed=typed, stream="out")
        return [json.loads(line) for line in out.splitlines()]

    return run
