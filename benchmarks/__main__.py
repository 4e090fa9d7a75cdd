"""Runs the benchmarks that are named, or all of them."""

import os
import platform
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

# Whatever ran beside one of these would change its figures.
ALONE = [
    *("solver", "startup", "war", "pairing", "verify", "checker", "moves"),
    *("clicks", "pages", "daily"),
]
# These mostly wait, on Discord's rate limits or for a poll. Company can only make them look worse.
WAITING = [["busy"], ["arena", "mentions"], ["reading"]]
# These count memory, or CPU in turns with their baseline, so they take what the waiting ones leave.
COUNTING = [["memory"], ["bulk", "backlog", "growth"]]


def _run(name):
    began = time.monotonic()
    for line in import_module(f"benchmarks.{name}").run():
        print(line, flush=True)
    print(f"  ({name} took {time.monotonic() - began:.0f} s)", flush=True)


def _in_processes(names, niceness=0):
    command = ["nice", "-n", str(niceness), sys.executable, "-m", "benchmarks"]
    for name in names:
        done = subprocess.run([*command, name], stdout=subprocess.PIPE, text=True, check=True)
        print(done.stdout, end="", flush=True)


def _run_all():
    began = time.monotonic()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    _in_processes(ALONE)
    with ThreadPoolExecutor() as pool:
        niceness = [0] * len(WAITING) + [19] * len(COUNTING)
        list(pool.map(_in_processes, WAITING + COUNTING, niceness))
    print(f"All took {(time.monotonic() - began) / 60:.1f} minutes (reach: 15)")


if __name__ == "__main__":
    # Validating each request would take the loopback Discord longer than the bot takes.
    os.environ.pop("DISCORD_OPENAPI", None)
    for name in sys.argv[1:]:
        _run(name)
    if not sys.argv[1:]:
        _run_all()
