"""Read a stream's records one at a time, in memory that does not grow with the stream.

Arrays and `listRecords` pages are stepped into, not parsed whole, so the limits apply to each
record. After a broken record, reading resumes on a later line.
"""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, NamedTuple, TypeAlias

from bot.records.verdict import MAX_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE
from bot.text.plain import record_checks as words

_CHUNK = 65_536
_MARGIN = 4096
"""A pattern can count on this much text after the cursor, unless the stream ends sooner."""


def text_chunks(stream: IO[bytes]) -> Iterator[str]:
    """Decode a stream as `json.loads` decodes bytes, but a piece at a time."""
    head = stream.read(_CHUNK)
    chunks = chain([head], iter(lambda: stream.read(_CHUNK), b""))
    text = codecs.iterdecode(chunks, json.detect_encoding(head), "replace")
    return map(io.IncrementalNewlineDecoder(None, translate=True).decode, text)


class Window:
    """A bounded view of a stream's text, which knows where in the stream it is."""

    def __init__(self, chunks: Iterable[str], first_line: int = 1) -> None:
        self.text = ""
        self.cursor = 0
        self._chunks = iter(chunks)
        self._has_ended = False
        self._line = first_line
        self._counted_to = 0
        self._dropped_columns = 0

    def look_ahead(self, length: int = _MARGIN) -> None:
        """Forget what is behind the cursor, and hold at least `length` characters after it."""
        self._dropped_columns = self.column() - 1
        self.line()
        self.text = self.text[self.cursor :]
        self.cursor = self._counted_to = 0
        while len(self.text) < length and not self._has_ended:
            chunk = next(self._chunks, None)
            self._has_ended = chunk is None
            self.text += chunk or ""

    def take(self, pattern: re.Pattern[str]) -> bool:
        """Step over the pattern, if it is at the cursor."""
        if found := pattern.match(self.text, self.cursor):
            self.cursor = found.end()
        return found is not None

    def skip(self, run: re.Pattern[str]) -> str:
        """Step over a run of any length, and return the next character, or "" at the end."""
        self.take(run)
        while len(self.text) - self.cursor < _MARGIN and not self._has_ended:
            self.look_ahead()
            self.take(run)
        return self.text[self.cursor : self.cursor + 1]

    def seek(self, pattern: re.Pattern[str]) -> None:
        """Move on to the last character of the pattern's next match, or else to the very end."""
        start = self.cursor + 1
        while not (found := pattern.search(self.text, start)) and not self._has_ended:
            # Keep some text that was searched, for a match that straddles two chunks.
            start = max(start, len(self.text) - _MARGIN)
            self.cursor = max(self.cursor, start - _MARGIN)
            start -= self.cursor
            self.look_ahead(len(self.text) - self.cursor + _CHUNK)
        self.cursor = found.end() - 1 if found else len(self.text)

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted_to, self.cursor)
        self._counted_to = self.cursor
        return self._line

    def column(self) -> int:
        newline = self.text.rfind("\n", 0, self.cursor)
        return self.cursor - newline + (self._dropped_columns if newline < 0 else 0)


# Files that were joined end to end have a byte-order mark at each seam.
_BETWEEN_ITEMS = re.compile(r"[\s,\ufeff]*")
# Atomic groups, since a possessive group matches wrongly before Python 3.11.5, as on Debian 12.
_STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
_SCALAR_FIELD = rf'(?!"\$type"){_STRING}\s*:\s*(?:{_STRING}|[\w.+-]++)'
_ARRAY_START = re.compile(rf'\[|\{{\s*(?>(?:{_SCALAR_FIELD}\s*,\s*)*)"records"\s*:\s*\[')
_ARRAY_END = re.compile(rf"\](?:\s*(?>(?:,\s*{_SCALAR_FIELD}\s*)*)\}})?")
_MAX_OPEN_ARRAYS = 2
"""An array of pages is the deepest that records are wrapped."""
_END_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")
_STRING_OR_BRACKET = re.compile(rf"{_STRING}?|([\[{{])|([\]}}])")
_USUAL_DEPTH = 8
_MAX_INDENT = 16
"""An item that starts further in shares its line with others."""
_DECODER = json.JSONDecoder()


class Item(NamedTuple):
    """One place in the text where a record should be."""

    line: int
    value: object = None
    size: int = 0
    problem: str | None = None
    """Why there is no value."""


class _UnreadableError(Exception):
    """The text at the cursor is no JSON value, or is too much to parse."""

    def __init__(self, problem: str, length: int = 0) -> None:
        super().__init__(problem)
        self.length = length
        """How much text after the cursor is not worth trying again."""


