"""A process pool for slow work. Threads would hold the interpreter and stall the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

_Args = TypeVarTuple("_Args")
_Returned = TypeVar("_Returned")
_MOST_WORKERS = 2
# A terminal sends these to every process of ours, and only the parent is to act on them.
# By name, since `verify` imports this, and Windows has no SIGHUP.
_TERMINAL_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP")]


class ThreadWorkers:
    """For a table where nobody else is kept waiting."""

    async def run(self, job: Callable[[*_Args], _Returned], *args: *_Args) -> _Returned:
        return await asyncio.to_thread(job, *args)


class ProcessWorkers:
    def __init__(self) -> None:
        self._pool = _new_pool()
        self._is_closed = False

    async def run(self, job: Callable[[*_Args], _Returned], *args: *_Args) -> _Returned:
        try:
            return await self._try(job, *args)
        except BrokenProcessPool:
            # A worker was killed, perhaps for memory. Only once more: this job may be the cause.
            return await self._try(job, *args)

    async def _try(self, job: Callable[[*_Args], _Returned], *args: *_Args) -> _Returned:
        pool = self._pool
        try:
            with _terminal_signals_held():
                result = asyncio.get_running_loop().run_in_executor(pool, job, *args)
            return await result
        except BrokenProcessPool:
            if self._pool is pool and not self._is_closed:
                self._pool = _new_pool()
            raise

    def close(self) -> None:
        self._is_closed = True
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _terminal_signals_held() -> Iterator[None]:
    """A process that starts meanwhile inherits this, so neither can break into its imports."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _TERMINAL_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _new_pool() -> ProcessPoolExecutor:
    # A fork would copy the store's locks and every live secret.
    context = multiprocessing.get_context("spawn")
    # The first pool starts Python's resource tracker, which a hang-up would kill.
    with _terminal_signals_held():
        return ProcessPoolExecutor(_MOST_WORKERS, context, initializer=_start_worker)


def _start_worker() -> None:
    # On a small machine, a click must not wait for a picture.
    os.nice(10)
    follow_parent()


def follow_parent() -> None:
    """In a pool's process: leave the terminal's signals to the parent, and end when it does."""

    def exit_after_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for signum in _TERMINAL_SIGNALS:
        signal.signal(signum, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()
