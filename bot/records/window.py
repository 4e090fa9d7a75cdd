"""A bounded view of a stream's text, which knows where in the stream it is."""

import codecs
import io
import json
import re
from typing import IO

_CHUNK = 65_536
_MARGIN = 4096
"""A pattern can count on this much text after the cursor, unless the stream ends sooner."""


class Window:
    def __init__(self, stream: IO[bytes]) -> None:
        head = stream.read(_CHUNK)
        self._stream = stream
        decoder = codecs.getincrementaldecoder(json.detect_encoding(head))("replace")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self._has_ended = not head
        self.text = self._decoder.decode(head)
        self.cursor = 0
        self._line = 1
        self._counted_to = 0
        self._dropped_columns = 0

    def look_ahead(self, length: int = _MARGIN) -> None:
        """Forget what is behind the cursor, and hold at least `length` characters after it."""
        self._dropped_columns = self.column() - 1
        self.line()
        self.text = self.text[self.cursor :]
        self.cursor = self._counted_to = 0
        while len(self.text) < length and not self._has_ended:
            chunk = self._stream.read(_CHUNK)
            self._has_ended = not chunk
            self.text += self._decoder.decode(chunk, final=self._has_ended)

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
        """Move to the end of the pattern's next match, however far on, or else of the stream."""
        while not (found := pattern.search(self.text, self.cursor)) and not self._has_ended:
            self.cursor = max(self.cursor, len(self.text) - _MARGIN)
            self.look_ahead(_CHUNK)
        self.cursor = found.end() if found else len(self.text)

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted_to, self.cursor)
        self._counted_to = self.cursor
        return self._line

    def column(self) -> int:
        newline = self.text.rfind("\n", 0, self.cursor)
        return self.cursor - newline + (self._dropped_columns if newline < 0 else 0)
