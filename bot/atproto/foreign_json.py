"""JSON that holds strangers' records, read so that one record cannot fail the page it is on."""

import asyncio
import json
import re
from typing import Any

from pydantic_core import from_json

# Well inside Python's recursion limit, for whatever walks the value next.
DEEPEST = 400
_MOST_DIGITS = 100
# A link to nothing: a record that holds one has no CID, so it cannot pass for the original.
_CUT = '{"$link": ""}'
_TOKEN = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"?|(?P<open>[\[{])|(?P<close>[\]}])', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


async def read_object(content: bytes) -> dict[str, Any] | None:
    """Return None unless `content` is a JSON object.

    A value that is too deep or too long is cut out, and what is not Unicode becomes U+FFFD.
    """
    try:
        value = from_json(content)
    except ValueError:
        value = await asyncio.to_thread(_read_leniently, content)
    return value if isinstance(value, dict) else None


def _read_leniently(content: bytes) -> Any:
    try:
        text = _cut_to_depth(content.decode("utf-8-sig", "replace"))
        value = json.loads(text, parse_int=_integer)
    except ValueError:
        return None
    return json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


def _integer(digits: str) -> Any:
    return int(digits) if len(digits) <= _MOST_DIGITS else json.loads(_CUT)


def _cut_to_depth(text: str) -> str:
    kept, start, depth = [], 0, 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "open":
            depth += 1
            if depth == DEEPEST + 1:
                kept += [text[start : token.start()], _CUT]
                start = len(text)
        elif token.lastgroup == "close":
            depth -= 1
            if depth == DEEPEST:
                start = token.end()
    return "".join(kept) + text[start:]
