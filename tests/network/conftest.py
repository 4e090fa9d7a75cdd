import json
import os
import shlex
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.network.replay import Replay
from tests.support.bluesky import network_addresses, open_network
from tests.support.network_table import open_network_table


def share_network(stack):
    """Start the network unless one is named, and name it to this process and its workers."""
    line = stack.enter_context(network_addresses())
    file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "network.json"
    file.write_text(line, encoding="utf-8")
    stack.enter_context(pytest.MonkeyPatch.context()).setenv("NETWORK_FILE", str(file))


def pytest_xdist_setupnodes(config):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    share_network(stack)


@pytest.fixture(scope="session")
def network():
    with ExitStack() as stack:
        share_network(stack)
        yield stack.enter_context(open_network())


@pytest.fixture(autouse=True)
def replay(request, monkeypatch):
    """Pytest shows what is printed here only if the test fails."""
    replay = Replay(monkeypatch)
    yield
    if not {"room", "host"} & set(request.fixturenames):
        print(f"For the same dice: REPLAY={replay} pytest {shlex.quote(request.node.nodeid)}")


@pytest.fixture
def bot(network):
    bot = network.bot()
    yield bot
    for post in bot.posts():  # Reading checks the posts that the test itself never read.
        print(f"{post.key} {post.text!r}")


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
def assert_valid(network):
    """Check records against the lexicons in LEXICON_DIR. Without it, the test goes on unchecked."""

    def check(*records):
        if folder := os.environ.get("LEXICON_DIR"):
            assert network.lexicon_problems(folder, records) == [None] * len(records)

    return check


@pytest.fixture
async def table(tmp_path, bot):
    async with open_network_table(tmp_path / "bot.db", bot) as table:
        yield table


@pytest.fixture
def verify_settings(network, monkeypatch):
    monkeypatch.setenv("DAISYCHAIN_ALLOW_PRIVATE_HOSTS", "true")
    monkeypatch.setenv("DAISYCHAIN_BLUESKY__SERVICE", network.pds)
    monkeypatch.setenv("DAISYCHAIN_BLUESKY__PLC", network.plc)


@pytest.fixture
def verify(verify_settings):
    """Run `daisychain verify --json` against the network, in this process."""

    def run(*arguments, status=0, typed=""):
        command = ["verify", "--json", *arguments]
        # The command runs an event loop of its own.
        with ThreadPoolExecutor() as thread:
            running = thread.submit(
                CliRunner().invoke, main, command, typed, catch_exceptions=False
            )
        done = running.result()
        assert done.exit_code == status, done.output
        assert "Traceback" not in done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
