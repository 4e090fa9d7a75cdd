"""`/verify` on honest records, and on forgeries that add up."""

import json
import re
from datetime import UTC, datetime

import pytest

from bot.games.pledge import Salt
from bot.records.check import check_record
from bot.records.signature import SigningKey, sign, unsigned
from bot.records.war.check import take_state
from bot.records.war.state import WarState
from bot.records.war.write import write_state
from bot.store.war import GAMES_KEPT
from tests.support.beacon import REAL_ROUNDS, signed_round
from tests.support.forgeries import resalted_match, resalted_war
from tests.support.records import edited, played_record, web_record
from tests.support.simulated import text


async def verify(server, member=None, channel=None, **options):
    if isinstance(record := options.get("file"), dict):
        options["file"] = ("match.json", json.dumps(record).encode())
    answer = await server.slash(member or server.carol, "verify", channel, **options)
    shown = text(answer.followups[0] if answer.followups else answer.response)
    return shown.replace("\u200b", "").replace("\\", "")


async def stored(server):
    return [record async for record, _ in server.store.read.records.each()][-1]


def disguises(forged):
    return forged, unsigned(forged), sign(forged, SigningKey.generate())


@pytest.fixture
async def played(server):
    await server.start(target=10)
    await server.play_out()
    return await stored(server)


async def test_our_own_result_is_confirmed_by_file_or_id_with_this_servers_names(server, played):
    winner = ("alice", "bob")[played["winner"] - 1]
    swapped = edited(played, "players.0.handle", "mallory.test")
    asked = [{"file": each} for each in (played, unsigned(played), swapped)]
    asked += [{"match": played["matchId"].upper()}, {"link": f" Match {played['matchId']} "}]
    for options in asked:
        shown = await verify(server, **options)
        assert shown.startswith(f"✅ Daisy {played['matchId']}: {winner} beat ")
        assert "✓ Its referee vouches" in shown
        assert "You still trust" in shown
        assert played["daisychain"]["pledge"] in shown
        assert played["daisychain"]["secret"] in shown
        assert "mallory" not in shown


async def test_another_server_learns_no_names_and_finds_no_unpublished_match(server, played):
    elsewhere = server.env.create_guild()
    channel = elsewhere.create_text_channel("games")
    dave = elsewhere.add_member(server.env.create_user("dave"))
    await server.env.settle()
    hidden = await verify(server, dave, channel, match=played["matchId"])
    assert hidden == await verify(server, dave, channel, match="3my5klkhg227s")
    assert "no finished match" in hidden
    shown = await verify(server, dave, channel, file=played)
    assert shown.startswith("✅")
    assert "alice" not in shown
    assert "bob" not in shown


async def test_a_loss_on_time_cannot_be_turned_round(server):
    await server.start(target=100)
    while not server.marked("Result"):
        await server.wait(60)
    true = await stored(server)
    assert true["forfeitReason"] == "turn-timeout"
    forged = true | {"winner": 3 - true["winner"]}
    assert check_record(unsigned(forged)).ok
    for each in disguises(forged):
        shown = await verify(server, file=each)
        assert shown.startswith("❌")
        assert " beat " not in shown
        assert "the match that I refereed differs in winner" in shown


async def test_a_match_salted_again_until_it_is_won_fails(server, played):
    forged = resalted_match(played, (Salt.of_click(str(n)) for n in range(99)))
    assert forged["daisychain"]["pledge"] == played["daisychain"]["pledge"]
    assert check_record(forged).ok
    for each in disguises(forged):
        assert re.search("✗ Failed on .*the referee's word", await verify(server, file=each))


async def test_the_bot_cannot_be_made_to_resign(server):
    await server.slash(server.alice, "daisy solo", target=10)
    await server.click(server.alice, server.board(), "Roll")
    await server.play_out()
    true = await stored(server)
    resigned = {"winner": 1, "ending": "forfeit", "forfeitReason": "away"}
    forged = true | resigned | {"turns": true["turns"][:-1]}
    for each in disguises(forged):
        assert re.search("✗ Failed on .*the referee's word", await verify(server, file=each))


async def test_what_we_did_not_referee_gets_no_tick(server, played):
    stranger = SigningKey.generate()
    first, *_ = (await verify(server, file=sign(played, stranger))).splitlines()
    assert first.startswith("❔")
    assert f"only {stranger.did} vouches" in first
    first, *_ = (await verify(server, file=web_record(1))).splitlines()
    assert first.startswith("❔")
    assert "the holder's word" in first


async def test_war_is_confirmed_for_its_last_game_and_never_for_its_totals(server):
    made = await server.slash(server.alice, "war play")
    await server.click(server.alice, made.response, "Flip all")
    ((account, _),) = await server.store.read.accounts.named("alice")
    state = await server.store.read.war_states.get(account.id)
    true, game_id = write_state(state), state.game.id
    boast = true | {"wins": true["wins"] + 9000, "gamesPlayed": 9001}
    for options in ({"file": boast}, {"match": game_id}):
        shown = await verify(server, server.alice, **options)
        assert shown.startswith(f"✅ WAR {game_id}: alice ")
        assert "900" not in shown.splitlines()[0].replace(game_id, "")
    assert "no finished match" in await verify(server, match=game_id)

    forged = resalted_war(state, (Salt.of_click(str(n)) for n in range(99)))
    assert (await verify(server, server.alice, file=forged)).startswith("❌")
    imported = WarState(datetime.now(UTC), 1, 1, 1, last_result=take_state(forged, "").last_result)
    async with server.store.transaction() as tables:
        await tables.war_states.save(account.id, imported)
    # An import does not make the house forget how the game went, and is never its evidence.
    assert (await verify(server, server.alice, file=forged)).startswith("❌")
    async with server.store.transaction() as tables:
        for number in range(GAMES_KEPT):
            await tables.war_states.keep_finished(account.id, f"later{number}", imported)
    assert (await verify(server, server.alice, file=forged)).startswith("❔")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\n\xff", b"", b'{"a": 1}'])
async def test_what_is_no_record_is_told_what_to_send(server, data):
    shown = await verify(server, file=("card.png", data))
    assert "Download record" in shown
    assert not {"❌", "✗"} & set(shown)


async def test_a_files_round_is_checked_under_the_beacons_key(server):
    real, forged = [
        await verify(server, file=played_record(target=5, salt=Salt.of_beacon(each)))
        for each in (REAL_ROUNDS[1], signed_round(1000))
    ]
    assert "✓ The salt follows from a round that drand signed." in real
    assert "nobody knew before 2023-08-23 15:59:24 UTC" in real
    assert forged.startswith("❌")
    assert "Failed on the beacon's round" in forged
