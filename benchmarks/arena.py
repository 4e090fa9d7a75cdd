"""How long an arena's players wait between games, within Discord's rate limits."""

import asyncio
import random
import re
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from tests.support.discord_messages import has_mark
from tests.support.process import hosting

PLAYERS, TARGET, SECONDS = 40, 20, 120
THINKS = 0.5, 2.5


async def _play(discord, board, chance):
    for player in list(board.mentions):
        await asyncio.sleep(chance.uniform(*THINKS))
        await discord.click(discord.users[player], board, "Ready")
    while True:
        await asyncio.sleep(chance.uniform(*THINKS))
        if not (up := re.search(r"▶ <@(\d+)>", board.text)):
            return
        bank = next((each for each in board.buttons if re.fullmatch(r"Bank \d\d", each)), None)
        await discord.click(discord.users[int(up[1])], board, bank or "Roll")


async def _hold(discord):
    organiser, chance, hands = discord.user("organiser", is_admin=True), random.Random(1), {}
    await discord.slash(organiser, "tournament create", when="in 2h", format="arena", target=TARGET)
    sheet = await discord.message_with("Join")
    for number in range(PLAYERS):
        await discord.click(discord.user(f"player{number}"), sheet, "Join")
    began = discord.now()
    await discord.slash(organiser, "tournament start")
    while discord.now() < began + SECONDS:
        for message in discord.messages.values():
            if message.id not in hands and "Ready" in message.buttons:
                hands[message.id] = asyncio.create_task(_play(discord, message, chance))
        await asyncio.sleep(0.2)
    for hand in hands.values():
        if not hand.cancel():
            hand.result()
    return began


def _waits(discord):
    """Someone who is still waiting at the end counts with the time so far."""
    boards, results = defaultdict(list), {}
    for message in discord.messages.values():
        first = message.versions[0]
        if has_mark(first.text, "Result"):
            results[re.search(r"-# Result (\w+)", first.text)[1]] = first.at
        elif has_mark(first.text, "Board"):
            for player in set(re.findall(r"<@(\d+)>", first.text)):
                boards[player].append((re.search(r"-# Board (\w+)", first.text)[1], first.at))
    waits = [
        max(following - results[match_id], 0)
        for own in boards.values()
        for (match_id, _), (_, following) in pairwise([*own, (None, discord.now())])
        if match_id in results
    ]
    return waits, len(results), max(own[0][1] for own in boards.values())


async def _measure():
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(Path(folder)) as host:
            await host.start_bot()
            discord = host.discord
            began = await _hold(discord)
            waits, games, all_seated = _waits(discord)
            refused = sum(request.status == 429 for request in discord.requests)
            return [
                f"  from a result to the next board: median {median(waits):.1f} s (aim: 15 s), "
                f"95th percentile {quantiles(waits, n=20)[-1]:.1f} s, longest {max(waits):.1f} s",
                f"  everyone had a first board after {all_seated - began:.1f} s",
                f"  {games} games, {len(discord.threads)} threads, {len(discord.channel.messages)} "
                f"messages in the channel, and {refused} answers of 429",
            ]


def run():
    yield f"An arena of {PLAYERS} playing Daisy to {TARGET} for {SECONDS} s:"
    yield from asyncio.run(_measure())
