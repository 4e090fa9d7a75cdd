import re
from collections import deque

import pytest

from bot.games import chains
from bot.games.table import Foul
from bot.model.match import Phase
from bot.model.outcomes import MatchUpdate, Reason
from bot.text.refusals import choices
from tests.support.chains import Holder, shorten_chains
from tests.support.posts import LONGEST_HANDLE, posts_of

SEATINGS = {"bot": [1], "first": [1], "second": [2], "both": [1, 2]}


async def begin(club, seating, target=20):
    held = {
        name: Holder(name) for seat, name in ((1, "alice"), (2, "bob")) if seat in SEATINGS[seating]
    }
    first, second = (held[name].commit() if name in held else "" for name in ("alice", "bob"))
    if seating == "bot":
        return held, await club.say("alice", f"daisy easy to {target} {first}")
    await club.say("alice", f"daisy challenge @bob {first} to {target}")
    return held, await club.say("bob", f"accept {second}")


async def step(club, held, match, banks=True):
    name = (match.awaited or match.player(1)).name
    assert name in ("alice", "bob")
    if name not in held:
        return await club.say(name, "roll to 8" if banks else "roll out")
    return await club.say(name, held[name].answer(choices(match), banks and match.game.in_hand > 7))


async def until(club, held, match, is_there):
    while not is_there(match):
        match = (await step(club, held, match)).match
    return match


@pytest.mark.parametrize("seating", SEATINGS)
async def test_a_whole_match_checks_and_its_posts_show_every_link_of_the_houses(club, seating):
    held, update = await begin(club, seating)
    updates = [update]
    while updates[-1].match.result is None:
        updates.append(await step(club, held, updates[-1].match))
    match = updates[-1].match
    record = await club.store.read.records.get(match.id)
    assert record["daisychain"]["selfHeld"] == SEATINGS[seating]
    checks = match.result.verdict.checks
    assert (checks["dice"], checks["pledge"]) == (
        "passed",
        "not provable" if seating == "both" else "passed",
    )

    said = "\n".join(post.text for post in posts_of(updates, LONGEST_HANDLE))
    for seat in {1, 2} - set(SEATINGS[seating]) or {1, 2}:
        shown = re.findall(rf"^seat {seat} (?:commitment|link \d+) (\w+)$", said, re.M)
        assert len(shown) == match.dice.next_roll + 1
        assert all(map(chains.opens, shown[1:], shown))


@pytest.mark.parametrize(("seating", "length"), [("bot", 1000), ("both", 50)])
async def test_a_chain_that_runs_out_is_followed_by_a_fresh_one(club, seating, length, monkeypatch):
    if length < 1000:
        shorten_chains(monkeypatch, length)
    # Nobody banks, so that the match outlasts a chain.
    monkeypatch.setattr("bot.games.daisy.OFFERED_TARGETS", range(10, 1001))
    monkeypatch.setattr("bot.games.strategy._BANKS_AT", {"easy": 1000})
    held, update = await begin(club, seating, target=1000)
    updates = deque([update], maxlen=12)
    while not update.match.dice or update.match.dice.next_roll < length + 3:
        updates.append(update := await step(club, held, update.match, banks=False))
    assert [each.chains for each in held.values()] == [2] * len(held)
    assert sum("commitment" in post.text for post in posts_of(updates, LONGEST_HANDLE)) == 1
    checks = (await club.say("alice", "resign")).match.result.verdict.checks
    assert (checks["rules"], checks["dice"]) == ("passed", "passed")
    assert checks["pledge"] != "failed"


async def test_what_is_out_of_step_is_refused_and_changes_nothing(club):
    held, update = await begin(club, "both")

    async def refused(name, words):
        before = await club.reload(update.match)
        outcome = await club.say(name, words)
        assert await club.reload(update.match) == before
        return outcome.reason

    def peek(name, skip=0):
        return held[name].links[-1 - skip].hex()

    assert await refused("bob", f"reveal {peek('bob')}") is Reason.LINK_AWAITED
    assert await refused("alice", f"reveal {peek('alice', 1)}") is Reason.WRONG_LINK
    assert await refused("alice", f"reveal {peek('alice')[:40]}") is Reason.NOT_A_HASH
    match = await until(club, held, update.match, lambda m: m.game.rolls and not m.owing)
    roller = match.awaited.name
    (waiter,) = set(held) - {roller}
    for words in ("roll", "roll to 20", "roll out", "again"):
        assert await refused(roller, words) is Reason.LINK_NEEDED
    assert await refused(waiter, f"reveal {peek(waiter)}") is Reason.NOTHING_TO_REVEAL
    assert await refused(waiter, f"roll {peek(waiter)}") is Foul.NOT_YOUR_TURN
    assert await refused(roller, f"commit {'ab' * 32}") is Reason.NOTHING_TO_COMMIT
    called = await club.say(roller, f"Roll 0x{held[roller].link().upper()}!")
    assert isinstance(called, MatchUpdate)
    assert await refused(roller, "bank") is Reason.LINK_AWAITED


async def test_a_commitment_serves_once_and_only_in_daisy(club):
    commit = Holder("alice").commit()
    assert (await club.say("alice", f"sevenup {commit}")).reason is Reason.NO_OWN_CHAIN_IN_GAME
    await club.say("alice", f"daisy vs @bob {commit}")
    assert (await club.say("bob", f"accept {commit}")).reason is Reason.COMMITMENT_SEEN
    await club.say("bob", "accept")
    assert (await club.say("bob", f"reveal {'0' * 64}")).reason is Reason.HOUSE_HOLDS_CHAIN


async def test_a_rematch_needs_a_new_commitment(club):
    held, update = await begin(club, "bot")
    await until(club, held, update.match, lambda match: match.result)
    assert (await club.say("alice", "rematch")).reason is Reason.COMMITMENT_NEEDED
    assert (await club.say("alice", f"rematch {held['alice'].commit()}")).match.phase is Phase.SOLO


@pytest.mark.parametrize("seating", SEATINGS)
async def test_a_missing_link_forfeits_by_no_reveal(club, seating):
    held, update = await begin(club, seating, target=100)
    match = await until(club, held, update.match, lambda m: m.phase is Phase.PLAYING and m.owing)
    await club.wait(86_401)
    record = await club.store.read.records.get(match.id)
    assert (record["forfeitReason"], record["winner"]) == ("no-reveal", 3 - match.owing.seat)
    assert (await club.reload(match)).result.verdict.ok


@pytest.mark.parametrize("words", [None, "resign"])
@pytest.mark.parametrize("has_seen_a_link", [False, True])
async def test_leaving_before_the_coin_is_a_loss_only_after_seeing_a_link(
    club, has_seen_a_link, words
):
    held, update = await begin(club, "both")
    if has_seen_a_link:
        update = await step(club, held, update.match)
    leaver = update.match.awaited.name
    await (club.say(leaver, words) if words else club.wait(181))
    assert (await club.reload(update.match)).phase is Phase.ABANDONED
    assert await club.store.read.records.get(update.match.id) is None
    stats = (await club.say(leaver, "stats")).stats
    assert (stats.lost if stats else 0) == has_seen_a_link


async def test_leaving_before_the_coin_loses_a_bracket_match(club):
    for name, words in (("a", "tournament create in 2h"), ("a", "join"), ("b", "join")):
        await club.say(name, words)
    await club.say("a", "tournament start")
    await club.say("a", f"ready {Holder('a').commit()}")
    assert (await club.say("b", "ready")).match.phase is Phase.COIN
    await club.wait(181)
    assert (await club.say("a", "bracket")).tournament.bracket.fixture(1).winner == 2
