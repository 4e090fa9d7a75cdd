"""The real command line as a child process, with a loopback Discord and a store of its own."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.beacon import NO_BEACON, TEST_KEY
from tests.support.discord_server import PATIENCE, DiscordServer
from tests.support.fork_server import ROOT, Forked
from tests.support.loopback_only import NO_BLUESKY
from tests.support.seeded_dice import SEED_VARIABLE
from tests.support.stepped_clock import PORT_VARIABLE, SKIPPED_VARIABLE, SteppedClock

_MODULE = "tests.support.run_on_loopback"
_BEACON_OFF = {"beacon__on": False, "beacon__urls": NO_BEACON, "beacon__public_key": TEST_KEY}


class _AwaitedFork:
    """A forked child, with the part of asyncio's process that `Process` uses."""

    def __init__(self, child):
        self.pid, self.send_signal = child.pid, child.send_signal
        self._ended = asyncio.create_task(asyncio.to_thread(child.wait))

    @property
    def returncode(self):
        return self._ended.result() if self._ended.done() else None

    async def wait(self):
        return await asyncio.shield(self._ended)


class Process:
    def __init__(self, child, log):
        self._child = child
        self._log = log
        self.pid, self.send_signal = child.pid, child.send_signal

    @property
    def output(self):
        """Standard output and standard error so far, as a host's log would hold them."""
        return self._log.read_text(encoding="utf-8")

    @property
    def is_running(self):
        return self._child.returncode is None

    async def until_logged(self, words):
        async with asyncio.timeout(PATIENCE):
            while words not in self.output:
                assert self.is_running, self.output
                await asyncio.sleep(0.02)

    async def status(self):
        return await asyncio.wait_for(self._child.wait(), PATIENCE)

    async def stop(self, signum=signal.SIGTERM):
        if self.is_running:
            self._child.send_signal(signum)
        return await self.status()


class Host:
    def __init__(self, folder, discord, is_seeded, is_forked):
        self.is_seeded, self.is_forked = is_seeded, is_forked
        self.folder = folder
        self.discord = discord
        self.store = folder / "daisychain.db"
        self.processes = []
        self.clock = None
        """Set where the test moves the time."""
        self.has_own_group = False
        """Set, with no forking, where the test signals all of a command's processes."""

    async def start(self, *args, **settings):
        """Start a command. Settings go in its environment, as in `discord__token="…"`."""
        usual = {"database": self.store, "discord__token": self.discord.token}
        settings = usual | _BEACON_OFF | settings
        env = {key: value for key, value in os.environ.items() if "DAISYCHAIN" not in key.upper()}
        env |= NO_BLUESKY
        env |= {f"DAISYCHAIN_{key.upper()}": str(value) for key, value in settings.items()}
        if self.clock:
            env[PORT_VARIABLE] = str(self.clock.port)
            env[SKIPPED_VARIABLE] = str(self.clock.skipped)
        if self.is_seeded:
            env[SEED_VARIABLE] = str(len(self.processes))
        env |= {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("wb") as file:
            child = await self._launch([self.discord.url, *map(str, args)], env, file)
        self.processes.append(Process(child, log))
        return self.processes[-1]

    async def _launch(self, args, env, log):
        if not self.is_forked:
            return await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                _MODULE,
                *args,
                cwd=self.folder,
                env=env,
                stdout=log,
                stderr=log,
                start_new_session=self.has_own_group,
            )
        with Path(os.devnull).open("rb") as nothing:  # noqa: ASYNC230
            streams, preload = (nothing, log, log), ["tests.support.preloaded_bot"]
            child = Forked(
                _MODULE, args, env=env, cwd=self.folder, streams=streams, preload=preload
            )
        return _AwaitedFork(child)

    async def start_bot(self, **settings):
        bot = await self.start("run", **settings)
        await bot.until_logged("Discord is ready")
        if self.clock:
            await self.clock.attach()
        return bot

    async def finish(self, *args, **settings):
        """Run a command to its end, and return its exit status and output."""
        process = await self.start(*args, **settings)
        return await process.status(), process.output


def bluesky_variables(bot, **more):
    settings = bot.settings(**{"poll_seconds": 0.2} | more)
    return {f"bluesky__{key}": value for key, value in settings.items()} | {
        "allow_private_hosts": True
    }


@asynccontextmanager
async def hosting(folder, *, is_seeded=False, is_forked=False):
    """Tests fix the dice and fork. What measures the bot needs it as it really starts."""
    async with DiscordServer() as discord:
        host = Host(folder, discord, is_seeded, is_forked)
        try:
            yield host
        finally:
            for process in host.processes:
                await process.stop(signal.SIGKILL)


@asynccontextmanager
async def hosting_in_steps(folder):
    async with (
        hosting(folder, is_seeded=True, is_forked=True) as host,
        SteppedClock(host.discord) as clock,
    ):
        host.clock = clock
        yield host
