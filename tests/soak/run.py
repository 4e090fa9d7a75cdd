"""One soak, from an empty store to the evidence."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

import httpx

from tests.soak.bluesky_players import BlueskyPlayers
from tests.soak.discord_players import DiscordPlayers
from tests.soak.gather import gather
from tests.soak.moderator import Moderator
from tests.soak.pace import CLOCK_SECONDS, NUDGE_SECONDS, Pace
from tests.soak.proxy import open_proxy
from tests.soak.reaper import Reaper
from tests.soak.weather import Weather
from tests.support.process import bluesky_variables, hosting

_FINISH_SECONDS = 180
_ANSWER_SECONDS = 3
# The players are far quicker than people, so no budget or flood limit may hold them back.
_AMPLE = 10**6


async def soak(network, folder, port, kills, seed):
    def chance(purpose):
        return random.Random(f"{seed} {purpose}")

    bot, tally = network.bot(), Counter()
    weather, pace = Weather(chance("faults"), tally), Pace(chance("pace"))
    async with hosting(folder) as host, open_proxy(network.pds, weather, tally) as proxy:
        host.discord.rest.answer_seconds = _ANSWER_SECONDS
        weather.settle_over(host.discord)
        reaper = Reaper(host, _settings(bot, proxy, port), weather, pace, chance("kills"), tally)
        on_discord = DiscordPlayers(host.discord, pace, chance("discord"), _ANSWER_SECONDS)
        on_bluesky = BlueskyPlayers(bot, proxy, pace, chance("bluesky"), tally)
        moderator = Moderator(host.discord, on_discord.absences, weather, chance("losses"), tally)
        await reaper.start()
        await on_discord.publish_everything()
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(each.play()) for each in (on_discord, on_bluesky)]
            weather.is_foul = True
            meddling = tasks.create_task(moderator.meddle())
            await reaper.reap(kills)
            weather.is_foul, pace.is_closing = False, True
            # Whatever is left unfinished is for the audit to name.
            with suppress(TimeoutError):
                async with asyncio.timeout(_FINISH_SECONDS):
                    await _until_quiet(port, lambda: on_discord.is_idle and playing[1].done())
            for task in (*playing, meddling):
                task.cancel()
        await reaper.stop()
        return await gather(host, proxy, reaper, on_discord, on_bluesky, moderator, tally)


async def _until_quiet(port, are_players_idle):
    async with httpx.AsyncClient(trust_env=False) as http:
        while True:
            await asyncio.sleep(0.5)
            if are_players_idle():
                health = await http.get(f"http://127.0.0.1:{port}/healthz")
                if health.json()["outbox"]["depth"] == 0 and are_players_idle():
                    return


def _settings(bot, proxy, port):
    clocks = {"nudge_seconds": NUDGE_SECONDS} | {
        f"{name}_seconds": CLOCK_SECONDS
        for name in ("challenge", "forfeit", "solo", "ready", "bracket_move")
    }
    budget = dict.fromkeys(("points_per_hour", "points_per_day", "posts_per_hour"), _AMPLE)
    budget["result_posts_per_hour"] = 3_600
    return (
        bluesky_variables(bot, service=proxy.url, poll_seconds=0.4, **clocks, **budget)
        | {f"discord__{name}": seconds for name, seconds in clocks.items()}
        # A press wins back a whole move, so no bank falls below the allowance that is audited.
        | {"discord__increment_seconds": CLOCK_SECONDS}
        | {"discord__presses_per_minute": _AMPLE, "discord__matches_per_hour": _AMPLE}
        | {"log__format": "json", "web__host": "127.0.0.1", "web__port": port}
    )
