"""The real process, from its login to its end."""

import json
import os
import re
import signal
import sqlite3
from contextlib import closing

import pytest
from yarl import URL

from bot.store import open_store
from tests.support.discord_faults import drop, error, hang, rate_limit


async def challenge(discord):
    """Open a match that a few rolls cannot end."""
    alice, bob = discord.user("alice"), discord.user("bob")
    opened = await discord.slash(alice, "daisy challenge", user=bob, target=100)
    return opened.message, (alice, bob)


def roller(board, players):
    [player] = [each for each in players if f"<@{each.id}>, your turn" in board.text]
    return player


def newest_die(board):
    face = re.findall(r"🌼|\d(?=\ufe0f\u20e3)", board.text.partition("▶")[0])[-1]
    return 1 if face == "🌼" else int(face)


async def roll(discord, board, players):
    await discord.click(roller(board, players), board, "Roll")
    return newest_die(board)


async def download(discord, result, player):
    [file] = (await discord.click(player, result, "Download record")).message.files
    return json.loads(file.data)


def rolls_in(record):
    return [face for turn in record["turns"] for face in turn["rolls"]]


def complaints(output):
    # After a SIGKILL, Python's resource tracker says that it is tidying up for the dead process.
    lines = [line for line in output.splitlines() if "resource_tracker" not in line]
    return [line for line in lines if re.search(r"\[error|\[critical|Traceback|Warning", line)]


async def test_a_match_is_played_from_login_to_sigterm_through_faults(host, discord):
    host.is_forked = False  # Once, the bot imports everything for itself.
    bot = await host.start_bot()
    assert str(host.store) in bot.output
    assert [login["intents"] for login in discord.gateway.identifies] == [1]

    header, players = await challenge(discord)
    limited_send = discord.inject(rate_limit(), "POST", "/messages$")
    modal = await discord.click(players[1], header, "Accept with a lucky phrase")
    await discord.submit(modal, "four-leaf clover")
    board = await discord.message_with("Roll")
    limited_click = discord.inject(rate_limit(), "POST", "/callback$")
    shown = [await roll(discord, board, players)]
    await discord.gateway.drop()
    shown.append(await roll(discord, board, players))
    lost_answer = discord.inject(drop(applied=True), "POST", "/messages$")
    before_the_end = repr([request.body for request in discord.requests])
    await discord.resign(players[0], board)
    result = await discord.message_with("Rematch")
    await discord.until(lambda: len(result.versions) > 1 and result.files)
    record = await download(discord, result, players[0])
    story = (await discord.click(players[0], result, "Was this fair?")).message

    assert await bot.stop(signal.SIGTERM) == 0
    assert "Stopped" in bot.output.splitlines()[-1]
    assert not complaints(bot.output)
    faults = limited_send, limited_click, lost_answer
    assert [fault.caught[0].status for fault in faults] == [429, 429, None]
    assert (len(discord.gateway.identifies), discord.gateway.resumes) == (1, 1)
    assert header.thread.messages == [board, result]
    assert result.files[0].data.startswith(b"\x89PNG")
    assert rolls_in(record) == shown
    secret = record["daisychain"]["secret"]
    assert secret in story.text
    assert secret not in before_the_end
    for private in (secret, "four-leaf clover", discord.token, *discord.interactions):
        assert private not in bot.output


async def test_kills_lose_no_move_and_repeat_no_message(host, discord):
    discord.rest.nonce_seconds = 0  # As after a long outage: a repeated send would show twice.
    bot = await host.start_bot()
    header, players = await challenge(discord)

    # The board has been posted, but the bot never hears so.
    discord.inject(hang(applied=True), "POST", "/messages$")
    await discord.click(players[1], header, "Accept")
    board = await discord.message_with("Roll")
    await bot.stop(signal.SIGKILL)
    bot = await host.start_bot()
    shown = [await roll(discord, board, players) for _ in range(3)]

    # A roll has been stored, but the answer that shows it never lands.
    stale_buttons = board.buttons
    unshown = discord.inject(hang(applied=False), "POST", "/callback$")
    click = discord.click(roller(board, players), board, "Roll")
    await discord.until(lambda: unshown.caught)
    await bot.stop(signal.SIGKILL)
    click.cancel()
    assert board.buttons == stale_buttons
    bot = await host.start_bot()
    await discord.until(lambda: board.buttons != stale_buttons)
    shown += [newest_die(board), await roll(discord, board, players)]

    await discord.resign(players[1], board)
    result = await discord.message_with("Rematch")
    record = await download(discord, result, players[0])
    assert await bot.stop(signal.SIGINT) == 0
    assert rolls_in(record) == shown
    assert discord.channel.messages == [header]
    assert header.thread.messages == [board, result]
    assert len(discord.requests_to("PUT", "/commands$")) == 1
    logs = "".join(process.output for process in host.processes)
    assert not complaints(logs)
    assert record["daisychain"]["secret"] not in logs
    assert ["holds no match" in each.output for each in host.processes] == [True, False, False]
    assert logs.count(record["daisychain"]["signature"]["key"]) == 3


