"""The beacon as the salt. However it goes, the house gets one try at the dice."""

import json
import re
from contextlib import asynccontextmanager

import discord
import pytest

from bot.beacon import BeaconClient
from bot.games.beacon import due_at
from bot.games.pledge import Salt, pledge
from bot.model.commands import Forget
from bot.model.match import Phase
from bot.model.people import Origin, Person, Place, Platform
from bot.records.check import check_record
from tests.support.beacon import TEST_KEY, BeaconServer, promised_by, salt_of
from tests.support.simulated import DiscordsClock, buttons, open_server, text


@asynccontextmanager
async def fresh_client(server):
    async with BeaconClient(server.mirror.settings, server.clock) as client:
        await client.probe()
        server.house.beacon = client
        yield


@pytest.fixture
async def server(tmp_path):
    clock = DiscordsClock()
    async with (
        open_server(tmp_path / "bot.db", clock=clock, beacon={"public_key": TEST_KEY}) as server,
        BeaconServer(clock.true) as server.mirror,
    ):
        clock.backend = server.env.backend
        async with fresh_client(server):
            yield server


async def wait(server, seconds):
    """Two ticks, so that the second sees what the first fetched, however slowly."""
    await server.wait(seconds)
    if server.house.beacon:
        await server.house.beacon.idle()
    await server.wait(0)


async def match_of(server, header):
    return await server.store.read.matches.get(re.search(r"-# Match (\w+)", text(header))[1])


def now_showing(server, message):
    return next(each for each in server.channel.history() if each.id == message.id)


async def challenge(server):
    await server.slash(server.alice, "daisy challenge", user=server.bob, target=10)
    return server.marked("Match", server.channel)[-1]


async def event(server):
    role = server.guild.create_role("hosts", permissions=discord.Permissions(manage_events=True))
    server.olga = server.member("olga", roles=[role])
    await server.slash(server.olga, "tournament create", when="in 2h", timezone="UTC")
    await server.wait(0)
    for member in (server.alice, server.bob):
        await server.click(member, server.marked("Sign-up", server.channel)[0], "Join")
    await server.slash(server.olga, "tournament start")
    await server.wait(0)
    return server.marked("Match")[-1]


async def sit_down(server):
    for member in (server.alice, server.bob):
        await server.click(member, server.board(), "Ready")


async def war(server, **options):
    await server.slash(server.alice, "war play", **options)
    return server.marked("Game", server.channel)[-1]


async def game_of_war(server):
    account = await server.store.read.accounts.find(alice_as_person(server))
    return (await server.store.read.war_states.get(account.id)).game


def alice_as_person(server):
    return Person(Platform.DISCORD, str(server.alice.id), "alice")


@pytest.mark.parametrize("clock_is_wrong_by", [0, -600, 30])
async def test_a_challenge_and_its_rematch_start_at_the_press(server, clock_is_wrong_by):
    server.clock.wrong_by = clock_is_wrong_by
    await wait(server, 20)
    header = await challenge(server)
    assert "A public beacon will salt the dice" in text(header)
    await wait(server, 7)
    await server.click(server.bob, header, "Accept")
    assert (await match_of(server, header)).dice.salt == salt_of(header)

    result, number = await server.play_out(), promised_by(header)
    assert "so I couldn't pick the dice" in text(result)
    shown_at = int(header.created_at.timestamp())
    assert re.search(f"<t:{shown_at}:T>.*round {number}.*<t:{due_at(number)}:T>", text(result))
    assert "saw the pledge before the beacon's round" in await server.fairness(result)

    await server.click(server.alice, result, "Rematch")
    again = server.marked("Match")[-1]
    await wait(server, 7)
    await server.click(server.bob, again, "Accept")
    assert (await match_of(server, again)).dice.salt == salt_of(again) != salt_of(header)


