"""What `daisychain seat` settles before it reaches for the network, and its private file."""

import stat

import httpx
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.seat.connect import OwnPds
from bot.seat.journal import MatchRequest, Mode, open_private_file
from tests.support.seats import SeatClient

ME = "alice.test"


def seat(*arguments, status=2):
    done = CliRunner().invoke(main, ["seat", "--handle", ME, "--state", "seat.json", *arguments])
    assert done.exit_code == status, done.output
    return done.output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "--house HANDLE"),
        (["--house", "bot"], "whole handle"),
        (["--open", "--accept"], "only one of"),
        (["--open", "--level", "easy"], "--auto"),
        (["--accept", "--target", "20"], "challenger sets the target"),
        (["--target", "5"], "10<=x<=100"),
    ],
)
def test_options_that_make_no_match(arguments, words):
    assert words in seat(*arguments)


def test_the_file_is_private_and_serves_one_process_and_one_player(tmp_path):
    path = tmp_path / "seat.json"
    with open_private_file(path, "bob.test") as vault:
        vault.save()
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert "Another seat is using" in seat()
    assert "is the seat of bob.test" in seat()


def test_a_file_that_is_something_else_is_left_alone(tmp_path):
    (tmp_path / "seat.json").write_text("notes")
    assert "not a seat's file" in seat("--abandon")
    assert (tmp_path / "seat.json").read_text() == "notes"


def test_a_saved_match_gives_way_only_to_abandon(tmp_path):
    with open_private_file(tmp_path / "seat.json", ME) as vault:
        vault.state.match = SeatClient("alice", MatchRequest(way=Mode.OPEN)).journal
        vault.save()
    assert "Another match is saved" in seat("--accept")
    assert "forgotten" in seat("--abandon", status=0)
    assert "No match is saved" in seat("--abandon", status=0)


async def test_the_session_speaks_to_no_other_server():
    transport = OwnPds(None, "http://localhost:1")
    with pytest.raises(httpx.ConnectError, match="not the player's PDS"):
        await transport.handle_async_request(httpx.Request("POST", "http://localhost:2/xrpc"))
