"""One soak, from an empty store to the evidence."""

import asyncio
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tests.soak.bluesky_players import BlueskyPlayers
from tests.soak.daily_players import DailyPlayers
from tests.soak.discord_players import DiscordPlayers
from tests.soak.gather import gather
from tests.soak.mirrors import open_mirrors
from tests.soak.moderator import Moderator
from tests.soak.pace import CLOCK_SECONDS, NUDGE_SECONDS, Pace
from tests.soak.proxy import open_proxy
from tests.soak.reaper import Reaper
from tests.soak.referee import EVENTS, Referee
from tests.soak.visitors import Visitors
from tests.soak.weather import Weather
from tests.support.process import bluesky_variables, hosting

_FINISH_SECONDS = 180
_ANSWER_SECONDS = 3
_THREADS = 16
# After a lag, the AppView indexes one post at a time while more come.
_CATCH_UP_SECONDS = 180
# The players are far quicker than people, so no budget or flood limit may hold them back.
_AMPLE = 10**6


async def soak(network, folder, port, kills, seed):
    def chance(purpose):
        return random.Random(f"{seed} {purpose}")

    network.http.timeout = _CATCH_UP_SECONDS
    bot, tally = network.bot(), Counter()
    weather, pace = Weather(chance("faults"), tally), Pace(chance("pace"))
    # Many people write to Bluesky at once, each from a thread.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    async with (
        hosting(folder, is_forked=True) as host,
        open_proxy(network.pds, weather, tally) as proxy,
        open_mirrors(pace, chance("beacon"), tally) as mirrors,
    ):
        # The first fork waits for the imports, which must not use up the first day.
        await host.finish("--help")
        discord = host.discord
        discord.rest.answer_seconds = _ANSWER_SECONDS
        weather.settle_over(discord)
        on_discord = DiscordPlayers(discord, pace, chance("discord"), tally, _ANSWER_SECONDS)
        on_bluesky = BlueskyPlayers(bot, proxy, pace, chance("bluesky"), tally)
        referees = [Referee(discord, on_discord, each, pace, chance(each)) for each in EVENTS]
        moderator = Moderator(discord, on_discord.absences, weather, chance("losses"), tally)
        visitors = Visitors(port, discord, proxy, on_bluesky.people, chance("pages"))
        daily = DailyPlayers(discord, on_discord, on_bluesky, proxy, pace, chance("daily"), kills)
        settings = _settings(bot, proxy, port) | mirrors.variables | daily.variables
        reaper = Reaper(host, settings, weather, pace, chance("kills"), tally, daily.closes_at)
        await reaper.start()
        keys = await visitors.house_keys()
        await on_discord.set_up_servers()
        async with asyncio.TaskGroup() as tasks:
            entering = tasks.create_task(daily.play())
            await daily.until_all_have_entered()
            endless = [on_discord.play(), moderator.meddle(), visitors.browse()]
            endless = [tasks.create_task(each) for each in endless]
            ending = [on_bluesky.play(), mirrors.fail()]
            ending += [each.organise() for each in referees]
            ending = [entering, *map(tasks.create_task, ending)]
            weather.is_foul = True
            await reaper.reap(kills)
            weather.is_foul = False
            with suppress(TimeoutError):
                await asyncio.wait_for(on_discord.until_enough_has_happened(), _FINISH_SECONDS)
            pace.is_closing = True
            try:
                async with asyncio.timeout(_FINISH_SECONDS):
                    await _until_quiet(
                        port, lambda: all(each.done() for each in ending) and on_discord.is_idle
                    )
            except TimeoutError:
                left = [each.get_coro().__qualname__ for each in ending if not each.done()]
                reaper.mishaps.append(f"it was not quiet {_FINISH_SECONDS} s after the end: {left}")
            for task in (*endless, *ending):
                task.cancel()
        await reaper.stop()
        mirrors.count_lies()
        return await gather(
            *(host, proxy, reaper, on_discord, on_bluesky, moderator, tally, keys),
            acts=[act for each in referees for act in each.acts],
            closes_at=daily.closes_at,
            entries=daily.entries,
            daily_shown=daily.shown,
            visits=visitors.visits,
        )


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
