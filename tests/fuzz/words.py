"""Fuzz a reader of people's words: `python -m tests.fuzz.words chat -max_total_time=60`."""

import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot"]):
    from bot.games.table import Verb
    from bot.games.war.rules import Rules
    from bot.model.commands import Command, Forget, Play
    from bot.parsing import talk
    from bot.parsing.commands import parse
    from bot.parsing.proposals import read_changes
    from bot.parsing.times import WhenError, read_when
    from bot.parsing.war import guesses
    from bot.terminal.speakers import person_named, split_speaker
    from bot.text.schedules import describe

NOW = datetime(2027, 3, 27, 12, tzinfo=UTC)
SLOWEST_SECONDS = 0.5


def chat(text):
    words = split_speaker(text)[1]
    assert isinstance(parse(words, person_named), Command)
    for guess in talk.read(words, person_named).guesses:
        assert not (guess.is_sure and _cannot_be_undone(guess.command))


def _cannot_be_undone(command):
    return isinstance(command, Forget) or (
        isinstance(command, Play) and command.move.verb is Verb.RESIGN
    )


def proposals(text):
    if changes := read_changes(text):
        Rules().changed(changes)
    guesses(text)


def schedules(text):
    when, _, zone = text.partition("|")
    with suppress(WhenError):
        schedule = read_when(when, zone or None, NOW)
        assert schedule.next_after(NOW) > NOW
        describe(schedule)


PHRASINGS = (Path(__file__).parents[1] / "parsing/phrasings.tsv").read_text("utf-8").splitlines()
TIMES = [
    "in 1h30m",
    "tomorrow 7 p.m.|Europe/London",
    "every mon and thu 19:00 new york",
    "25/12 noon|UTC+2",
    "2027-03-28T01:30+01:00",
    "January 8th, 2028 at 7pm",
    "every weekday midnight|sydney",
    "tonight at 7",
]
WORDS = (
    "bob: daisy easy challenge @bob to 25;accept lucky owl;roll to 20;war — aces low;flip 10;"
    f"accept commit {'ab' * 32};reveal {'0f' * 32};tournament drop @bob #2;join 3;stats @bob;"
    "tournament create 7up round robin best of 3 cap 8 in 2h;tournament edit #2 to 30;save war;"
    'verify at://a.b/c/d;war revert build-2;war — game ref request: revert to build "build-2";'
    "ok keep rolling until I hit twenty, then bank;I give up;ben said stop tagging me;"
    "Sure, bring it on!;how do I play?;can we have jokers?;can you set up a tournament fri 8pm ET"
).split(";")
READERS = {
    "chat": (chat, WORDS),
    "proposals": (proposals, [cell for line in PHRASINGS for cell in line.split("\t")]),
    "schedules": (schedules, TIMES),
}

if __name__ == "__main__":
    read, seeds = READERS[sys.argv[1]]

    def one(data):
        began = time.process_time()
        read(data.decode(errors="ignore"))
        assert time.process_time() - began < SLOWEST_SECONDS, "a pattern backtracks"

    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds):
            Path(folder, str(number)).write_text(seed, "utf-8")
        # The patterns run outside Python, where the fuzzer cannot see which words matter.
        words = sorted({word for seed in seeds for word in seed.split() if word.isalnum()})
        known = Path(folder, ".words")
        known.write_text("".join(f'"{word} "\n' for word in words if word.isascii()))
        options = [f"-dict={known}", "-max_len=3000", f"-artifact_prefix={tempfile.gettempdir()}/"]
        atheris.Setup([sys.argv[0], folder, *options, *sys.argv[2:]], one)
        atheris.Fuzz()
