import platform
import sys
from importlib import import_module
from os import cpu_count

NAMES = [
    "solver",
    "startup",
    "war",
    "pairing",
    "verify",
    "checker",
    "moves",
    "clicks",
    "pages",
    "busy",
    "arena",
    "daily",
    "backlog",
    "growth",
    "memory",
    "bulk",
    "mentions",
    "reading",
]

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {cpu_count()} cores")
    for name in sys.argv[1:] or NAMES:
        for line in import_module(f"benchmarks.{name}").run():
            print(line, flush=True)
