from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.model.outcomes import Reason
from bot.model.schedule import WhenFault
from bot.model.tournaments import Event, Stage, TournamentNews

DAY, MINUTE = 86_400, 60


def told(club, *events):
    news = (each for each in club.adapter.shown if isinstance(each, TournamentNews))
    return [each for each in news if each.event in events]


async def live(club):
    return await club.store.read.tournaments.live_in(club.origin("x").place.league)


async def everyone(club, words, names=("alice", "bob")):
    return [await club.say(name, words) for name in names]


async def outage(club, seconds):
    club.clock.advance(seconds)
    club.adapter.up_since = club.clock()
    await club.wait(0)


@pytest.mark.parametrize("zone", ["America/New_York", "Europe/London", "Australia/Sydney"])
async def test_a_weekly_schedule_starts_once_a_week_at_its_local_time_for_a_year(club, zone):
    await club.say("olga", f"tournament create every friday 19:00 {zone}")
    for _ in range(52):
        (coming,) = await live(club)
        for before, words in ((3 * DAY, "join"), (15 * MINUTE, "here"), (0, None)):
            stage = (await live(club))[0].stage
            await club.wait((coming.starts_at - club.clock()).total_seconds() - before - 1)
            assert (await live(club))[0].stage is stage
            await club.wait(1)
            if words:
                await everyone(club, words)
        await club.wait(0)
        await club.wait(181)

    starts = [
        each.tournament.starts_at.astimezone(ZoneInfo(zone)) for each in told(club, Event.STARTED)
    ]
    assert {f"{each:%a %H:%M:%S}" for each in starts} == {"Fri 19:00:00"}
    assert [(each.date() - starts[0].date()).days for each in starts] == list(range(0, 364, 7))
    assert len({each.utcoffset() for each in starts}) == 2
    assert len(told(club, Event.NO_PODIUM)) == 52


async def test_only_those_who_check_in_play_and_the_waitlist_fills_their_places(club):
    await club.say("olga", "tournament create cap 3 in 2h")
    await everyone(club, "join", "abcdef")
    assert (await club.say("a", "here")).reason is Reason.CHECK_IN_NOT_OPEN
    await club.say("c", "leave")
    assert [each.person.name for each in told(club, Event.PROMOTED)] == ["d"]
    await club.wait(105 * MINUTE)
    await everyone(club, "here", "fedb")
    await club.wait(15 * MINUTE)
    assert [each.name for each in (await live(club))[0].people] == ["b", "d", "e"]
    assert (await club.say("a", "join")).reason is Reason.TOO_LATE_TO_JOIN


async def test_too_few_players_call_it_off_and_the_schedule_goes_on(club):
    await club.say("olga", "tournament create every day 13:00")
    await everyone(club, "join")
    await club.wait(45 * MINUTE)
    await club.say("alice", "here")
    await club.wait(15 * MINUTE)
    (off,) = told(club, Event.TOO_FEW)
    (coming,) = await live(club)
    assert off.next_start == coming.starts_at == club.clock() + timedelta(days=1)
    assert coming.entrants == []


@pytest.mark.parametrize("down_for", [59, 70, 5 * 60, 30 * 24 * 60 + 70])
@pytest.mark.parametrize("up_for", [0, 50])
async def test_after_downtime_there_is_at_most_one_catch_up(club, up_for, down_for):
    await club.say("olga", "tournament create every day 13:00")
    await everyone(club, "join")
    await club.wait(up_for * MINUTE)
    await outage(club, (down_for - up_for) * MINUTE)
    for _ in range(20):
        await club.wait(MINUTE)
        coming = (await live(club))[0]
        if coming.stage is Stage.CHECK_IN and coming.starts_at != coming.slot:
            await everyone(club, "here")

    is_long = down_for > 24 * 60
    assert len(told(club, Event.STARTED)) == (0 if is_long else 1)
    assert len(told(club, Event.MISSED, Event.TOO_FEW)) == (1 if is_long else 0)
    coming = (await live(club))[-1]
    assert f"{coming.starts_at:%H:%M}" == "13:00"
    assert timedelta() < coming.starts_at - club.clock() < timedelta(days=1)


async def test_edit_skip_start_and_end(club):
    first = (await club.say("olga", "tournament create every monday 18:00")).tournament
    assert len(first.next_starts) == 3
    edited = (await club.say("olga", "tournament edit 7up double best of 3")).tournament
    assert (edited.plan.terms.game, edited.plan.best_of, edited.slot) == ("sevenup", 3, first.slot)
    assert (await club.say("olga", "tournament start")).reason is Reason.TOO_FEW_PLAYERS
    await everyone(club, "join")
    assert (await club.say("olga", "tournament start")).event is Event.STARTED
    assert (await club.say("olga", "tournament skip")).next_start == first.next_starts[2]
    assert (await club.say("olga", "tournament end")).next_start == first.next_starts[2]
    assert await club.store.read.matches.live_at(first.place) == []
    assert (await club.say("alice", "join")).reason is Reason.NEXT_DATE_NOT_OPEN
    assert (await club.say("olga", "tournament end")).next_start is None
    await club.wait(30 * DAY)
    assert await live(club) == []


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("2020-01-01 19:00", WhenFault.PAST),
        ("03/04/2027 19:00", WhenFault.TWO_WAY_DATE),
        ("daisy", WhenFault.UNREADABLE),
        ("best of 2 in 2h", Reason.BEST_OF_NOT_OFFERED),
        ("cap 257 in 2h", Reason.CAP_NOT_OFFERED),
        ("cap 0 in 2h", Reason.CAP_NOT_OFFERED),
        ("round robin cap 65 in 2h", Reason.CAP_NOT_OFFERED),
    ],
)
async def test_a_plan_that_cannot_run_is_refused(club, words, reason):
    assert (await club.say("olga", f"tournament create {words}")).reason is reason
    assert await live(club) == []


async def test_with_several_tournaments_a_number_says_which(club):
    await everyone(club, "tournament create in 2h")
    assert (await club.say("carol", "join")).reason is Reason.WHICH_TOURNAMENT
    assert (await club.say("carol", "join #2")).tournament.number == 2
    assert (await club.say("carol", "leave")).tournament.number == 2


async def test_a_bracket_under_way_is_safe_from_what_is_meant_for_the_next(club):
    await club.say("olga", "tournament create every day 23:00")
    await everyone(club, "join")
    running = (await club.say("olga", "tournament start")).tournament
    await everyone(club, "join")
    assert (await club.say("olga", "tournament start")).reason is Reason.ALREADY_STARTED
    assert (await club.say("bob", "leave")).tournament.id != running.id
    assert (await club.say("bob", "leave")).tournament.stage is Stage.FINISHED
    assert (await club.say("bob", "bracket")).tournament.id == running.id


async def test_an_early_start_is_told_a_way_that_works(club):
    await club.say("olga", "tournament create every friday 19:00")
    assert (await club.say("olga", "tournament start")).reason is Reason.TOO_EARLY_TO_START
    await club.say("olga", "tournament edit now")
    await everyone(club, "join")
    started = await club.say("olga", "tournament start")
    assert started.event is Event.STARTED and started.tournament.plan.schedule.repeats


async def test_skipping_the_only_date_promises_no_other(club):
    await club.say("olga", "tournament create in 2h")
    assert (await club.say("olga", "tournament skip")).event is Event.ENDED
