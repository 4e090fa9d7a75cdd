"""The posts that a seat reads are out of the everyday wording's reach, and always end a match."""

import inspect
import pkgutil
from importlib import import_module

import pytest

import bot.text
from bot.bluesky import threads
from bot.bluesky.poster import Poster
from bot.games.table import ForfeitReason
from bot.model.match import Phase
from bot.model.outbox import UndeliverableError
from bot.seat.journal import SeatAction
from bot.text import protocol
from bot.text.bluesky import matches, names
from tests import test_released_seat as released
from tests.seat.conftest import thread  # noqa: F401
from tests.support.chains import Holder
from tests.support.club import Clock
from tests.support.released import network, open_bluesky, reader
from tests.support.seats import begin


def reworded(code):
    """Shout every sentence and part of one. Keys and single words may be names that code needs."""

    def shout(value):
        if inspect.iscode(value):
            return reworded(value)
        if isinstance(value, str) and " " in value and "{" not in value:
            return f"{value.upper()}!\n"
        return "defeat" if value == "beat" else value

    return code.replace(co_consts=tuple(map(shout, code.co_consts)))


@pytest.mark.parametrize("name", released.PINNED["matches"])
async def test_rewording_everything_else_cannot_reach_an_installed_seat(
    tmp_path, name, monkeypatch
):
    functions = []
    for found in pkgutil.iter_modules(bot.text.__path__, "bot.text."):
        module = import_module(found.name)
        own = [e for e in vars(module).values() if getattr(e, "__module__", "") == found.name]
        methods = [e for cls in filter(inspect.isclass, own) for e in vars(cls).values()]
        if module is not protocol:
            functions += filter(inspect.isfunction, own + methods)
    functions += [e for e in vars(matches).values() if inspect.isfunction(e)]
    assert len(functions) > 50
    for function in functions:
        if function.__module__.startswith("bot.text") and not function.__name__.startswith("__"):
            monkeypatch.setattr(function, "__code__", reworded(function.__code__))
    await released.test_the_released_reader_reads_todays_house_as_it_did_its_own(
        tmp_path, name, {}, monkeypatch
    )


def test_the_protocol_imports_no_other_wording():
    homes = {getattr(inspect.getmodule(e), "__name__", "") for e in vars(protocol).values()}
    assert {e for e in homes if e.startswith("bot.text")} == {protocol.__name__, names.__name__}


def test_every_forfeit_has_words_that_the_released_seat_reads():
    for reason in ForfeitReason:
        words = protocol._FORFEITS[reason].format(winner="a", loser="b", score="2–0")
        assert reader.read(f"{words}\nEnd of match {'a' * 13}").result.scores == (2, 0)


@pytest.mark.parametrize("seating", ["bot", "both"])
@pytest.mark.parametrize("moves", range(5))
async def test_a_match_that_is_called_off_ends_for_a_seat(thread, seating, moves):  # noqa: F811
    await begin(thread, seating)

    def mover():
        return next(each for each in thread.seats if each.follower.owed)

    for _ in range(moves):
        await thread.move(mover())
    deliver = thread.deliver

    async def refuse_boards(entry):
        if entry.notice.outcome.match.phase is not Phase.CALLED_OFF:
            raise UndeliverableError("refused")
        await deliver(entry)

    thread.deliver = refuse_boards
    assert mover().follower.owed in (SeatAction.ROLL, SeatAction.REVEAL)
    await thread.move(mover())
    for _ in range(2):
        await thread.wait(thread.clocks.unreachable_seconds + 61)

    assert thread.match.phase is Phase.CALLED_OFF
    told = reader.read(thread.posts[-1].text)
    for seat in thread.seats:
        follower = seat.follower
        assert follower.end.match_id == thread.match.id
        # The released seat calls it straying to close after the coin, or to end before the start.
        if isinstance(told, reader.Closing):
            assert follower.next_roll == 0
        else:
            assert follower.replay and not follower.replay.game.is_over
            assert not told.result.has_record


async def test_a_call_off_leaves_a_thread_that_is_closed_to_replies(tmp_path, monkeypatch):
    async with open_bluesky(tmp_path / "house.db", released.PINNED["settings"], Clock()) as today:
        net, alice = today.network, Holder("alice")
        await today.wait()
        net.say("alice", f"@house.test daisy {alice.commit()}")
        await today.wait()
        send = Poster.send

        async def refuse_boards(self, entry, priority, draft):
            if entry.notice.outcome.match.phase.is_live:
                raise UndeliverableError("refused")
            return await send(self, entry, priority, draft)

        monkeypatch.setattr(Poster, "send", refuse_boards)
        monkeypatch.setattr(threads, "is_open_to_us", lambda view: False)
        net.say("alice", f"reveal {alice.link()}", net.by_house[-1])
        for _ in range(20):
            await today.wait(60)

    last = net.by_house[-1]
    assert reader.read(last["record"]["text"]).why == protocol.CALLED_OFF
    assert network.parent(last) is None
