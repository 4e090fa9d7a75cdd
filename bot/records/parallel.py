"""Spread a long stream of records over the machine's cores, keeping its order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from bot.records.reading import Item

T = TypeVar("T")

_BATCH_ITEMS = 200
_BATCH_SIZE = 500_000
_BATCHES_ALONE = 2
"""Up to this many are done sooner than a pool would start."""
_MAX_WORKERS = 8
"""One reader cannot feed more."""


def map_batches(work: Callable[[list[Item]], T], items: Iterable[Item]) -> Iterator[T]:
    """Yield the work of each batch of items, reading only a few batches ahead."""
    batches = _batched(items)
    head = list(islice(batches, _BATCHES_ALONE + 1))
    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    if len(head) <= _BATCHES_ALONE or workers == 1:
        yield from map(work, chain(head, batches))
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # The pool's own `map` would read the whole input before it gave the first result.
    pending: deque[Future[T]] = deque()
    with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
        for batch in chain(head, batches):
            pending.append(pool.submit(work, batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


def _batched(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += item.size
        if len(batch) == _BATCH_ITEMS or size >= _BATCH_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    from multiprocessing import parent_process

    def exit_after_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()
