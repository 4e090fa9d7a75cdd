"""What the targets share."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from functools import wraps
from pathlib import Path

from pydantic import TypeAdapter

_TABLES = Path(__file__).parents[1] / "parsing"
_ADAPTERS = {}
# libFuzzer ends the process itself, so these last as long as it does.
run = asyncio.new_event_loop().run_until_complete
_life = AsyncExitStack()
FOLDER = Path(_life.enter_context(tempfile.TemporaryDirectory(prefix="daisychain-fuzz-")))


def of_text(read):
    return wraps(read)(lambda data: read(data.decode(errors="ignore")))


def rows(name):
    """Return the cases of one of the parsers' own tests."""
    lines = (_TABLES / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("# ")]


def keep_open(context):
    return run(_life.enter_async_context(context))


def assert_storable(value):
    kind = type(value)
    adapter = _ADAPTERS.get(kind) or _ADAPTERS.setdefault(kind, TypeAdapter(kind))
    assert adapter.validate_json(adapter.dump_json(value)) == value
