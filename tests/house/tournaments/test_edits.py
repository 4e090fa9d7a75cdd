"""An edit changes only what it names. It is Monday 4 January 2027, at noon."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.model.outcomes import Reason
from bot.model.schedule import WhenFault
from bot.model.tournaments import EditTournament, Options, Stage
from bot.text.schedules import describe

FRIDAYS, FORTNIGHTS = "every friday 19:00", "every other friday 19:00"
MONTHS = "second friday of the month 19:00"


@pytest.fixture(autouse=True)
def _on_a_monday(club):
    club.clock.advance((datetime(2027, 1, 4, 12, tzinfo=UTC) - club.clock()).total_seconds())


async def after(club, when, *steps):
    news = await club.say("olga", f"tournament create {when}")
    for step in steps:
        news = await club.say("olga", f"tournament {'' if step == 'skip' else 'edit '}{step}")
    return news


@pytest.mark.parametrize(
    ("when", "steps", "pattern", "starts"),
    [
        (FRIDAYS, ["20:00"], "every Friday at 20:00", "08 20, 15 20, 22 20"),
        (FRIDAYS, ["to 8 pm"], "every Friday at 20:00", "08 20, 15 20, 22 20"),
        (FRIDAYS, ["saturday"], "every Saturday at 19:00", "09 19, 16 19, 23 19"),
        (FRIDAYS, ["fortnightly"], "every other Friday at 19:00", "08 19, 22 19, 05 19"),
        (FRIDAYS, ["monthly"], "on the second Friday of every", "08 19, 12 19, 12 19"),
        (FRIDAYS, ["midnight", "23:00"], "every Friday at 23:00", "08 23, 15 23, 22 23"),
        (FRIDAYS, ["skip", "20:00"], "every Friday at 20:00", "15 20, 22 20, 29 20"),
        (FRIDAYS, ["skip", "every friday 20:00"], "every Friday", "15 20, 22 20, 29 20"),
        (FRIDAYS, ["skip", "best of 3"], "every Friday at 19:00", "15 19, 22 19, 29 19"),
        (FRIDAYS, ["skip", "saturday", "friday"], "every Friday", "15 19, 22 19, 29 19"),
        (FRIDAYS, ["skip", "mon and fri weekly"], "every Monday and", "11 19, 15 19, 18 19"),
        (FRIDAYS, ["skip", "8 Jan"], "every Friday at 19:00", "08 19, 15 19, 22 19"),
        (FRIDAYS, ["tomorrow"], "every Friday at 19:00", "05 19, 15 19, 22 19"),
        (FRIDAYS, ["this thursday 6pm"], "every Friday at 19:00", "07 18, 15 19, 22 19"),
        (FRIDAYS, ["tomorrow", "20:00"], "every Friday at 20:00", "05 20, 15 20, 22 20"),
        (FRIDAYS, ["1 hour later"], "every Friday at 19:00", "08 20, 15 19, 22 19"),
        (FRIDAYS, ["two hours earlier"], "every Friday at 19:00", "08 17, 15 19, 22 19"),
        (FRIDAYS, ["+60 min", "a day later"], "every Friday at 19:00", "09 20, 15 19, 22 19"),
        (FRIDAYS, ["in 2 hours"], "every Friday at 19:00", "04 14, 15 19, 22 19"),
        (FRIDAYS, ["tomorrow", "friday"], "every Friday at 19:00", "08 19, 15 19, 22 19"),
        (FRIDAYS, ["in 2 hours", FRIDAYS], "every Friday at 19:00", "08 19, 15 19, 22 19"),
        ("15 jan 19:00", ["an hour later"], "once", "15 20"),
        (FRIDAYS, ["8pm just this week"], "every Friday at 19:00", "08 20, 15 19, 22 19"),
        (FRIDAYS, ["8pm this week only"], "every Friday at 19:00", "08 20, 15 19, 22 19"),
        (FRIDAYS, ["once"], "once", "08 19"),
        (FORTNIGHTS, ["skip", "saturday 6pm"], "every other Saturday", "23 18, 06 18, 20 18"),
        (FORTNIGHTS, ["weekly"], "every Friday at 19:00", "08 19, 15 19, 22 19"),
        (MONTHS, ["skip", "20:00"], "on the second Friday", "12 20, 12 20, 09 20"),
        ("daily 19:00", ["skip", "weekdays"], "every weekday", "05 19, 06 19, 07 19"),
        ("15 jan 19:00", ["20:00"], "once", "15 20"),
        ("15 jan 19:00", ["16 jan"], "once", "16 19"),
        ("15 jan 19:00", ["saturday"], "once", "16 19"),
        ("15 jan 19:00", ["weekly"], "every Friday at 19:00", "15 19, 22 19, 29 19"),
        ("fridays 7pm CET", ["8pm"], "every Friday at 20:00, Berlin", "08 19, 15 19, 22 19"),
    ],
)
async def test_an_edit_changes_only_what_it_names(club, when, steps, pattern, starts):
    tournament = (await after(club, when, *steps)).tournament
    assert describe(tournament.plan.schedule).startswith(pattern)
    assert ", ".join(f"{each:%d %H}" for each in tournament.next_starts) == starts


async def test_a_date_that_was_moved_does_not_come_round_as_well(club):
    await after(club, FRIDAYS, "tomorrow")
    assert (await club.say("olga", "tournament skip")).next_start.day == 15


async def test_a_zone_alone_is_asked_about(club):
    assert (await after(club, FRIDAYS, "ET")).reason is WhenFault.ONLY_A_ZONE


async def test_now_opens_check_in_for_five_minutes(club):
    tournament = (await after(club, "now")).tournament
    assert tournament.stage is Stage.CHECK_IN
    assert tournament.starts_at == club.clock() + timedelta(minutes=5)
    for name in ("alice", "bob"):
        await club.say(name, "join")
    await club.wait(300)
    assert (await club.say("alice", "bracket")).tournament.stage is Stage.RUNNING


async def test_a_week_later_keeps_the_time_of_day_when_the_clocks_change(club):
    news = await after(club, "26 march 7pm London", "a week later")
    assert news.tournament.starts_at == datetime(2027, 4, 2, 18, tzinfo=UTC)


async def test_an_edit_that_names_nothing_is_refused(club):
    await after(club, FRIDAYS)
    assert (await club.send("olga", EditTournament(Options()))).reason is Reason.NOTHING_TO_EDIT


async def test_weeks_are_not_taken_for_an_arenas_length(club):
    assert (await after(club, f"{FRIDAYS} for 6 weeks")).reason is WhenFault.HAS_AN_END


async def test_a_bare_length_could_count_from_now_or_from_the_start(club):
    assert (await after(club, FRIDAYS, "1 hour")).choices == ("in 1 hour", "1 hour later")


@pytest.mark.parametrize("edit", ["sevenup this week only", "best of 3 8pm just this week"])
async def test_only_the_time_changes_for_one_date(club, edit):
    before = (await after(club, FRIDAYS)).tournament
    refusal = await club.say("olga", f"tournament edit {edit}")
    assert refusal.reason is Reason.ONLY_TIME_FOR_ONE_DATE
    assert await club.store.read.tournaments.live() == [before]
