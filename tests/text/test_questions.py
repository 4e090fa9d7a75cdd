"""Every command that can be in doubt has a question of its own."""

import pytest

from bot.model.commands import Command
from bot.parsing import talk
from bot.parsing.commands import parse
from bot.terminal.speakers import person_named
from bot.text.questions import question

PLAIN = [
    *("roll", "stop", "again", "accept", "decline", "forget me", "share", "unlink", "keep web"),
    *(
        "daisy to 30",
        "rematch",
        "ready",
        "mute",
        "war new",
        "war revert build-1",
        "war undo",
        "flip",
    ),
    *("approve 1", "war — jokers on", "join", "leave", "tournament create", "tournament start"),
    *("tournament skip", "tournament end", "tournament drop @bob", "tournament edit best of 3"),
    *("tournament award @bob", "tournament pause"),
]


def test_these_are_all_that_can_be_in_doubt():
    said = [parse(words, person_named) for words in PLAIN]
    assert [
        kind for kind in talk._NEVER_A_QUOTATION if not any(isinstance(e, kind) for e in said)
    ] == []


# The house turns a doubtful "stop" or "again" into a move or a rematch before it asks.
@pytest.mark.parametrize("words", [each for each in PLAIN if each not in ("stop", "again")])
def test_it_is_asked_about_in_words(words):
    asked = question(parse(words, person_named), None)
    assert "None" not in asked
    assert asked != question(Command(), None)
