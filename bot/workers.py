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
            with _ctrl_c_held():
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
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C cannot break into its imports."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _new_pool() -> ProcessPoolExecutor:
    # A fork would copy the store's locks and every live secret.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(_MOST_WORKERS, context, initializer=_start_worker)


def _start_worker() -> None:
    # On a small machine, a click must not wait for a picture.
    os.nice(10)
    follow_parent()


def follow_parent() -> None:
    """In a pool's process: leave Ctrl-C to the parent, and end with it even if it is killed."""

    def exit_after_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()
