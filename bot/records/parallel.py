"""Spread a long stream of records over the machine's cores, keeping its order."""

import os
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

    from bot.workers import follow_parent

    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    # The pool's own `map` would read the whole input before it gave the first result.
    pending: deque[Future[T]] = deque()
    with ProcessPoolExecutor(workers, initializer=follow_parent) as pool:
        for batch in chain([following], batches):
            pending.append(pool.submit(work, batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()
