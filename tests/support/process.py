"""The real command line as a child process, with a loopback Discord and a store of its own."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.discord_server import PATIENCE, DiscordServer
from tests.support.stepped_clock import PORT_VARIABLE, SteppedClock

_ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, child, log):
        self._child = child
        self._log = log
        self.pid = child.pid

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
    def __init__(self, folder, discord):
        self.folder = folder
        self.discord = discord
        self.store = folder / "daisychain.db"
        self.processes = []
        self.clock = None
        """Set where the test moves the time."""

    async def start(self, *args, **settings):
        """Start a command. Settings go in its environment, as in `discord__token="…"`."""
        settings = {"database": self.store, "discord__token": self.discord.token} | settings
        env = {key: value for key, value in os.environ.items() if "DAISYCHAIN" not in key.upper()}
        env |= {f"DAISYCHAIN_{key.upper()}": str(value) for key, value in settings.items()}
        if self.clock:
            env[PORT_VARIABLE] = str(self.clock.port)
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("wb") as file:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.support.run_on_loopback", self.discord.url, *args),
                cwd=self.folder,
                env=env | {"PYTHONPATH": str(_ROOT), "PYTHONUTF8": "1"},
                stdout=file,
                stderr=file,
            )
        self.processes.append(Process(child, log))
        return self.processes[-1]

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
async def hosting(folder):
    async with DiscordServer() as discord:
        host = Host(folder, discord)
        try:
            yield host
        finally:
            for process in host.processes:
                await process.stop(signal.SIGKILL)


@asynccontextmanager
async def hosting_in_steps(folder):
    async with hosting(folder) as host, SteppedClock(host.discord) as clock:
        host.clock = clock
        yield host
