from dataclasses import replace

import pytest

from bot.config import BlueskySettings
from bot.games.brackets import Format
from bot.games.daisy import Daisy
from bot.games.table import ForfeitReason, other
from bot.house.matches import stopping
from bot.house.tournaments.plans import largest_cap
from bot.house.tournaments.time_controls import choose_clock
from bot.model.match import Phase
from bot.model.outcomes import Nudge, Reason, RefusedError
from bot.model.people import Place, Platform
from bot.model.time_control import TimeControl
from bot.model.tournaments import CreateTournament, Options
from tests.support.club import RecordingAdapter


async def seat(club, options=""):
    await club.say("olga", f"tournament create {options} in 2h")
    return await begin(club)


async def begin(club):
    for name in "ab":
        await club.say(name, "join")
    await club.say("olga", "tournament start")
    await club.say("a", "ready")
    return (await club.say("b", "ready")).match


async def press(club, match, after=0, words="roll"):
    """Return the match, and what the bank of whoever pressed now holds."""
    await club.wait(after)
    mover, match = match.on_the_clock, (await club.say(match.awaited.name, words)).match
    return match, match.banks[mover - 1]


async def pause(club, match, is_paused):
    async with club.house.transaction() as tx:
        await stopping.set_paused(tx, [match.id], is_paused)
    await club.house.idle()


def nudges(club):
    return [each.seconds_left for each in club.adapter.shown if isinstance(each, Nudge)]


@pytest.mark.parametrize("words", ["roll", "roll to 20"])
async def test_a_press_costs_its_time_and_earns_one_increment(club, words):
    match = await seat(club)
    waiting = other(match.on_the_clock)
    match, left = await press(club, match, 25, words)
    assert (left, match.banks[waiting - 1]) == (158, 180)


async def test_an_empty_bank_forfeits_with_a_valid_record_after_one_reminder_each(club):
    match = await seat(club, "to 100 1+0")
    while match.banks[match.on_the_clock - 1] > 14:
        mover = match.on_the_clock
        match, _ = await press(club, match, match.banks[mover - 1] * 0.6)
    assert 1 <= len(nudges(club)) == len(match.warned) == len(set(match.warned))
    assert nudges(club)[0] == 30
    loser = match.on_the_clock
    await club.wait(match.banks[loser - 1] - 0.1)
    assert (await club.reload(match)).result is None
    await club.wait(0.2)
    match = await club.reload(match)
    assert (match.game.winner, match.banks[loser - 1]) == (other(loser), 0)
    assert match.game.forfeit_reason is ForfeitReason.TURN_TIMEOUT
    assert match.result.verdict.ok


async def test_the_limit_for_a_move_holds_beside_the_bank(club):
    match = await seat(club, "10+5 30s a move")
    await club.wait(29)
    assert ((await club.reload(match)).result, nudges(club)) == (None, [10])
    await club.wait(1)
    assert (await club.reload(match)).result.verdict.ok


async def test_seven_up_rolls_the_rest_for_an_empty_bank(club):
    match = await seat(club, "sevenup 1+0")
    late = match.on_the_clock
    await club.wait(60)
    match = await club.reload(match)
    for _ in range(3):
        assert match.on_the_clock == other(late)
        match = (await club.say(match.awaited.name, "roll")).match
    assert match.result.verdict.ok


@pytest.mark.parametrize("has_ticked", [True, False])
@pytest.mark.parametrize("jump", [500, -500])
async def test_an_outage_or_a_clock_set_back_costs_nothing(club, jump, has_ticked):
    match = await seat(club)
    await club.wait(10)
    club.clock.advance(jump)
    club.adapter.up_since = club.clock()
    if has_ticked:
        await club.wait(0)
    mover = match.on_the_clock
    assert (await club.say(match.awaited.name, "roll")).match.banks[mover - 1] == 173


