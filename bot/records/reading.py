"""Read a stream's records in batches, in memory that does not grow with the stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, TypeAlias

from bot.records.limits import TOO_LARGE
from bot.records.parsing import Item, parse_items
from bot.records.window import Window, text_chunks

Batch: TypeAlias = Iterable[Item]
"""It can be pickled, and so checked in another process."""

_BATCH_CHARACTERS = 130_000
_BATCH_ITEMS = 500
# No JSON value holds these three characters in a row, so they lie between two.
_SEAM = "}\n{"


@dataclass(frozen=True, slots=True)
class _Unparsed:
    """Whole records, left as text for whichever process checks them to parse."""

    text: str
    first_line: int

    def __iter__(self) -> Iterator[Item]:
        return parse_items(Window([self.text], self.first_line))


def read_items(stream: IO[bytes]) -> Iterator[Item]:
    return chain.from_iterable(read_batches(stream))


def read_batches(stream: IO[bytes]) -> Iterator[Batch]:
    window = Window(text_chunks(stream))
    window.look_ahead(_BATCH_CHARACTERS)
    while len(window.text) >= _BATCH_CHARACTERS and (seam := window.text.rfind(_SEAM)) >= 0:
        end = seam + _SEAM.index("{")
        yield _Unparsed(window.text[:end], window.line())
        window.cursor = end
        window.look_ahead(_BATCH_CHARACTERS)
    # Where there is no seam, as in one long array, only parsing finds where a record ends.
    yield from _batched(parse_items(window))


def _batched(items: Iterable[Item]) -> Iterator[Batch]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += item.size
        # A refusal goes out at once, since skipping what was refused can take a while.
        if item.problem == TOO_LARGE or len(batch) == _BATCH_ITEMS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
