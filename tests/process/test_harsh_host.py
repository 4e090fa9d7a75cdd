"""The real process on a host that restores its store, damages rows and sets its clock back."""

import json
import os
import re
import shutil
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from bot.store.backup import back_up
from tests.support.guests import Guests
from tests.support.process import hosting_in_steps


@pytest.fixture
async def host(tmp_path):
    async with hosting_in_steps(tmp_path) as host:
        yield host


@pytest.fixture
def web():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return {"web__host": "127.0.0.1", "web__port": free.getsockname()[1]}


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


async def health(web):
    async with httpx.AsyncClient(trust_env=False) as http:
        return json.loads((await http.get(f"http://127.0.0.1:{web['web__port']}/healthz")).text)


async def test_after_a_restore_the_board_is_redrawn_before_its_clock_runs(host, tmp_path):
    bot, club = await host.start_bot(), Guests(host)
    await club.start()
    await club.wait(175)
    back_up(host.store, tmp_path / "backup.db")
    await club.resign(club.alice)
    await bot.stop()
    shutil.copy(tmp_path / "backup.db", host.store)

    await host.start_bot()
    assert "Roll" in club.board.buttons
    assert "resigned" not in club.marked("Match")[0].text
    await club.wait(175)
    assert "Roll" in club.board.buttons
    assert len(club.marked("Result")) == 1


async def test_a_clock_set_back_stops_no_deadline_and_no_press(host, web):
    await host.start_bot(**web)
    club = Guests(host)
    await club.start()
    await club.wait(100)
    await club.click(club.up, club.board, "Roll")
    await club.wait(100)
    await host.clock.set_back(3600)
    assert "too fast" not in (await club.slash(club.up, "help")).text
    await club.wait(75)
    assert not club.marked("Result")
    await club.wait(5)
    assert "ran out of time" in club.marked("Result")[0].text
    assert (await health(web))["ok"]


async def test_unreadable_rows_are_set_aside_and_stop_nothing_else(host, web):
    bot = await host.start_bot(**web)
    sound, lost, unsent, event, final = (Guests(host) for _ in range(5))
    for club in (sound, lost):
        await club.start()
    await event.plan("in 16m")
    await final.plan()
    await final.slash(final.olga, "tournament start")
    host.discord.set_permissions(guild=unsent.guild, send_messages_in_threads=False)
    header = await unsent.challenge()
    host.discord.set_permissions(guild=unsent.guild, send_messages=False)
    await unsent.click(unsent.bob, header, "Accept")
    await bot.stop()

    ruined = {"matches": "'{\"phase\": 7'", "tournaments": "CAST(x'ff' AS TEXT)"}
    with closing(sqlite3.connect(host.store)) as store, store:
        store.execute("UPDATE outbox SET notice = '{}', not_before = 0")
        for table, club in (("matches", lost), ("matches", final), ("tournaments", event)):
            sql = f"UPDATE {table} SET state = {ruined[table]} WHERE channel = ?"
            assert store.execute(sql, [str(club.channel.id)]).rowcount == 1
    host.discord.set_permissions(guild=unsent.guild, send_messages=True)

    for errors in (4, 0):
        bot = await host.start_bot(**web)
        await sound.wait(65)
        assert len(re.findall(r"\[error.*set aside", bot.output)) == errors
        assert bot.output.count("[error") == errors
        assert (await health(web))["set_aside"] == 4
        await bot.stop()
    assert sound.marked("Nudge")
    assert "Roll" in unsent.board.buttons
    assert len(final.marked("Board")) == 2


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds the pool through /proc")
async def test_cards_that_wait_for_the_pool_hold_up_no_board_and_no_result(host):
    bot, discord = await host.start_bot(), host.discord
    first, *clubs = (Guests(host) for _ in range(9))
    for club in (first, *clubs):
        await club.start()
    await first.resign(first.alice)
    await discord.until(lambda: first.marked("Result")[0].files)
    await first.wait(1)
    with ExitStack() as frozen:
        for pid in children_of(bot.pid):
            os.kill(pid, signal.SIGSTOP)
            frozen.callback(os.kill, pid, signal.SIGCONT)
        for club in clubs:
            await discord.resign(club.alice, club.board)
        await discord.slash(first.alice, "daisy solo", within=first.channel)
        await discord.until(lambda: len(first.marked("Board")) == 2)
        await discord.until(lambda: all(club.marked("Result") for club in clubs))
        assert not all(club.marked("Result")[0].files for club in clubs)
    await discord.until(lambda: all(club.marked("Result")[0].files for club in clubs))
