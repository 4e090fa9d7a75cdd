"""From a move's post to the bot's reply, with 50 matches going on the reference network."""

import asyncio
import random
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from tests.support.bluesky import POST, Post, open_network
from tests.support.process import bluesky_variables, hosting

MATCHES, MOVES_EACH, POLL_SECONDS, SECONDS_TO_THINK = 50, 4, 2, 20


async def _measure(network, folder):
    bot, rng = network.bot(), random.Random(1)
    players = [network.account("player") for _ in range(MATCHES)]
    replies, waits = {}, []

    async def watch():
        while True:
            page = await asyncio.to_thread(
                bot.call, "com.atproto.repo.listRecords", repo=bot.did, collection=POST, limit=30
            )
            for post in (Post(**each) for each in page["records"]):
                if (reply := replies.get(post.parent_uri)) and not reply.done():
                    reply.set_result(post)
            await asyncio.sleep(0.05)

    async def play(player):
        post = None
        for _ in range(MOVES_EACH + 1):
            await asyncio.sleep(rng.uniform(0, SECONDS_TO_THINK))
            say, words = (player.reply, (post, "roll")) if post else (player.post, [opening])
            said = await asyncio.to_thread(say, *words, settle=False)
            began = time.perf_counter()
            post = await replies.setdefault(said.uri, asyncio.Future())
            waits.append(time.perf_counter() - began)

    opening = f"{bot} daisy to 100"
    async with hosting(folder) as host:
        settings = bluesky_variables(bot, poll_seconds=POLL_SECONDS)
        process = await host.start("run", **settings, discord__token="")
        await process.until_logged("Bluesky is ready")
        watcher = asyncio.create_task(watch())
        await asyncio.gather(*map(play, players))
        watcher.cancel()
    return waits


def run():
    with open_network() as network, tempfile.TemporaryDirectory() as folder:
        waits = asyncio.run(_measure(network, Path(folder)))
    cuts = quantiles(waits, n=100)
    yield (
        f"Mention to reply, {MATCHES} matches, polling every {POLL_SECONDS} s: "
        f"median {cuts[49]:.2f} s, p95 {cuts[94]:.2f} s (reach: {POLL_SECONDS + 1} s)"
    )
