"""What the bot asks of the network with many matches live, some deep and some in busy threads."""

import asyncio
import random
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from benchmarks.meter import open_meter
from tests.support.bluesky import POST, open_network, timestamp
from tests.support.process import bluesky_variables, hosting

MATCHES, DEEP_MATCHES, DEPTH = 200, 4, 104
CHALLENGES, BUSY_POSTS, REPLIES = 50, 5, 150
PEOPLE = 50
POLL_SECONDS, WINDOW_SECONDS = 2, 60
# One a second, which is twice what an account's write budget could keep up.
MOVES = 60
_AMPLE = dict.fromkeys(("points_per_hour", "points_per_day", "posts_per_hour"), 10**6)
_PATIENCE_SECONDS = 300


class _Crowd:
    def __init__(self, bot, people, meter):
        self._bot, self._people, self._meter = bot, people, meter
        self._writers = asyncio.Semaphore(4)

    async def say(self, person, under, words):
        """Return the bot's answer, and how long it took."""
        say, what = (person.reply, (under, words)) if under else (person.post, [words])
        async with self._writers:
            said = await asyncio.to_thread(say, *what, settle=False)
        began = time.perf_counter()
        answer = await asyncio.wait_for(self._meter.answer_to(said), _PATIENCE_SECONDS)
        return answer, time.perf_counter() - began

    async def move(self, post, words="roll"):
        [player] = [each for each in self._people if each.did in post.mentions]
        return await self.say(player, post, words)

    async def solo_match(self, number):
        player = self._people[number % PEOPLE]
        pledge, _ = await self.say(player, None, f"{self._bot} daisy to 100")
        post, _ = await self.say(player, pledge, "roll")
        return post

    async def deep_match(self, number):
        """Banking after every roll, nobody reaches 100 in this many posts."""
        first, second = self._people[2 * number : 2 * number + 2]
        pledge, _ = await self.say(first, None, f"{self._bot} daisy to 100 vs {second}")
        post, _ = await self.say(second, pledge, "accept")
        for _ in range(DEPTH // 2 - 2):
            post, _ = await self.move(post, "bank" if "in hand" in post.text else "roll")
        return post

    async def challenge(self, number, busy):
        first, second = self._people[number % PEOPLE], self._people[(number + 1) % PEOPLE]
        pledge, _ = await self.say(first, busy, f"{self._bot} daisy vs {second}")
        assert "pledge" in pledge.text, pledge.text


def _busy_post(author):
    post = author.post("What is everyone playing?", settle=False)
    reply = {"$type": POST, "text": "Dice, mostly. " * 10, "createdAt": timestamp()}
    reply["reply"] = {"root": post.ref, "parent": post.ref}
    write = {"$type": "com.atproto.repo.applyWrites#create", "collection": POST, "value": reply}
    author.call("com.atproto.repo.applyWrites", {"repo": author.did, "writes": [write] * REPLIES})
    author.network.settle()
    return post


async def _measure(network, folder):
    bot, rng = network.bot(), random.Random(1)
    people = [network.account("player") for _ in range(PEOPLE)]
    busy = [_busy_post(author) for author in people[:BUSY_POSTS]]
    async with hosting(folder) as host, open_meter(network) as meter:
        crowd = _Crowd(bot, people, meter)

        async def start(poll_seconds):
            hosts = {"service": meter.pds, "plc": meter.plc}
            settings = bluesky_variables(bot, poll_seconds=poll_seconds, **hosts, **_AMPLE)
            process = await host.start("run", **settings, discord__token="")
            await process.until_logged("Bluesky is ready")
            return process

        async def move_sometime(post):
            await asyncio.sleep(rng.uniform(0, WINDOW_SECONDS - 2 * POLL_SECONDS))
            return await crowd.move(post)

        # Quick polls only shorten the set-up.
        process = await start(0.2)
        prompts = await asyncio.gather(*map(crowd.deep_match, range(DEEP_MATCHES)))
        prompts += await asyncio.gather(*map(crowd.solo_match, range(MATCHES - DEEP_MATCHES)))
        assert all("your turn" in each.text for each in prompts), "a match is not live"
        await asyncio.gather(*(crowd.challenge(n, busy[n % BUSY_POSTS]) for n in range(CHALLENGES)))
        await process.stop()

        await start(POLL_SECONDS)
        requests, sizes = meter.requests.copy(), meter.bytes.copy()
        # Half of the deep matches move, and half wait to be read again.
        moving = asyncio.gather(*map(move_sometime, prompts[DEEP_MATCHES // 2 :][:MOVES]))
        await asyncio.sleep(WINDOW_SECONDS)
        requests, sizes = meter.requests - requests, meter.bytes - sizes
        return requests, sizes, [seconds for _, seconds in await moving]


def run():
    with open_network() as network, tempfile.TemporaryDirectory() as folder:
        requests, sizes, waits = asyncio.run(_measure(network, Path(folder)))
    scale, cuts = 300 / WINDOW_SECONDS, quantiles(waits, n=100, method="inclusive")

    # The aim is half of the PDS's own limit, to which the PLC directory's requests do not count.
    plc = requests.pop("PLC", 0), sizes.pop("PLC", 0)

    def cost(count, size):
        return f"{count * scale:,.0f} requests, {size * scale / 1e6:.1f} MB"

    yield (
        f"In 5 minutes, with {MATCHES} live matches ({DEEP_MATCHES} of them {DEPTH} posts deep), "
        f"{CHALLENGES} challenges under posts with {REPLIES} replies and {MOVES * scale:.0f} "
        f"moves: to the PDS {cost(requests.total(), sizes.total())} (reach: 1,500 requests); "
        f"to the PLC directory {cost(*plc)}"
    )
    for name, count in requests.most_common():
        yield f"  {name}: {cost(count, sizes[name])}"
    yield (
        f"Mention to reply meanwhile, polling every {POLL_SECONDS} s: "
        f"median {cuts[49]:.2f} s, p95 {cuts[94]:.2f} s (reach: {POLL_SECONDS + 1} s)"
    )
