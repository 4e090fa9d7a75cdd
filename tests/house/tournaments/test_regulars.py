"""A regular is in tonight's event and in next week's, so each command must find the right one."""

import pytest

from bot.model.outcomes import Reason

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


async def test_leave_is_about_tonight_and_then_about_next_week(club):
    await started(club, "swiss", names := [*NAMES, "cat", "dan"])
    left = (await club.say("ben", "leave")).tournament
    assert [left.people[seed - 1].name for seed in left.bracket.resting] == ["ben"]
    assert await next_week(club) == names
    await club.say("ben", "leave")
    assert await next_week(club) == ["ann", "cat", "dan"]


async def test_a_disqualification_after_the_podium_is_not_taken_for_next_week(club):
    await started(club)
    for name in NAMES:
        match = (await club.say(name, "ready")).match
    await club.finish(match)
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