async def test_a_roll_that_comes_before_its_round_is_made_when_that_does(server):
    await server.slash(server.alice, "sevenup solo")
    (header,) = server.marked("Match", server.channel)
    server.mirror.late_seconds = 30
    await server.click(server.alice, server.board(), "Roll")
    await wait(server, 20)
    await server.click(server.alice, server.board(), "Refresh")
    assert "starts by itself" in text(server.board())
    await wait(server, 15)
    match = await match_of(server, header)
    assert match.dice.salt == salt_of(header)
    assert match.dice.next_roll > 1 and (match.game.rolls or match.game.turns_played)
    assert server.up() is server.alice


@pytest.mark.parametrize("trouble", ["down", "lying", "switched off"])
async def test_after_the_pledge_nothing_else_salts_and_the_secret_is_shown(server, trouble):
    header = await challenge(server)
    server.mirror.is_down = trouble == "down"
    server.mirror.lie = "another key" if trouble == "lying" else None
    if trouble == "switched off":
        server.house.beacon = None
    await wait(server, 30)
    asked = await server.click(server.bob, header, "Accept with a lucky phrase")
    await server.click(server.bob, header, "Accept")
    await server.bob.submit_modal(asked, {"phrase": "too late"})
    await wait(server, 0)
    await wait(server, 59)
    assert (await match_of(server, header)).phase is Phase.BEACON
    await wait(server, 1)

    match = await match_of(server, header)
    assert (match.phase, match.dice, match.result) == (Phase.CALLED_OFF, None, None)
    for shown in map(text, (server.board(), now_showing(server, header))):
        assert "number didn't come" in shown and f"round {promised_by(header)}" in shown
        secret = re.search(r"Secret: `(\w+)`", shown)[1]
        terms, did = match.game.pledge_terms, match.player(1).did
        assert pledge("daisy", match.id, terms, did, secret) == match.pledge


async def test_the_time_that_the_bot_was_down_calls_nothing_off(server):
    header = await challenge(server)
    server.mirror.is_down = True
    await server.click(server.bob, header, "Accept")
    await wait(server, 0)
    await wait(server, 50)
    await server.restart(down_for=3600)
    async with fresh_client(server):
        await wait(server, 50)
        server.mirror.is_down = False
        await wait(server, 1)
    assert (await match_of(server, header)).dice.salt == salt_of(header)


async def test_a_beacon_that_was_down_is_not_promised_and_the_result_says_so(server):
    server.mirror.is_down = True
    await wait(server, 20)
    header, board = await challenge(server), await war(server, rules="cap at 26")
    assert "beacon" not in text(header) + text(board)
    server.mirror.is_down = False
    await wait(server, 20)
    await server.click(server.bob, header, "Accept")
    await server.click(server.alice, board, "Flip all")
    for result in (await server.play_out(), now_showing(server, board)):
        assert "You have my word" in text(result) and "the click salted it" in text(result)


async def test_a_lucky_phrase_salts_as_ever_and_claims_nothing_of_the_beacon(server):
    header = await challenge(server)
    await wait(server, 7)
    asked = await server.click(server.bob, header, "Accept with a lucky phrase")
    await server.bob.submit_modal(asked, {"phrase": "clover"})
    assert (await match_of(server, header)).dice.salt == Salt.of_phrase("clover")
    assert "beacon" not in text(await server.play_out())


async def test_an_event_keeps_its_pledge_and_round_through_an_outage_and_a_pause(server):
    header = await event(server)
    assert "A public beacon will salt" in text(header)
    assert f"Round {promised_by(header)} of" in text(server.board())
    server.mirror.is_down = True
    await sit_down(server)
    for command in ("pause", "resume"):
        await server.slash(server.olga, f"tournament {command}")
        await wait(server, 0)
        await wait(server, 1000)
    assert "No clock is running" in text(server.board())
    server.mirror.is_down = False
    await wait(server, 1)
    await sit_down(server)
    assert (await match_of(server, header)).dice.salt == salt_of(header)
    assert len(server.marked("Match")) == 1 and server.up()


