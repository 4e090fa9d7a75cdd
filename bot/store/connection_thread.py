"""The thread on which a connection does whatever may wait.

An executor would wrap each job in two more futures, which costs a click a twentieth of its CPU.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class ConnectionThread:
    """Runs jobs in order, even those whose callers have been cancelled, as a rollback must."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], object], asyncio.Future[Any]] | None]
        self._jobs = SimpleQueue()
        self._unfinished = 0
        self._is_stopped = False
        threading.Thread(target=self._work, name="sqlite", daemon=True).start()

    @property
    def is_idle(self) -> bool:
        return not self._unfinished

    def run(self, job: Callable[[], _Result]) -> asyncio.Future[_Result]:
        if self._is_stopped:
            raise RuntimeError("the store is closed")
        done: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._unfinished += 1
        self._jobs.put((job, done))
        return done

    def stop(self) -> None:
        self._is_stopped = True
        self._jobs.put(None)

    def _work(self) -> None:
        for job, done in iter(self._jobs.get, None):
            result, error = None, None
            try:
                result = job()
            except Exception as raised:
                error = raised
            with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                done.get_loop().call_soon_threadsafe(self._finish, done, result, error)

    def _finish(self, done: asyncio.Future[Any], result: object, error: Exception | None) -> None:
        self._unfinished -= 1
        if done.cancelled():
            return
        if error:
            done.set_exception(error)
        else:
            done.set_result(result)
