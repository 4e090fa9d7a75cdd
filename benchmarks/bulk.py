"""Peak memory of `verify` and `export`, with many records and with a tenth as many."""

import asyncio
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from bot.store import open_store
from tests.support.records import played_record

FEW, MANY = 20_000, 200_000
_MATCHES = 500

# A process inherits its parent's peak, so the command is started from one that is still small.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _texts(records, count):
    """Matches come round again, which saves playing them all, but each time with a new handle."""
    for number, record in enumerate(islice(cycle(records), count)):
        text = json.dumps(record, separators=(",", ":"))
        yield text.replace("alice.test", f"alice{number}.test")


async def _create(path):
    async with open_store(path):
        pass


def _fill(path, texts):
    """Fill the one table that `export` reads."""
    asyncio.run(_create(path))
    with closing(sqlite3.connect(path)) as store, store:
        store.executemany("INSERT INTO records (match_id, record) VALUES (?, ?)", enumerate(texts))


def _peak(arguments, lines):
    """Return the megabytes of the command's largest process, having seen it print every line."""
    command = [sys.executable, "-c", _METER, sys.executable, "-m", "bot", *arguments]
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, check=True)
        output.seek(0)
        assert sum(1 for _ in output) == lines
    return int(done.stderr) * _RSS_UNIT / 1e6


def _verify(folder, records, count):
    # Without their pledges, which would take minutes to check and hold no memory.
    web = [{key: each[key] for key in each if key != "daisychain"} for each in records]
    path = folder / f"{count}.jsonl"
    with path.open("w") as file:
        file.writelines(f"{text}\n" for text in _texts(web, count))
    return _peak(["verify", "--json", path], count)


def _export(folder, records, count):
    path = folder / f"{count}.db"
    _fill(path, _texts(records, count))
    return _peak(["export", "--db", path], count)


def run():
    records = [played_record(seed, target=25) for seed in range(_MATCHES)]
    for name, measure in (("verify", _verify), ("export", _export)):
        with tempfile.TemporaryDirectory() as folder:
            few, many = (measure(Path(folder), records, count) for count in (FEW, MANY))
        yield (
            f"{name} of {MANY:,} records: {many:.0f} MB at its peak, "
            f"{many / few:.2f} times the {few:.0f} MB of {FEW:,} (reach: flat)"
        )
