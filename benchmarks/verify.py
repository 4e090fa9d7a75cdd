"""`daisychain verify` of many records, against the hashing that no checker can do without."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from io import BytesIO
from itertools import islice
from pathlib import Path
from timeit import timeit
from typing import NamedTuple

from bot.games.chains import CHAIN_LENGTH, first_faces
from bot.games.daisy import Daisy
from bot.records.daisy.check import rules_problem
from bot.records.daisy.shape import parse
from bot.records.fairness import links_after_coin
from bot.records.parts import RecordedPlayer
from bot.records.reading import read_items
from bot.records.verdict import count_rolls
from tests.support.records import SALT_POST, play_match

RECORDS = 20_000
TARGET = 25
_PROFILED = 500


class _Cost(NamedTuple):
    cpu: float
    cores: float


def _record(seed):
    players = [
        RecordedPlayer(f"did:plc:{seed:a>23}{seat}", f"player{seed}-{seat}.test", glaze)
        for seat, glaze in ((1, "jade"), (2, "brick"))
    ]
    return play_match(seed, target=TARGET).record(players)


def _write(web, ours):
    """Write the same matches both ways, and count their rolls. The coin is roll 0."""
    rolls = 0
    with ProcessPoolExecutor() as pool, web.open("w") as web_file, ours.open("w") as our_file:
        for record in pool.map(_record, range(RECORDS), chunksize=200):
            rolls += 1 + sum(len(turn["rolls"]) for turn in record["turns"])
            print(json.dumps(record, separators=(",", ":")), file=our_file)
            del record["daisychain"]
            tile = f"at://{record['players'][0]['did']}/ing.dasl.masl/{record['matchId']}"
            record["house"] = {"uri": tile, "cid": SALT_POST.cid}
            print(json.dumps(record, separators=(",", ":")), file=web_file)
    return rolls


def _hash(count):
    link = bytes(32)
    began = time.process_time()
    for _ in range(count):
        link = sha256(link).digest()
    return time.process_time() - began


def _cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _verify(path):
    # An installed program has its bytecode, which a checkout may be told not to write.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(path.parent / "bytecode")}
    cpu_before, began = _cpu_of_children(), time.perf_counter()
    command = [sys.executable, "-m", "bot", "verify", path]
    subprocess.run(command, capture_output=True, check=True, env=os.environ | bytecode)
    cpu, wall = _cpu_of_children() - cpu_before, time.perf_counter() - began
    return _Cost(cpu, cpu / wall)


def _compare(whose, path, hashes, runs, reach):
    # Half of the baseline lies on each side of a run, in case the machine's speed drifts.
    samples = [(_hash(hashes // 2), _verify(path), _hash(hashes // 2)) for _ in range(runs)]
    baseline = min(before + after for before, _, after in samples)
    cpu = min(cost.cpu for _, cost, _ in samples)
    cores = max(cost.cores for _, cost, _ in samples)
    return (
        f"verify of {RECORDS:,} {whose}: {cpu:.2f} s of CPU on {cores:.1f} cores, "
        f"{cpu / baseline:.2f} times the {baseline:.2f} s of {hashes:,} bare hashes "
        f"(reach: {reach} times)"
    )


def _drain(results):
    deque(results, maxlen=0)


def _throw(record, rolls):
    match = "daisy", record["matchId"]
    first_faces(*match, *links_after_coin(record, rolls, *match, record["firstPlayer"]))


def _profile(path):
    """Time each step of checking web records alone, as a multiple of their bare hashes."""
    with path.open("rb") as file:
        lines = list(islice(file, _PROFILED))
    values = list(map(json.loads, lines))
    records, rolls = list(map(parse, values)), [count_rolls(each["turns"]) for each in values]
    steps = {
        "hashes": partial(_hash, 3 * (sum(rolls) + _PROFILED)),
        "dice": lambda: _drain(map(_throw, records, rolls)),
        "reading": lambda: _drain(read_items(BytesIO(b"".join(lines)))),
        "replay": lambda: _drain(rules_problem(each, Daisy(TARGET)) for each in records),
        "shape": lambda: _drain(map(parse, values)),
    }
    rounds = [
        {name: timeit(step, timer=time.process_time, number=1) for name, step in steps.items()}
        for _ in range(20)
    ]
    best = {name: min(each[name] for each in rounds) for name in steps}
    baseline = best.pop("hashes")
    one = path.with_stem("one")
    one.write_bytes(lines[0])
    best["start-up"] = min(_verify(one).cpu for _ in range(5)) * _PROFILED / RECORDS
    shares = ", ".join(f"{name} {cpu / baseline:.1f}" for name, cpu in best.items())
    return f"  Its steps, each alone: {shares}; together {sum(best.values()) / baseline:.1f} times"


def run():
    with tempfile.TemporaryDirectory() as folder:
        web, ours = Path(folder, "web.jsonl"), Path(folder, "ours.jsonl")
        for_dice = 3 * _write(web, ours)
        for_pledges = RECORDS * 2 * CHAIN_LENGTH
        yield _compare("web records", web, for_dice, runs=5, reach=5)
        yield _profile(web)
        yield _compare("of our records", ours, for_dice + for_pledges, runs=1, reach=1.5)
