"""Every command, as a real process, on a store that is damaged."""

import asyncio
import json
import os

import pytest

from bot.store.integrity import LARGEST_CHECKED_AT_START
from tests.cli.test_import import WEB
from tests.support.cli import daisychain
from tests.support.club import open_club
from tests.support.damage import DAMAGE, zero_tables


@pytest.fixture
async def host(host):
    async with open_club(host.store) as club:
        await club.finish(await club.start())
    return host


def refusal(store, *command, typed=""):
    [line] = daisychain(*command, "--db", store, typed=typed, status=2).splitlines()
    assert line.startswith(f"Error: Cannot use the store {store}: it is damaged")


@pytest.mark.parametrize("damage", ["zeroed pages", "empty"])
async def test_every_command_says_so_in_one_line(host, damage):
    DAMAGE[damage](host.store)
    before = host.store.read_bytes()
    state = json.dumps(WEB)
    await asyncio.gather(
        *(
            asyncio.to_thread(refusal, host.store, *command.split(), typed=state)
            for command in ("export", "backup copy.db", "play", "import - --player alice")
        )
    )
    run, doctor = await host.finish("run"), await host.finish("doctor")
    assert (run[0], len(run[1].splitlines()), doctor[0]) == (2, 1, 2)
    for _, output in (run, doctor):
        assert output.count(f"Cannot use the store {host.store}: it is damaged") == 1
    assert host.store.read_bytes() == before


async def test_damage_met_in_the_middle_of_a_command_ends_it_in_one_line(host):
    zero_tables(host.store, "records", "accounts")
    # Too large to be checked at the start. SQLite ignores what follows its last page.
    os.truncate(host.store, 2 * LARGEST_CHECKED_AT_START)
    refusal(host.store, "export")
    refusal(host.store, "play", typed="alice: daisy\nalice: roll\n")

    bot = await host.start_bot()
    before = bot.output
    asked = host.discord.slash(host.discord.user("alice"), "daisy solo")
    assert await bot.status() == 2
    asked.cancel()
    [line] = bot.output.removeprefix(before).splitlines()
    assert "it is damaged" in line
