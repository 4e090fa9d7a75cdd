from pathlib import Path

from bot.games.daily import entry_of
from bot.parsing.daily import read_numbers

LINES = Path(__file__).with_name("daily_entries.tsv").read_text("utf-8").splitlines()[2:]


def label(text):
    numbers = read_numbers(text.replace(r"\n", "\n"))
    if numbers is None:
        return "talk"
    return " ".join(map(str, numbers)) if entry_of(numbers) else "bad"


def test_entries_bad_entries_and_talk_are_told_apart():
    cases = dict(line.split("\t") for line in LINES)
    assert {text: label(text) for text in cases if label(text) != cases[text]} == {}