@pytest.mark.parametrize("is_nohup", [False, True])
async def test_a_closed_terminal_stops_it_cleanly_unless_it_is_under_nohup(
    host, discord, unused_tcp_port, is_nohup
):
    host.is_forked, host.has_own_group = False, True
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN if is_nohup else signal.SIG_DFL)
    try:
        bot = await host.start_bot(web__host="127.0.0.1", web__port=unused_tcp_port)
    finally:
        signal.signal(signal.SIGHUP, usual)
    os.killpg(bot.pid, signal.SIGHUP)
    if is_nohup:
        await discord.slash(discord.user("ann"), "daisy solo")
        await discord.message_with("Roll")
        bot.send_signal(signal.SIGTERM)
    assert await bot.status() == 0
    assert "Stopped" in bot.output.splitlines()[-1]
    assert "resource_tracker" not in bot.output


async def test_an_outage_at_login_is_waited_out(host, discord):
    discord.inject(error(503), "GET", "/users/@me$")
    discord.inject(error(503), "GET", "/gateway/bot$")
    bot = await host.start_bot()
    header, _ = await challenge(discord)
    assert "Accept" in header.buttons
    assert await bot.stop() == 0
    assert not complaints(bot.output)


async def refusal(host, **settings):
    status, output = await host.finish("run", **settings)
    assert status == 2, output
    assert len(output.splitlines()) == 1, output
    return output


async def test_a_second_run_on_a_store_is_refused_and_the_first_plays_on(host, discord):
    await host.start_bot()
    assert f"is using the store {host.store}" in await refusal(host)
    assert len(discord.requests_to("GET", "/users/@me$")) == 1
    header, _ = await challenge(discord)
    assert "Accept" in header.buttons


async def test_a_bad_token_is_tried_once_and_never_shown(host, discord):
    line = await refusal(host, discord__token="not.the.token")
    assert "refused the token" in line
    assert "not.the.token" not in line
    assert [request.status for request in discord.requests] == [401]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"discord__token": ""}, "DAISYCHAIN_DISCORD__TOKEN"),
        ({"daisy__targte": 25}, "Unknown setting 'DAISYCHAIN_DAISY__TARGTE'"),
    ],
)
async def test_unusable_settings_start_nothing(host, discord, settings, words):
    assert words in await refusal(host, **settings)
    assert not host.store.exists()
    assert not discord.requests


async def test_an_unwritable_store_is_refused(host, discord):
    # Permissions would not stop root, but nobody can write beneath a file.
    (host.folder / "file").touch()
    store = host.folder / "file" / "daisychain.db"
    assert f"Cannot use the store {store}" in await refusal(host, database=store)
    assert not discord.requests


async def test_a_newer_store_is_refused_and_left_as_it_was(host, discord):
    async with open_store(host.store):
        pass
    with closing(sqlite3.connect(host.store)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = host.store.read_bytes()
    assert "newer Daisychain" in await refusal(host)
    assert host.store.read_bytes() == before
    assert not discord.requests


async def test_a_port_that_is_taken_is_named_once(host):
    port = URL(host.discord.url).port
    status, output = await host.finish("run", web__host="127.0.0.1", web__port=port)
    assert (status, f"127.0.0.1 port {port}: address already in use. " in output) == (2, True)
    assert "leaked" not in output
    assert "Discord is ready" in (await host.start_bot()).output, "nothing left bars the next start"