@pytest.mark.parametrize("outage", [5, 30, 1000])
async def test_an_events_players_are_called_again_after_a_long_wait(server, outage):
    header = await event(server)
    server.mirror.is_down = True
    await sit_down(server)
    await wait(server, outage)
    before, server.mirror.is_down = len(server.room.history()), False
    await wait(server, 1)
    calls = server.room.history()[before:]
    if outage == 5:
        assert server.up() and not calls
        return
    (call,) = calls
    assert "Press Ready within 3 minutes" in text(call)
    assert server.alice.mention in text(call) and server.bob.mention in text(call)
    assert "came late" in text(server.board())
    await wait(server, 170)
    await sit_down(server)
    match = await match_of(server, header)
    assert (match.dice.salt, match.banks) == (salt_of(header), [180, 180])


@pytest.mark.parametrize("command", ["replay", "end", "drop"])
async def test_a_waiting_match_that_an_organiser_ends_shows_its_secret(server, command):
    header = await event(server)
    server.mirror.is_down = True
    await sit_down(server)
    options = {} if command == "end" else {"player": server.alice}
    await server.slash(server.olga, f"tournament {command}", **options)
    server.mirror.is_down = False
    await wait(server, 10)
    match = await match_of(server, header)
    assert not match.phase.is_live and match.dice is None
    assert f"Secret: `{match.unplayed_secret}`" in text(server.marked("Board")[0])


async def test_war_is_dealt_by_the_round_of_its_first_board_however_often_it_is_shown(server):
    first = await war(server, rules="cap at 26")
    await wait(server, 30)
    again = await war(server)
    assert f"Round {promised_by(first)} of" in text(again)
    await server.click(server.alice, again, "Flip all")
    board = now_showing(server, again)
    assert "so I couldn't pick the cards" in text(board)
    download = await server.click(server.alice, board, "Download record")
    record = json.loads(await download.response.attachments[0].read())
    assert check_record(record, beacon_key=TEST_KEY).checks["beacon"] == "passed"
    assert (await game_of_war(server)).salt == salt_of(first)


async def test_an_early_flip_is_made_on_its_board_when_the_round_comes(server):
    board = await war(server, rules="cap at 26")
    server.mirror.late_seconds = 10
    await server.click(server.alice, board, "Flip all")
    assert list(buttons(now_showing(server, board))) == ["Refresh"]
    # Other rules would be another pledge.
    assert "I deal and flip when" in text(await war(server, rules="cap at 52"))
    await wait(server, 15)
    assert (await game_of_war(server)).salt == salt_of(board)
    assert "So far" in text(now_showing(server, board)) and now_showing(server, board).attachments


async def test_a_deal_whose_round_never_comes_is_called_off_with_its_secret(server):
    board = await war(server)
    game, server.mirror.is_down = await game_of_war(server), True
    await server.click(server.alice, board, "Flip")
    await wait(server, 0)
    await wait(server, 60)
    secret = re.search(r"Secret: `(\w+)`", text(now_showing(server, board)))[1]
    assert pledge("war", game.id, game.rules.pledge_terms, game.did, secret) == game.pledge
    await server.click(server.alice, now_showing(server, board), "New game")
    assert (await game_of_war(server)).pledge != game.pledge


async def test_a_player_who_is_forgotten_while_waiting_leaves_nothing_waiting(server):
    header, board = await challenge(server), await war(server)
    server.mirror.is_down = True
    await server.click(server.bob, header, "Accept")
    await server.click(server.alice, board, "Flip")
    await server.house.handle(
        Origin("gone", alice_as_person(server), Place(Platform.DISCORD, "")), Forget()
    )
    server.mirror.is_down = False
    await wait(server, 10)
    await wait(server, 1)
    assert (await match_of(server, header)).phase is Phase.ABANDONED
    assert "left before the coin" in text(server.board())
    assert await server.store.read.beacon_waits.shown(Platform.DISCORD) == []
    assert await server.store.read.accounts.find(alice_as_person(server)) is None


async def test_a_seat_that_a_command_takes_is_salted_by_its_promised_round(server):
    await wait(server, 20)
    await server.slash(server.alice, "daisy anyone")
    header = server.marked("Match", server.channel)[-1]
    promised = (await match_of(server, header)).promise.round
    await server.slash(server.bob, "daisy anyone")
    await wait(server, 20)
    assert (await match_of(server, header)).dice.salt.beacon.round == promised
    assert "Roll" in buttons(server.board())
