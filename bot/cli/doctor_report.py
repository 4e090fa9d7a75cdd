"""How `doctor` prints its findings, and sees a trial through to its clean-up."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import suppress

import click

from bot.errors import UnusableError
from bot.model.findings import Finding, Health
from bot.model.trial import Trial
from bot.text.doctor import STOPPING

_COLOURS = {Health.FINE: "green", Health.WARNING: "yellow", Health.FAULT: "red"}
_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class StoppedError(Exception):
    def __init__(self, signum: int) -> None:
        self.status = 128 + signum


class DoctorReport:
    def __init__(self) -> None:
        self.status = 0

    def show(self, finding: Finding) -> None:
        self.status = max(self.status, int(finding.health is Health.FAULT))
        mark = click.style(finding.health, fg=_COLOURS[finding.health])
        # A closed pipe or terminal must not stop a clean-up.
        with suppress(OSError):
            click.echo(f"{mark} {finding.words}")

    async def show_all(self, findings: AsyncIterator[Finding]) -> None:
        try:
            async for finding in findings:
                self.show(finding)
        except UnusableError as error:
            self.show(Finding(Health.FAULT, str(error)))
            self.status = 2

    async def run(self, trial: Trial) -> None:
        """A first signal ends the play, and only a second ends the clean-up."""
        loop = asyncio.get_running_loop()
        received: list[int] = []
        playing = asyncio.create_task(self.show_all(trial.play()))

        async def tidy() -> None:
            await asyncio.wait([playing])
            await self.show_all(trial.tidy())

        tidying = asyncio.create_task(tidy())

        def stop(signum: int) -> None:
            playing.cancel()
            # A terminal that closes may say so twice.
            if received and signum != signal.SIGHUP:
                tidying.cancel()
            elif not received:
                self.show(Finding(Health.WARNING, STOPPING))
            received.append(signum)

        for signum in _SIGNALS:
            loop.add_signal_handler(signum, stop, signum)
        await asyncio.wait([playing, tidying])
        for finding in trial.leftovers():
            self.show(finding)
        for signum in _SIGNALS:
            loop.remove_signal_handler(signum)
        for task in (playing, tidying):
            if not task.cancelled():
                task.result()
        if received:
            raise StoppedError(received[0])
