import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.strategy import Level
from bot.games.table import Move, Terms, Verb
from bot.model import commands as c
from bot.model.people import THE_HOUSE
from bot.parsing.commands import parse
from bot.terminal.speakers import person_named

BOB = person_named("bob")
SAYINGS = {
    "daisy": c.Challenge(Terms("daisy"), THE_HOUSE),
    "daisy easy to 25": c.Challenge(Terms("daisy", 25, Level.EASY), THE_HOUSE),
    "daisy to 25 steady": c.Challenge(Terms("daisy", 25, Level.STEADY), THE_HOUSE),
    "daisy challenge @bob to 50": c.Challenge(Terms("daisy", 50), BOB),
    "challenge @bob to daisy": c.Challenge(Terms("daisy"), BOB),
    "let's play daisy vs bob": c.Challenge(Terms("daisy"), BOB),
    "daisy open": c.Challenge(Terms("daisy"), None),
    "daisy challenge to 30": c.Challenge(Terms("daisy", 30), None),
    "accept": c.Accept(),
    "yes": c.Accept(),
    "decline": c.Decline(),
    "cancel": c.Decline(is_withdrawal=True),
    "roll": c.Play(Move(Verb.ROLL)),
    "again": c.Again(),
    "bank": c.Play(Move(Verb.BANK)),
    "hold": c.Play(Move(Verb.BANK)),
    "stay": c.Play(Move(Verb.BANK)),
    "stop": c.Stop(),
    "roll to 15": c.Play(Move(Verb.ROLL_TO, 15)),
    "hold at 15": c.Play(Move(Verb.ROLL_TO, 15)),
    "roll out": c.Play(Move(Verb.ROLL_OUT)),
    "resign": c.Play(Move(Verb.RESIGN)),
    "rematch": c.Rematch(),
    "status": c.ShowStatus(),
    "glaze jade": c.ChooseGlaze("jade"),
    "help": c.AskHelp(),
}
HABITS = [
    str,
    lambda words: words.upper().replace("BOB", "bob"),
    lambda words: "  " + words.replace(" ", " \n\u00a0") + "\r\n",
    lambda words: f"{words}!!",
    lambda words: f"{words}…",
    lambda words: f"{words}, please.",
    lambda words: f"Please {words} 🎲🙏🏽",
    lambda words: f"“{words}”",
    lambda words: f"‘{words}’".replace("'", "’"),
    lambda words: f"— {words}",
]


@pytest.mark.parametrize("words", SAYINGS)
def test_a_command_means_the_same_however_loosely_it_is_typed(words):
    for habit in HABITS:
        assert parse(habit(words), person_named) == SAYINGS[words], habit(words)


@pytest.mark.parametrize(
    "talk",
    [
        "nice roll!",
        "don't bank",
        "should I roll or bank?",
        "roll to",
        "roll to -5",
        "daisy is a fun game",
        "daisy to 20 to 30",
        "daisy challenge @bob @carol",
        "yes and no",
        "roll " * 1000,
        "",
    ],
)
def test_talk_is_never_a_move(talk):
    assert parse(talk, person_named) == c.Unclear()


def test_a_phrase_is_the_rest_of_its_line_as_typed():
    said = parse("Accept  LUCKY  Please, “Dice”  🎲!\ngood luck", person_named)
    assert said == c.Accept("Please, “Dice”  🎲!")
    assert "Dice" not in repr(said)


@given(st.text())
def test_any_text_is_read_as_some_command(text):
    assert isinstance(parse(text, person_named), c.Command)
