"""A regular is in tonight's event and in next week's, so each command must find the right one."""

import pytest

from bot.model.outcomes import Reason
from bot.model.people import Platform
from bot.model.tournaments import Event, TournamentNews
from bot.text.reports import TextStyle
from bot.text.tournaments import report_tournament

NAMES = ["ann", "ben"]


async def started(club, form="", names=NAMES):
    await club.say("olga", f"tournament create {form} daisy to 10 every tuesday 7pm")
    for name in names:
        await club.say(name, "join all")
    await club.say("olga", "tournament start")
    # Next week's sign-up is not open yet.
    assert [each.stage.is_open for each in await club.store.read.tournaments.live()] == [False] * 2


async def next_week(club):
    [upcoming] = [each for each in await club.store.read.tournaments.live() if not each.bracket]
    return sorted(each.name for each in upcoming.people)


async def played_out(club):
    for name in NAMES:
        match = (await club.say(name, "ready")).match
    return await club.finish(match)


def read(news, platform=Platform.BLUESKY):
    style = TextStyle(platform, lambda person: person.name)
    return " ".join(next(report_tournament(news, style).versions()))


async def test_leave_is_about_tonight_and_then_about_next_week(club):
    await started(club, "swiss", names := [*NAMES, "cat", "dan"])
    left = (await club.say("ben", "leave")).tournament
    assert [left.people[seed - 1].name for seed in left.bracket.resting] == ["ben"]
    assert await next_week(club) == names
    await club.say("ben", "leave")
    assert await next_week(club) == ["ann", "cat", "dan"]


async def test_a_disqualification_after_the_podium_is_not_taken_for_next_week(club):
    await started(club)
    await played_out(club)
    refusal = await club.say("olga", "tournament disqualify @ann")
    assert refusal.reason is Reason.TOO_LATE_TO_DISQUALIFY
    assert await next_week(club) == NAMES


@pytest.mark.parametrize("words", ["back", "pause"])
async def test_whoever_was_dropped_is_told_who_can_bring_them_back(club, words):
    await started(club, "swiss", [*NAMES, "cat", "dan"])
    await club.say("olga", "tournament drop @ben")
    assert (await club.say("ben", words)).reason is Reason.TAKEN_OUT


async def test_adding_someone_who_waits_for_a_place_says_so(club):
    await club.say("olga", "tournament create 2 players in 2h")
    for name in (*NAMES, "cat"):
        await club.say(name, "join")
    assert (await club.say("olga", "tournament add @cat")).reason is Reason.ON_THE_WAITLIST
    assert (await club.say("olga", "tournament add @ben")).reason is Reason.ALREADY_ENTERED


async def test_a_second_drop_is_not_taken_for_next_week(club):
    await started(club, "swiss", names := [*NAMES, "cat", "dan"])
    assert (await club.say("olga", "tournament drop @ben")).tournament.bracket
    assert (await club.say("olga", "tournament drop @ben")).reason is Reason.ALREADY_OUT
    assert await next_week(club) == names


async def test_my_match_gives_the_placing_and_later_the_next_date(club):
    await started(club)
    match = await played_out(club)
    winner = match.player(match.game.advancing).person.name
    [loser] = set(NAMES) - {winner}
    said = read(await club.say(winner, "my match"))
    assert said == "You're the winner of tournament #1, which is over."
    assert "in second place" in read(await club.say(loser, "my match"))
    assert read(await club.say("cat", "my match")) == "You're not in tournament #1."
    await club.wait(7 * 3600)
    assert "signed up for tournament #1" in read(await club.say(winner, "my match"))


async def test_a_regular_is_told_when_their_misses_end_it(club):
    def told():
        news = [each for each in club.adapter.shown if isinstance(each, TournamentNews)]
        return [read(e, Platform.TERMINAL) for e in news if e.event is Event.MISSED_TOO_MANY]

    await club.say("olga", "tournament create daisy every day 7pm")
    await club.say("ann", "join all")
    for _ in range(3):
        assert told() == []
        [upcoming] = await club.store.read.tournaments.live()
        await club.wait((upcoming.starts_at - club.clock()).total_seconds() - 15 * 60)
        await club.wait(15 * 60)
    assert told() == [
        "ann has missed 3 dates of tournament #1 in a row, so I've ended the sign-up for every "
        "date. To renew it, use “join all”."
    ]
    assert await next_week(club) == []


@pytest.mark.parametrize(
    ("when", "reason"),
    [("every sunday 7pm", Reason.NEXT_DATE_NOT_OPEN), ("sunday 7pm", Reason.SIGN_UP_NOT_OPEN)],
)
async def test_an_early_join_hears_of_join_all_only_where_that_works(club, when, reason):
    await club.say("olga", f"tournament create {when}")
    assert (await club.say("ann", "join")).reason is reason
    says_it_repeats = "It repeats." in read(await club.say("ann", "tournament list"))
    assert says_it_repeats == (reason is Reason.NEXT_DATE_NOT_OPEN)
