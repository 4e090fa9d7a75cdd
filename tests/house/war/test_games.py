import json

import pytest

from bot.records.check import check_record
from bot.records.war.write import write_state
from bot.text.bluesky.war import war_post
from tests.support.records import edited, failures


async def record(club, name="alice"):
    account = await club.store.read.accounts.find(club.origin(name).person)
    return write_state(await club.store.read.war_states.get(account.id))


async def test_flipping_in_steps_comes_to_the_pledged_end(club):
    await club.say("alice", "war")
    secret = await club.store.read.war_states.secret(1)
    for words in ("flip", "flip 10", "flip 30"):
        update = await club.say("alice", words)
    midway = await record(club)
    assert (midway["current"]["round"], len(midway["current"]["log"])) == (41, 30)
    assert midway["current"]["log"][0].startswith("Round 41:")
    assert secret not in json.dumps(midway) + repr(update)
    await club.say("alice", "flip all")
    ended = await record(club)
    assert "current" not in ended
    assert set(check_record(ended, await club.house.views.keys.public()).checks.values()) == {
        "passed"
    }
    assert "null" not in json.dumps([midway, ended])


async def test_war_new_first_finishes_a_dealt_game_and_dealing_clears_the_result(club):
    for words in ("war", "war new", "flip"):
        await club.say("alice", words)
    update = await club.say("alice", "war new aces low")
    assert update.cut_short.rounds > 1
    assert update.game.rules.aceRank == "low"
    assert (await record(club))["gamesPlayed"] == 1
    await club.say("alice", "flip")
    assert "lastResult" not in await record(club)


@pytest.mark.parametrize(
    ("path", "value", "failed"),
    [
        ("lastResult.rounds", 1, {"rules", "referee"}),
        ("lastResult.daisychain.did", "did:web:a.test", {"pledge", "referee"}),
        ("lastResult.daisychain.salt.value", "0" * 64, {"rules", "referee"}),
        ("lastResult.rules.roundCap", "26", {"rules", "pledge", "referee"}),
        ("gamesPlayed", 2, {"rules"}),
    ],
)
async def test_a_changed_result_fails(club, path, value, failed):
    for words in ("war", "flip all"):
        await club.say("alice", words)
    assert failures(edited(await record(club), path, value)) == failed


async def test_every_post_fits(club):
    endings = set()
    for rules in ("1 war card, split when short", "cap at 26", "add jokers") * 12:
        for words in (f"war new {rules}", "flip", f"war new {rules}", "flip 10", "flip all"):
            update = await club.say("alice", words)
            post = war_post(update)
            if update.result:
                endings.add((update.result.reason, update.story.ending.is_endless))
                assert ("never end" in post.text) == update.story.ending.is_endless
    assert len(endings) >= 4
