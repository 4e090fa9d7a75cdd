import pytest

from bot.house import routes
from bot.model.commands import AskHelp
from bot.model.outcomes import Reason, RefusedError
from bot.parsing.commands import parse
from bot.terminal.speakers import person_named
from tests.support.club import open_club
from tests.support.released import rows


def contents(club):
    path = club.store.path
    tables = rows("SELECT name FROM sqlite_schema WHERE type = 'table'", path=path)
    # The event itself is noted, so that it is refused only once.
    return {
        name: rows(f"SELECT * FROM {name}", path=path) for (name,) in tables if name != "events"
    }


@pytest.mark.parametrize("words", ["war revert build-99", "daisy to 5", "join", "link ABCDEFGHJK"])
async def test_a_refusal_writes_nothing(club, words):
    before = contents(club)
    assert (await club.say("alice", words)).kind == "refusal"
    assert contents(club) == before


async def test_whatever_a_handler_did_before_it_refused_is_undone(club, monkeypatch):
    async def start_and_refuse(tx, origin, command):
        challenge = parse("daisy", person_named)
        await routes.HANDLERS[type(challenge)](tx, origin, challenge)
        raise RefusedError(Reason.UNCLEAR)

    monkeypatch.setitem(routes.HANDLERS, AskHelp, start_and_refuse)
    before = contents(club)
    receipt = await club.house.handle(club.origin("alice"), AskHelp())
    assert (receipt.outcome.kind, receipt.entry_id) == ("refusal", None)
    assert contents(club) == before


@pytest.mark.parametrize(
    "words", ["link", "link my account", "link to discord", "how do I link my discord?"]
)
async def test_a_link_with_no_code_is_told_where_to_get_one(tmp_path, words):
    async with open_club(tmp_path / "store.db", discord={"token": "a-token"}) as club:
        assert (await club.say("alice", words)).reason is Reason.NO_LINK_CODE


async def test_nobody_is_sent_to_a_discord_that_the_bot_is_not_on(club):
    assert (await club.say("alice", "link")).reason is Reason.NO_DISCORD
