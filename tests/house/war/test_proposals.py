from dataclasses import replace

import pytest

from bot.games.war.rules import Rules
from bot.model.people import Person, Platform
from bot.model.war import Decide, RefsDigest
from bot.parsing.commands import parse
from bot.text.reporter import report
from bot.text.reports import TextStyle
from tests.support.club import InlineWorkers, RecordingAdapter, open_club

REF, PLAYER = Person(Platform.DISCORD, "1", "ref"), Person(Platform.DISCORD, "2", "1")


@pytest.fixture
async def club(tmp_path, request):
    war = {"refs": [1], "admin": getattr(request, "param", "refs")}
    async with open_club(tmp_path / "club.db", war=war, discord={"token": "t"}) as club:
        club.discord = RecordingAdapter(club.clock)
        club.discord.platform = Platform.DISCORD
        club.house.register(club.discord)
        yield club


async def say(club, person, words):
    origin = replace(club.origin("x"), person=person)
    outcome = (await club.house.handle(origin, parse(words, None))).outcome
    await club.house.idle()
    return outcome


async def in_force(club):
    return await club.store.read.house_rules.in_force()


async def test_a_proposal_waits_for_a_ref_and_spares_games_under_way(club):
    pledged = (await say(club, PLAYER, "war")).game
    assert (await say(club, PLAYER, "war — aces low")).fate == "waiting"
    assert (await say(club, PLAYER, "approve 1")).reason == "not-a-ref"
    await say(club, REF, "war — add jokers")
    await say(club, REF, "approve 1")
    assert await in_force(club) == (2, Rules(aceRank="low", jokers="on"))
    assert club.adapter.shown[-1].fate == "applied"
    assert (await say(club, REF, "approve 1")).reason == "no-such-proposal"
    assert (await say(club, PLAYER, "flip all")).result.rules == pledged.rules == Rules()
    assert (await say(club, PLAYER, "war")).game.rules.jokers == "on"


async def test_a_revert_is_a_new_build(club):
    for words in ("war — aces low", "war — cap at 26", "war revert build-1"):
        await say(club, REF, words)
    assert await in_force(club) == (3, Rules(aceRank="low"))
    assert (await say(club, REF, "war revert build-4")).reason == "no-such-build"
    await say(club, REF, "war revert build-0")
    assert [each.rules.cap for each in (await say(club, REF, "war builds")).builds] == [
        None,
        None,
        26,
        None,
    ]


@pytest.mark.parametrize("club", ["anyone"], indirect=True)
async def test_anyone_may_change_the_rules_once_an_hour(club):
    assert (await say(club, PLAYER, "war — no jokers")).fate == "needless"
    assert (await say(club, PLAYER, "war — add jokers")).fate == "applied"
    await club.wait(3599)
    assert (await say(club, PLAYER, "war revert build-0")).reason == "one-change-an-hour"
    await club.wait(2)
    assert (await say(club, PLAYER, "war revert build-0")).fate == "applied"


async def test_every_ask_is_logged_and_a_wish_is_quoted_to_refs_alone(club):
    for words in (
        *["war — aces low"] * 4,
        "war revert build-0",
        "war revert build-9",
        "war — @everyone " + "é" * 2000,
    ):
        await say(club, PLAYER, words)
    account = await club.store.read.accounts.find(PLAYER)
    asks = (await club.store.read.war_states.get(account.id)).asks
    # The revert to a build that there is not was refused, and so is not among them.
    assert [ask.kind for ask in asks] == ["proposal", "revert-build", *["proposal"] * 3]
    assert len(asks[0].text) == 500
    assert (await say(club, REF, "approve 5")).reason == "only-a-wish"

    async def quotes(person, platform):
        shown = await say(club, person, "war proposals")
        told = await report(shown, TextStyle(platform, lambda each: each.name), InlineWorkers())
        return "“@everyone" in " ".join(told.items)

    assert await quotes(REF, Platform.DISCORD)
    assert not await quotes(PLAYER, Platform.DISCORD)
    assert not await quotes(REF, Platform.BLUESKY)


async def test_refs_get_one_digest_a_day_while_something_waits(club):
    for hour in range(72):
        if hour in (0, 3):
            await say(club, PLAYER, f"war — add {hour} dragons")
        if hour == 30:
            for number in (1, 2):
                await say(club, REF, f"reject {number}")
        await club.wait(3600)
    assert club.discord.shown == [RefsDigest(1), RefsDigest(2)]


async def test_a_forgotten_author_leaves_their_builds(club):
    await say(club, REF, "war — aces low")
    await say(club, REF, "war — add dragons")
    await say(club, REF, "forget me")
    (build,) = (await say(club, PLAYER, "war builds")).builds
    assert (build.author.name, build.rules.aceRank) == ("a former player", "low")
    assert (await say(club, PLAYER, "war proposals")).total == 0


async def test_equal_proposals_merge_and_go_when_they_are_in_force(club):
    other = Person(Platform.DISCORD, "3", "other")
    await say(club, PLAYER, "war — aces low")
    await say(club, PLAYER, "war — add jokers")
    await say(club, other, "war — jokers on, aces high")
    again = await say(club, other, "war — with jokers")
    assert (again.number, again.proposal.wanted_by) == (2, 2)
    listed = (await say(club, REF, "war proposals")).proposals
    assert [(each.number, each.wanted_by) for each in listed] == [(2, 2), (1, 1)]
    await say(club, REF, "war — jokers on")
    assert [each.proposal.author for each in club.adapter.shown[-2:]] == [PLAYER, other]
    assert [each.number for each in (await say(club, REF, "war proposals")).proposals] == [1]


async def test_a_merged_proposal_outlives_its_first_author(club):
    other = Person(Platform.DISCORD, "3", "other")
    for person in (PLAYER, other):
        await say(club, person, "war — aces low")
    await say(club, PLAYER, "forget me")
    (left,) = (await say(club, REF, "war proposals")).proposals
    assert (left.author, left.wanted_by) == (other, 1)


async def test_a_decision_with_no_number_takes_the_only_proposal(club):
    async def approve():
        origin = replace(club.origin("x"), person=REF)
        return (await club.house.handle(origin, Decide(None, is_approved=True))).outcome

    assert (await approve()).reason == "no-such-proposal"
    for words in ("war — dragons", "war — aces low", "war — add jokers"):
        await say(club, PLAYER, words)
    assert (await approve()).reason == "which-proposal"
    await say(club, REF, "reject 2")
    await approve()
    assert await in_force(club) == (1, Rules(jokers="on"))


async def test_undo_takes_back_the_last_change(club):
    assert (await say(club, REF, "war undo")).reason == "nothing-to-undo"
    for words in ("war — aces low", "war — cap at 26"):
        await say(club, REF, words)
    assert (await say(club, PLAYER, "war undo")).fate == "waiting"
    await say(club, REF, "war undo")
    assert await in_force(club) == (3, Rules(aceRank="low"))
    assert (await say(club, REF, "war proposals")).total == 0
