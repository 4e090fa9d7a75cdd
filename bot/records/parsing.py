"""Find the records in a text, one at a time.

Arrays and `listRecords` pages are stepped into, not parsed whole, so the limits apply to each
record and one broken record spoils no other.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.records.limits import MAX_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE
from bot.records.window import Window

# Files that were joined end to end have a byte-order mark at each seam.
_BETWEEN_ITEMS = re.compile(r"[\s,\ufeff]*")
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_SCALAR_FIELD = rf'(?!"\$type"){_STRING}\s*:\s*(?:{_STRING}|[\w.+-]++)'
_ARRAY_START = re.compile(rf'\[|\{{\s*(?:{_SCALAR_FIELD}\s*,\s*)*+"records"\s*:\s*\[')
_ARRAY_END = re.compile(rf"\](?:\s*(?:,\s*{_SCALAR_FIELD}\s*)*+\}})?")
_MAX_OPEN_ARRAYS = 2
"""An array of pages is the deepest that records are wrapped."""
_END_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")
_FIRST_KEY = re.compile(r'\{\s*"(\w{1,40})"')
_MAX_INDENT = 16
"""An item that starts further in shares its line with others."""
_NOT_JSON = "this is not JSON"
_CUT_SHORT = "broken JSON: it is cut short"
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
                window.seek(_next_item(window))
                # The array's own closing bracket may have been skipped too.
                open_arrays, has_skipped = 0, True
    if open_arrays:
        yield Item(window.line(), problem="broken JSON: the array is cut short")


def _read_item(window: Window, open_arrays: int) -> Item:
    value, end = _decode(window)
    text = window.text[window.cursor : end]
    if not (isinstance(value, dict) or open_arrays or _END_OF_LINE.match(window.text, end)):
        raise _UnreadableError(_NOT_JSON)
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
        raise _UnreadableError(_diagnose(window, error)) from None
    except ValueError:
        raise _UnreadableError("a number in it is too long to read") from None
    except RecursionError:
        raise _UnreadableError(TOO_DEEP) from None


def _diagnose(window: Window, error: json.JSONDecodeError) -> str:
    text = window.text
    if text[0] not in "{[":
        return _NOT_JSON
    # This one error points at where the string began, not at where parsing stopped.
    stopped_at = len(text) if error.msg.startswith("Unterminated") else error.pos
    if stopped_at > MAX_BYTES:
        return TOO_LARGE
    following = _next_item(window).search(text, 1)
    if not text[stopped_at : following.end() - 1 if following else None].strip():
        return _CUT_SHORT
    line = window.line() + error.lineno - 1
    column = error.colno + (window.column() - 1 if error.lineno == 1 else 0)
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return f"broken JSON: {cause} at line {line}, column {column}"


def _next_item(window: Window) -> re.Pattern[str]:
    """Return a pattern that ends on the first character of the item after this broken one.

    A broken item's brackets can't be trusted, so this goes by layout and by how records open.
    """
    # A run of lines that are not JSON at all is one fault, not one a line.
    opener = r'[^\s\]},"]' if window.text[window.cursor] in "{[" else r"[{\[]"
    indent = window.column() - 1
    not_a_field = r"\{(?<!:\{)(?<!: \{)"
    signs = [
        rf"\n[ \t]{{0,{indent if indent <= _MAX_INDENT else 0}}}{opener}",
        rf'{not_a_field}(?=\s*"(?:\$type|uri|cid|value|records)")',
    ]
    if first_key := _FIRST_KEY.match(window.text, window.cursor):
        signs.append(rf'{not_a_field}(?<!\[\{{)(?=\s*"{first_key[1]}")')
    return re.compile("|".join(signs))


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
