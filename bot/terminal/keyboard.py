"""Typed lines."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from bot.parsing.commands import MAX_LENGTH
from bot.parsing.patterns import tidy


def is_farewell(line: str) -> bool:
    return tidy(line[:MAX_LENGTH]).casefold() in ("quit", "exit", "bye")


async def without_blocking(lines: Iterable[str]) -> AsyncIterator[str]:
    """Read on a daemon thread: an executor's would keep the program waiting for one more line."""
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[str | None] = asyncio.Queue()
    wanted = threading.Semaphore(0)

    def read() -> None:
        source = iter(lines)
        while wanted.acquire():
            line = next(source, None)
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(queue.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        if (line := await queue.get()) is None:
            return
        yield line
