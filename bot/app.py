"""Builds and starts the whole bot. Each platform's SDK is loaded only if it is used."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import cache
from itertools import count
from typing import Any

from bot.beacon import BeaconClient
from bot.config import Settings, variable_name
from bot.errors import UnusableError
from bot.games.brackets import matching
from bot.games.strategy import SOLVER
from bot.house import House
from bot.logs import get_logger
from bot.model.outbox import backoff
from bot.model.ports import Workers
from bot.store import DamagedStoreError, claim_store, copies_before_migrations, open_store
from bot.text.command_line import COPY_BEFORE_UPGRADE, NEW_STORE, NO_CREDENTIALS, PORT_BARS_SIGN_IN
from bot.ticker import running_house
from bot.workers import ProcessWorkers

_log = get_logger(__name__)

_LONGEST_LOGIN_WAIT_SECONDS = 300
_SHARE_A_SYNC_WITHIN = 0.05


@asynccontextmanager
async def open_house(settings: Settings) -> AsyncIterator[House]:
    """Open the store and keep the house's clocks running. Damage to the store ends it all."""
    owner = asyncio.current_task()
    assert owner is not None
    damage: list[DamagedStoreError] = []

    def stop(error: DamagedStoreError) -> None:
        # Everything under way is about to fail too, and would bury the one line that says why.
        logging.disable()
        _cancel_once(owner)
        damage.append(error)

    try:
        async with (
            open_store(settings.database, on_damage=stop) as store,
            running_house(store, settings) as house,
        ):
            yield house
    finally:
        if damage:
            raise damage[0] from None


def require_credentials(settings: Settings) -> None:
    if settings.discord.token is None and not settings.bluesky.is_on:
        raise UnusableError(NO_CREDENTIALS.format(variable=variable_name("discord.token")))


async def serve(settings: Settings) -> None:
    """Run every platform that has credentials, until a signal stops it."""
    require_credentials(settings)
    serving = asyncio.create_task(_serve(settings))
    # Under `nohup` a hang-up is meant to be ignored.
    hang_up = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
    for signum in (signal.SIGTERM, signal.SIGINT, *hang_up):
        asyncio.get_running_loop().add_signal_handler(signum, _cancel_once, serving)
    with suppress(asyncio.CancelledError):
        await serving
    _log.info("Stopped")


def _cancel_once(task: asyncio.Task[Any]) -> None:
    if not task.cancelling():
        task.cancel()


async def _serve(settings: Settings) -> None:
    with claim_store(settings.database), closing(ProcessWorkers()) as workers:
        async with open_house(settings) as house, AsyncExitStack() as stack:
            if settings.beacon.on:
                beacon = BeaconClient(settings.beacon, house.clock)
                house.beacon = await stack.enter_async_context(beacon)
                stack.callback(setattr, house, "beacon", None)
                beacon.refresh()
            if settings.web.port is not None:
                from bot.web.server import open_web

                await stack.enter_async_context(open_web(house, is_site_apart=True))
            # Now, while nobody is waiting, and not during someone's first move.
            SOLVER.solve()
            matching.cheapest({})
            house.workers = workers
            house.store.patience = _SHARE_A_SYNC_WITHIN
            # The store's thread would otherwise wait 5 ms for the interpreter, again and again.
            sys.setswitchinterval(0.0005)
            # At Python's 700, most collections look at clicks that are still being answered.
            gc.set_threshold(10_000)

            [key, *_] = await house.views.keys.public()
            # A start that failed may have made the file, so its being there shows nothing.
            is_new = await house.views.matches.is_empty()

            # Not before a login has been tried: refused credentials get their one line alone.
            @cache
            def under_way() -> None:
                # Each full collection would stall the loop to walk through the SDKs' classes.
                gc.freeze()
                _log.info("The store is open", path=str(settings.database), public_key=key)
                if is_new:
                    _log.info(NEW_STORE.format(path=settings.database))
                for copy in copies_before_migrations(settings.database):
                    _log.warning(COPY_BEFORE_UPGRADE.format(copy=copy))
                if settings.web.has_port_that_bars_sign_in:
                    _log.warning(PORT_BARS_SIGN_IN)

            platforms = []
            if settings.discord.token:
                platforms.append(_run_discord(house, workers, under_way))
            if settings.bluesky.is_on:
                platforms.append(_run_bluesky(house, workers, under_way))
            await _until_one_ends(platforms)


async def _until_one_ends(platforms: list[Coroutine[Any, Any, None]]) -> None:
    tasks = [asyncio.create_task(platform) for platform in platforms]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _run_discord(house: House, workers: Workers, under_way: Callable[[], None]) -> None:
    from bot.web.single_file import single_file
    from cogs.client import DiscordAdapter
    from cogs.login import DiscordDownError, log_in, stay_connected

    assert house.settings.discord.token is not None
    for failures in count():
        try:
            async with DiscordAdapter(house, workers, single_file) as adapter:
                await log_in(adapter, house.settings.discord.token.get_secret_value())
                under_way()
                await stay_connected(adapter)
            return
        except DiscordDownError as error:
            # Exiting would have the host restart us, in a loop that spends logins.
            under_way()
            seconds = max(backoff(failures, _LONGEST_LOGIN_WAIT_SECONDS), error.retry_after)
            _log.warning(str(error), retry_in_seconds=seconds)
            await asyncio.sleep(seconds)


async def _run_bluesky(house: House, workers: Workers, under_way: Callable[[], None]) -> None:
    from bot.bluesky.adapter import BlueskyAdapter

    adapter = BlueskyAdapter(house, workers)
    try:
        await adapter.run(under_way)
    except UnusableError as error:
        if house.settings.discord.token is None:
            raise
        _log.error(f"{error} Discord goes on, and its results wait to be published.")
    finally:
        await adapter.close()
    await asyncio.Future()
