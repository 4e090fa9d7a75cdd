"""Spread a long stream of records over the machine's cores, keeping its order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TypeVar

Batch = TypeVar("Batch")
T = TypeVar("T")

_BATCHES_ALONE = 3
"""Most inputs are done sooner than a pool would start."""
_MAX_WORKERS = 8


def map_batches(work: Callable[[Batch], T], batches: Iterator[Batch]) -> Iterator[T]:
    """Yield the work of each batch, reading only a few batches ahead."""
    yield from map(work, islice(batches, _BATCHES_ALONE))
    if (following := next(batches, None)) is None:
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    # The pool's own `map` would read the whole input before it gave the first result.
    pending: deque[Future[T]] = deque()
    with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
        for batch in chain([following], batches):
            pending.append(pool.submit(work, batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    from multiprocessing import parent_process

    def exit_after_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()
