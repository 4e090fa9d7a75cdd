"""A bounded view of a stream's text, which knows where in the stream it is."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO

_CHUNK = 65_536
_MARGIN = 4096
"""A pattern can count on this much text after the cursor, unless the stream ends sooner."""


def text_chunks(stream: IO[bytes]) -> Iterator[str]:
    """Decode a stream as `json.loads` decodes bytes, but a piece at a time."""
    chunk = stream.read(_CHUNK)
    characters = codecs.getincrementaldecoder(json.detect_encoding(chunk))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    while chunk:
        yield decoder.decode(chunk)
        chunk = stream.read(_CHUNK)
    yield decoder.decode(b"", final=True)


class Window:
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
