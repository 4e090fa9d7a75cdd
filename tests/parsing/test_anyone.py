"""Model-labelled ways to ask for any opponent, and things that only look like them."""

import pytest

from bot.model.commands import Challenge
from bot.parsing.talk import read
from bot.terminal.speakers import person_named

PAIRS = (
    "daisy anyone|Daisy, anyone?|daisy challenge anyone|daisy vs anybody|sevenup with someone"
    "|anyone for 7up?|anyone up for daisy?|who wants to play daisy|find me an opponent"
    "|find me someone to play daisy with|I want to play a real person|daisy against a human"
    "|daisy with a stranger|lfg daisy|pair me up|match me with someone for seven-up"
    "|anyone want to play?|looking for a daisy game|daisy random opponent"
    "|anyone|anyone up for a game?|daisy vs a random"
)
DOES_NOT = (
    "daisy|daisy open|daisy challenge|open a daisy table for anyone|daisy vs @bob|match me at daisy"
    "|has anyone played daisy?|I'm a human, let's play daisy|is daisy random?|anyone there?"
    "|I don't want to play a stranger|daisy is so random|does anyone know the rules of daisy"
)


def pairs(words):
    commands = (each.command for each in read(words, person_named).readings)
    return next((each.takes_any_seat for each in commands if isinstance(each, Challenge)), False)


@pytest.mark.parametrize(
    ("wordings", "expected"), [(PAIRS, True), (DOES_NOT, False)], ids=["yes", "no"]
)
def test_wordings(wordings, expected):
    assert [each for each in wordings.split("|") if pairs(each) is not expected] == []
