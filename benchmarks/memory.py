"""The real process's memory, after it has opened many matches."""

import asyncio
import re
import tempfile
from pathlib import Path

from tests.support.process import hosting

SIZES, AT_ONCE = (1_000, 10_000), 4


def _peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000


async def _measure(folder):
    peaks, opened = [], 0
    async with hosting(folder) as host:
        # No real server could start so many matches in the time that this has.
        host.discord.limits.is_on = False
        bot, discord = await host.start_bot(discord__forfeit_seconds=86_400), host.discord

        async def play(count):
            for _ in range(count):
                alice, bob = discord.user("alice"), discord.user("bob")
                header = (await discord.slash(alice, "daisy challenge", user=bob)).message
                await discord.click(bob, header, "Accept")

        for size in SIZES:
            await asyncio.gather(*(play((size - opened) // AT_ONCE) for _ in range(AT_ONCE)))
            opened = size
            peaks.append(_peak_megabytes(bot.pid))
    return peaks


def run():
    with tempfile.TemporaryDirectory() as folder:
        small, large = asyncio.run(_measure(Path(folder)))
    yield (
        f"Peak memory with {SIZES[1]:,} open matches: {large:.0f} MB; "
        f"with {SIZES[0]:,}: {small:.0f} MB (reach: 250 MB)"
    )
