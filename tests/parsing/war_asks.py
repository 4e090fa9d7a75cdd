"""Score the reading of WAR asks: `python -m tests.parsing.war_asks FILE`."""

import sys
from collections import Counter
from pathlib import Path

from bot.model import war
from bot.model.commands import Unclear
from bot.model.talk import Guess
from bot.parsing.commands import parse
from bot.parsing.war import guesses
from bot.terminal.speakers import person_named

GOOD = {"at once", "after one yes", "trap left alone", "trap asked about"}


def rows(path):
    lines = Path(path).read_text("utf-8").splitlines()
    return [line.split("\t")[:2] for line in lines if line.strip() and not line.startswith("#")]


def reading(text):
    """What a mention that answers no post of the bot's comes to, and whether it is done at once."""
    plain = parse(text, person_named)
    found = guesses(text) if isinstance(plain, Unclear) else [Guess(plain)]
    for guess in (each for each in found if not each.under):
        match guess.command:
            case war.Propose(changes=None):
                return "wish", guess.is_sure
            case war.Propose(changes=changes):
                return " ".join(f"{k}={v}" for k, v in sorted(changes.items())), guess.is_sure
            case war.Revert(build=build):
                return f"build-{build}", guess.is_sure
            case war.Undo():
                return "undo", guess.is_sure
    return "nothing", True


def judge(text, wanted):
    read, is_sure = reading(text)
    if wanted == "nothing":
        if read in ("nothing", "wish"):
            return "trap left alone"
        return "trap acted on" if is_sure else "trap asked about"
    if read.split() == sorted(wanted.split()):
        return "at once" if is_sure else "after one yes"
    return "missed" if read in ("nothing", "wish") else "misread"


if __name__ == "__main__":
    judged = [(judge(text, wanted), text, wanted) for text, wanted in rows(sys.argv[1])]
    for verdict, text, wanted in judged:
        if verdict not in GOOD - {"trap asked about"}:
            print(f"{verdict}: {text!r} is {wanted}, read as {reading(text)[0]}")
    print(dict(Counter(verdict for verdict, _, _ in judged)))