def parse_items(window: Window) -> Iterator[Item]:
    open_arrays = 0
    has_skipped = False
    while first := window.skip(_BETWEEN_ITEMS):
        if first == "]" and (open_arrays or has_skipped):
            window.take(_ARRAY_END)
            open_arrays = max(open_arrays - 1, 0)
        elif open_arrays < _MAX_OPEN_ARRAYS and window.take(_ARRAY_START):
            open_arrays += 1
        else:
            try:
                yield _read_item(window, open_arrays)
            except _UnreadableError as unreadable:
                yield Item(window.line(), problem=str(unreadable))
                next_line = _next_item(window)
                window.cursor += unreadable.length
                window.seek(next_line)
                # The array's own closing bracket may have been skipped too.
                open_arrays, has_skipped = 0, True
    if open_arrays:
        yield Item(window.line(), problem=words.ARRAY_CUT_SHORT)


def _read_item(window: Window, open_arrays: int) -> Item:
    value, end = _decode(window)
    text = window.text[window.cursor : end]
    if not (isinstance(value, dict) or open_arrays or _END_OF_LINE.match(window.text, end)):
        raise _UnreadableError(words.NOT_JSON)
    line = window.line()
    window.cursor = end
    if len(text.encode()) > MAX_BYTES:
        return Item(line, problem=TOO_LARGE)
    if isinstance(value, dict) and "$type" not in value:
        value = value.get("value", value)
    # An array is no record, so the arrays around it count towards its depth.
    room = MAX_DEPTH - open_arrays if isinstance(value, list) else MAX_DEPTH
    if text.count("{") + text.count("[") > room and _depth(value) > room:
        return Item(line, problem=TOO_DEEP)
    return Item(line, value, len(text))


def _decode(window: Window) -> tuple[object, int]:
    try:
        return _DECODER.raw_decode(window.text, window.cursor)
    except (ValueError, RecursionError):
        # Most likely it only runs past the text at hand.
        window.look_ahead(MAX_BYTES + 10)
    try:
        return _DECODER.raw_decode(window.text)
    except json.JSONDecodeError as error:
        unclosed = _unclosed_brackets(window.text, error.pos)
        # A line that opens one of them would fail at the same place, after as much work.
        length = unclosed[-1] if len(unclosed) > _USUAL_DEPTH else 0
        raise _UnreadableError(_diagnose(window, error), length) from None
    except ValueError:
        raise _UnreadableError(words.NUMBER_TOO_LONG) from None
    except RecursionError:
        _unclosed_brackets(window.text, len(window.text))
        raise _UnreadableError(TOO_DEEP) from None


def _unclosed_brackets(text: str, end: int) -> list[int]:
    """Return where a broken item's open brackets are, or refuse it as too deep."""
    unclosed: list[int] = []
    for token in _STRING_OR_BRACKET.finditer(text, 0, end):
        if token[1]:
            unclosed.append(token.start())
            if len(unclosed) > MAX_DEPTH:
                raise _UnreadableError(TOO_DEEP, token.start())
        elif token[2]:
            del unclosed[-1:]
    return unclosed


def _diagnose(window: Window, error: json.JSONDecodeError) -> str:
    text = window.text
    if text[0] not in "{[":
        return words.NOT_JSON
    # This one error points at where the string began, not at where parsing stopped.
    stopped_at = len(text) if error.msg.startswith("Unterminated") else error.pos
    if stopped_at > MAX_BYTES:
        return TOO_LARGE
    following = _next_item(window).search(text, 1)
    if not text[stopped_at : following.end() - 1 if following else None].strip():
        return words.CUT_SHORT
    line = window.line() + error.lineno - 1
    column = error.colno + (window.column() - 1 if error.lineno == 1 else 0)
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return words.BROKEN_JSON.format(cause=cause, line=line, column=column)


def _next_item(window: Window) -> re.Pattern[str]:
    """Return a pattern that ends on the first character of the item after this broken one.

    Its brackets can't be trusted, so that is the next line which is indented no further.
    """
    # A run of lines that are not JSON at all is one fault, not one a line.
    opener = r'[^\s\]},"]' if window.text[window.cursor] in "{[" else r"[{\[]"
    indent = window.column() - 1
    return re.compile(rf"\n[ \t]{{0,{indent if indent <= _MAX_INDENT else 0}}}{opener}")


def _depth(value: object) -> int:
    depth = 0
    level = [value]
    while containers := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [
            child
            for container in containers
            for child in (container.values() if isinstance(container, dict) else container)
        ]
    return depth


Batch: TypeAlias = Iterable[Item]
"""It can be pickled, and so checked in another process."""

_BATCH_CHARACTERS = 130_000
_BATCH_ITEMS = 500
# No JSON value holds these three characters in a row, so they lie between two.
_SEAM = "}\n{"
# How a result's card starts, as a PNG or after a phone has saved it as a JPEG or a WebP.
_PICTURE = re.compile(r"\ufffdPNG|\ufffd{3,4}\x00|RIFF.{1,4}WEBP", re.DOTALL)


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
    if _PICTURE.match(window.text):
        yield [Item(1, problem=words.A_PICTURE)]
        return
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