async def test_a_pause_stops_the_clocks_and_a_move_does_not_start_them(club):
    match = await seat(club, "to 100")
    mover = match.on_the_clock
    await club.wait(20)
    await pause(club, match, True)
    match, left = await press(club, match, 5000)
    await club.wait(5000)
    assert (left, (await club.reload(match)).phase, nudges(club)) == (160, Phase.PLAYING, [])
    await pause(club, match, False)
    await club.wait((160 if match.on_the_clock == mover else 180) - 1)
    assert (await club.reload(match)).result is None
    await club.wait(1)
    assert (await club.reload(match)).result


async def test_a_paused_game_whose_event_is_ended_has_a_clock_again(club):
    match = await seat(club)
    await pause(club, match, True)
    await club.say("olga", "tournament end")
    await club.wait(181)
    assert (await club.reload(match)).result


async def test_an_edit_changes_only_what_it_names(club):
    await club.say("olga", "tournament create 5+2 in 2h")
    for words, clock in [
        ("30s a move", TimeControl(30, 300, 2, True)),
        ("in 3h", TimeControl(30, 300, 2, True)),
        ("no bank", TimeControl(30, 0, 0, True)),
        ("clock default", TimeControl(180, 180, 3)),
        ("1 day a move", TimeControl(86_400, 0, 0, True)),
    ]:
        assert (await club.say("olga", f"tournament edit {words}")).tournament.plan.clock == clock


@pytest.mark.parametrize("words", ["2 days a move", "5s a move", "0+1", "5+99", "clock fast"])
async def test_a_clock_out_of_range_is_refused(club, words):
    refusal = await club.say("olga", f"tournament create {words} in 2h")
    assert refusal.reason is Reason.CLOCK_NOT_OFFERED


async def test_the_wait_for_ready_grows_with_a_slow_clock(club):
    match = await seat(club, "12h a move")
    assert (match.berth.ready_seconds, match.banks) == (43_200, None)


def test_a_slow_clock_spreads_the_writes_so_more_may_play():
    usual, ten_minutes, a_day = (
        largest_cap(BlueskySettings(), Daisy(50), Format.SINGLE, 1, clock=clock)
        for clock in (None, TimeControl(600), TimeControl(86_400))
    )
    assert usual == ten_minutes < a_day


@pytest.mark.parametrize("game", ["daisy", "sevenup"])
async def test_an_arena_waits_30_seconds_for_a_first_move_and_no_more(club, game):
    await club.send("olga", CreateTournament(Options("in 2h", game=game, format=Format.ARENA)))
    match = await begin(club)
    absent = match.on_the_clock
    await club.wait(29)
    assert ((await club.reload(match)).move, nudges(club)) == (match.move, [15])
    await club.wait(1)
    match = await club.reload(match)
    while match.result is None:
        assert match.on_the_clock == other(absent)
        match = (await club.say(match.awaited.name, "roll")).match
    assert match.timed_out == absent


async def test_a_bracket_that_began_with_no_clock_has_no_bank(club):
    planned = (await club.say("olga", "tournament create to 100 in 2h")).tournament
    planned.plan = replace(planned.plan, clock=None)
    async with club.store.transaction() as tables:
        await tables.tournaments.save(planned)
    match = await begin(club)
    for _ in range(4):
        await club.wait(170)
        match = (await club.say(match.awaited.name, "roll")).match
    assert (match.phase, match.banks) == (Phase.PLAYING, None)


async def test_where_moves_are_posts_there_is_no_bank_and_a_minute_is_the_least(club):
    adapter = RecordingAdapter(club.clock)
    adapter.platform, adapter.clocks = Platform.BLUESKY, BlueskySettings()
    club.house.register(adapter)
    place = Place(Platform.BLUESKY, "thread")
    async with club.house.transaction() as tx:
        assert choose_clock(tx, place, None, None) == TimeControl(600)
        # A post says a length in one unit, so it is rounded up to what will be said.
        for words, hours in [("1 day a move", 24), ("1h", 1), ("3h30m a move", 4)]:
            assert choose_clock(tx, place, words, None) == TimeControl(hours * 3600, 0, 0, True)
        for words in ("5+3", "30s a move", "25h a move"):
            with pytest.raises(RefusedError) as raised:
                choose_clock(tx, place, words, None)
            assert raised.value.refusal.reason is Reason.POSTED_CLOCK_NOT_OFFERED
