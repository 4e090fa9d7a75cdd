from dataclasses import replace

import pytest

from bot.games.war.rules import Rules
from bot.model.people import NOBODY, Person, Place, Platform
from bot.model.war import ChooseRules, Decide, RefsDigest, RulesOwner
from bot.parsing.commands import parse
from tests.support.club import RecordingAdapter, open_club

REF, BOSS, ANN, BEN = (
    Person(Platform.DISCORD, str(key), name)
    for key, name in enumerate(("ref", "boss", "ann", "ben"), 1)
)
OWN, FOLLOW = ChooseRules(is_own=True), ChooseRules(is_own=False)


@pytest.fixture
async def club(tmp_path, request):
    settings = {
        "war": {"refs": [1], "admin": getattr(request, "param", "refs")},
        "discord": {"token": "t"},
        "bluesky": {"handle": "bot.test", "app_password": "x", "service": "http://127.0.0.1:1"},
    }
    async with open_club(tmp_path / "club.db", **settings) as club:
        club.discord, club.bluesky = RecordingAdapter(club.clock), RecordingAdapter(club.clock)
        club.discord.platform, club.bluesky.platform = Platform.DISCORD, Platform.BLUESKY
        club.house.register(club.discord)
        club.house.register(club.bluesky)
        yield club


async def say(club, person, words, server="a", **options):
    place = Place(Platform.DISCORD, f"games-{server}", server)
    origin = replace(club.origin("x"), person=person, place=place, manages_server=person is BOSS)
    command = parse(words, None) if isinstance(words, str) else words
    outcome = (await club.house.handle(origin, replace(command, **options))).outcome
    await club.house.idle()
    return outcome


async def rules_in(club, server):
    return (await say(club, ANN, "war rules", server)).rules


async def test_a_server_follows_the_house_until_it_keeps_its_own_and_after(club):
    await say(club, REF, "war — add jokers")
    assert (await say(club, ANN, OWN)).reason == "not-a-rules-manager"
    pledged = (await say(club, ANN, "war")).game
    assert (await say(club, BOSS, OWN)).rules == Rules(jokers="on")
    published = len(club.bluesky.shown)
    await say(club, BOSS, "war — aces low")
    assert len(club.bluesky.shown) == published > 0
    await say(club, REF, "war — cap at 26", is_for_house=True)
    assert await rules_in(club, "a") == Rules(jokers="on", aceRank="low")
    assert await rules_in(club, "b") == Rules(jokers="on", roundCap="26")
    assert (await say(club, ANN, "flip all")).result.rules == pledged.rules
    assert (await say(club, ANN, "war")).game.rules == await rules_in(club, "a")

    await say(club, BOSS, "war undo")
    assert await rules_in(club, "a") == Rules(jokers="on")
    await say(club, ANN, "war — cap at 52")
    assert (await say(club, BOSS, FOLLOW)).dropped == 1
    assert await rules_in(club, "a") == await rules_in(club, "b")
    await say(club, BOSS, OWN)
    await say(club, BOSS, "war revert build-2")
    assert await rules_in(club, "a") == Rules(jokers="on", aceRank="low")
    assert (await club.store.read.house_rules.in_force())[0] == 2


async def test_a_proposal_is_merged_listed_and_decided_only_where_it_belongs(club):
    of_house = (await say(club, ANN, "war — aces low")).number
    for server in "ab":
        await say(club, BOSS, OWN, server)
    in_a = await say(club, ANN, "war — aces low")
    in_b = await say(club, BEN, "war — aces low", "b")
    assert (in_a.proposal.wanted_by, in_b.proposal.wanted_by) == (1, 1)
    assert (await say(club, BEN, "war — aces low")).number == in_a.number
    listed = await say(club, REF, "war proposals")
    assert (listed.total, listed.is_for_ref, listed.waiting_at_house) == (1, False, 1)

    assert (await say(club, BOSS, f"approve {of_house}")).reason == "not-a-house-ref"
    assert (await say(club, BOSS, f"reject {in_b.number}")).reason == "no-such-proposal"
    assert (await say(club, REF, f"approve {in_a.number}")).reason == "not-a-server-ref"
    assert (await say(club, REF, f"approve {of_house}")).owner is RulesOwner.HOUSE_ELSEWHERE
    assert await rules_in(club, "a") == Rules()
    assert (await say(club, BOSS, Decide(None, is_approved=True))).fate == "applied"
    assert (await rules_in(club, "a"), await rules_in(club, "b")) == (Rules(aceRank="low"), Rules())
    assert (await say(club, BOSS, "war proposals", "b")).total == 1


async def test_a_servers_digest_comes_once_and_not_to_the_house(club):
    await say(club, BOSS, OWN)
    await say(club, ANN, "war — aces low")
    for _ in range(3):
        await club.wait(86_401)
    assert club.discord.shown == [RefsDigest(1, owner=RulesOwner.SERVER)]


@pytest.mark.parametrize("club", ["anyone"], indirect=True)
async def test_where_anyone_changes_the_house_a_manager_changes_their_server(club):
    assert (await say(club, BOSS, "war — aces low")).has_taken_up
    assert (await say(club, ANN, "war — add jokers")).fate == "waiting"
    assert (await rules_in(club, "a"), await rules_in(club, "b")) == (Rules(aceRank="low"), Rules())


async def test_forgetting_reaches_a_servers_builds_and_proposals(club):
    await say(club, BOSS, OWN)
    await say(club, ANN, "war — aces low")
    await say(club, BOSS, Decide(None, is_approved=True))
    await say(club, ANN, "war — add jokers")
    await say(club, ANN, "forget me", "b")
    [build] = (await say(club, BEN, "war builds")).builds
    assert (build.author, build.rules) == (NOBODY, Rules(aceRank="low"))
    assert (await say(club, BOSS, "war proposals")).total == 0
    assert await club.store.read.house_rules.builds(1) == []
