"""How long an unrelated board takes while brackets start, within Discord's rate limits."""

import asyncio
import tempfile
from itertools import takewhile
from pathlib import Path
from statistics import median

from tests.support.process import hosting

SERVERS, SMALL, LARGE = 100, 16, 256
# Long enough for a server's threads to run out, and out of step with a channel's 5 s bucket.
ASKS, SECONDS_APART = 12, 6.1
PATIENCE = 60


async def _sign_up(discord, channel, size):
    """Return the organiser of a full tournament."""
    organiser = discord.user("organiser", is_admin=True)
    plan = {"when": "in 2h", "timezone": "UTC", "cap": size}
    await discord.slash(organiser, "tournament create", within=channel, **plan)
    sheet = await discord.until(
        lambda: next((each for each in channel.messages if "Join" in each.buttons), None)
    )
    for number in range(size):
        await discord.click(discord.user(f"player{number}"), sheet, "Join")
    return organiser


async def _until_quiet(discord):
    seen = None
    while seen != len(discord.requests):
        seen = len(discord.requests)
        await asyncio.sleep(2)


async def _wait_for_a_board(discord, channel, delay):
    await asyncio.sleep(delay)
    user, asked = discord.user("passer-by"), discord.now()
    await discord.slash(user, "daisy solo", within=channel)
    while discord.now() - asked < PATIENCE:
        for message in takewhile(lambda m: m.id > user.id, reversed(discord.messages.values())):
            shown = message.versions[-1]
            if f"<@{user.id}>" in shown.text and "Roll" in message.buttons:
                return shown.at - asked
        await asyncio.sleep(0.1)
    return PATIENCE


async def _while_starting(discord, channels, size, places):
    """Start a bracket in each channel at once, and keep asking for a board in each place."""
    discord.limits.is_on = False
    organisers = await asyncio.gather(*(_sign_up(discord, each, size) for each in channels))
    await _until_quiet(discord)
    discord.limits.is_on = True
    starts = [
        discord.slash(organiser, "tournament start", within=channel)
        for organiser, channel in zip(organisers, channels, strict=True)
    ]
    asks = [
        asyncio.gather(
            *(_wait_for_a_board(discord, channel, 1 + n * SECONDS_APART) for n in range(ASKS))
        )
        for channel in places.values()
    ]
    await asyncio.gather(*starts)
    lines = []
    for place, waits in zip(places, await asyncio.gather(*asks), strict=True):
        usual, longest = (
            f"{each:.1f}" if each < PATIENCE else f"over {PATIENCE}"
            for each in (median(waits), max(waits))
        )
        lines.append(f"  {place}: median {usual} s, longest {longest} s (aim: 2 s)")
    # A bot that starved the brackets would otherwise look quick.
    boards = sum("Ready" in message.buttons for message in discord.messages.values())
    refused = sum(request.status == 429 for request in discord.requests)
    wanted = len(channels) * size // 2
    return [*lines, f"  by then {boards} of {wanted} bracket boards, and {refused} answers of 429"]


async def _one_large(discord):
    places = {
        "another server": discord.add_guild("Elsewhere").channel,
        "another channel": discord.add_channel("lounge"),
        "the same channel": discord.channel,
    }
    return await _while_starting(discord, [discord.channel], LARGE, places)


async def _many_small(discord):
    channels = [discord.add_guild(f"Server {number}").channel for number in range(SERVERS)]
    places = {
        "another server": discord.channel,
        "another channel of one": discord.add_channel("lounge", channels[-1].guild),
    }
    return await _while_starting(discord, channels, SMALL, places)


async def _measure(case):
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(Path(folder)) as host:
            await host.start_bot(discord__ready_seconds=3600)
            return await case(host.discord)


def run():
    yield f"A solo board, asked for {ASKS} times while a bracket of {LARGE} starts:"
    yield from asyncio.run(_measure(_one_large))
    yield f"The same while {SERVERS} servers each start a bracket of {SMALL}:"
    yield from asyncio.run(_measure(_many_small))
