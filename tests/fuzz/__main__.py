"""Fuzz the readers, each in its own process: `python -m tests.fuzz [TARGET]... [-OPTION=N]...`.

Options are libFuzzer's, such as `-max_total_time=60`. An input that fails is saved, and
`python -m tests.fuzz TARGET FILE` tries it again.
"""

import re
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from zlib import crc32

import atheris

MODULES = {
    "words": ("chat", "refereeing", "daily", "proposals"),
    "times": ("schedules", "zones"),
    "events": ("options", "clocks"),
    "records": ("records", "signatures"),
    "answers": ("foreign_json", "rounds"),
    "pages": ("addresses", "paths"),
    "settings": ("settings_file", "variables"),
}
TARGETS = {target: module for module, targets in MODULES.items() for target in targets}
SLOWEST_SECONDS = 0.5
# Coverage of these guides the fuzzer. Instrumenting all of `bot` would take most of a short run.
_READERS = (
    "parsing/**/* records/**/* web/* config games/beacon atproto/foreign_json model/page_address "
    "model/schedule house/public_views house/tournaments/plans house/tournaments/time_controls"
).split()
# A pattern takes these for the usual characters, and a changed byte hardly ever makes one.
_LOOKALIKES = [("i", "İ"), ("i", "ı"), ("s", "ſ"), (r"\d", "٣"), (r"\d", "\U00011f55")]
_ROOT = Path(__file__).parents[2]


def _fuzz(target, arguments):
    readers = {file for each in _READERS for file in _ROOT.glob(f"bot/{each}.py")}
    others = [file.relative_to(_ROOT) for file in set(_ROOT.glob("bot/**/*.py")) - readers]
    names = [".".join(file.with_suffix("").parts) for file in others]
    with atheris.instrument_imports(include=["bot"], exclude=names):
        module = import_module(f"tests.fuzz.{TARGETS[target]}")
    read, seeds = getattr(module, target), module.SEEDS.get(target)

    def one(data):
        began = time.process_time()
        try:
            read(data)
            assert time.process_time() - began < SLOWEST_SECONDS, "it took too long"
        except Exception as error:
            # libFuzzer saves an input after a time-out, but not always after an exception.
            saved = Path(tempfile.gettempdir(), f"{target}-failed-{crc32(data):08x}")
            saved.write_bytes(data)
            error.add_note(f"The input is in {saved}")
            raise

    with tempfile.TemporaryDirectory() as folder:
        options = [f"-artifact_prefix={tempfile.gettempdir()}/{target}-", "-timeout=10"]
        options += _seed(folder, seeds) if seeds else ["-max_len=256", "-len_control=0"]
        if all(each.startswith("-") for each in arguments):
            options.append(folder)
        # Patterns are compiled and tables built at their first use, which is not to be timed.
        for seed in seeds or [""]:
            read(seed.encode())
        atheris.Setup([sys.argv[0], *options, *arguments], one)
        atheris.Fuzz()


def _seed(folder, seeds):
    odd = [re.sub(usual, other, seed) for usual, other in _LOOKALIKES for seed in seeds[:30]]
    for number, seed in enumerate(dict.fromkeys([*seeds, *odd])):
        Path(folder, str(number)).write_text(seed, "utf-8")
    # The patterns run outside Python, where the fuzzer cannot see which words matter.
    words = {word.encode() + b" " for seed in seeds for word in seed.split() if len(word) < 16}
    known = Path(folder, ".words")
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(words | {b" "}))
    known.write_text("".join(f'"{word}"\n' for word in escaped))
    return [f"-dict={known}", "-max_len=3000"]


def _main(arguments):
    chosen = [each for each in arguments if each in TARGETS] or list(TARGETS)
    rest = [each for each in arguments if each not in TARGETS]
    if len(chosen) == 1:
        return _fuzz(chosen[0], rest)
    command = [sys.executable, "-m", "tests.fuzz"]
    failed = [
        each for each in chosen if subprocess.run([*command, each, *rest], check=False).returncode
    ]
    return f"Failed: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
