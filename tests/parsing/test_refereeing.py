import pytest

from bot.model.refereeing import (
    AddPlayer,
    Award,
    Disqualify,
    Pause,
    RefereeCommand,
    ReplayFixture,
    Resume,
    Which,
)
from bot.parsing.talk import read
from bot.terminal.speakers import person_named

BOB, ANN = person_named("bob"), person_named("ann")


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("tournament award @bob", Award(BOB)),
        ("Tournament award bob, please!", Award(BOB)),
        ("tournament award @bob because his wifi died", Award(BOB, reason="his wifi died")),
        (
            "tournament award @bob #2: Ann *left*, at 8",
            Award(BOB, number=2, reason="Ann *left*, at 8"),
        ),
        ("tournament award @bob over @ann", Award(BOB, opponent=ANN)),
        ("tournament replay @bob's last match", ReplayFixture(BOB, which=Which.LAST)),
        ("tournament #2 dq @bob", Disqualify(BOB, number=2)),
        ("tourney add @bob - stuck in traffic", AddPlayer(BOB, reason="stuck in traffic")),
        ("tournament pause 2", Pause(number=2)),
        ("tournament unpause", Resume()),
    ],
)
def test_plain_words_are_acted_on(words, command):
    assert read(words, person_named).plain == command


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("tournament award @bob?", Award(BOB)),
        ("tournament dq @bob cheating", Disqualify(BOB, reason="cheating")),
        ("tournament pause for lunch", Pause(reason="for lunch")),
        ("can you give @bob the win", Award(BOB)),
        ("award the match to @bob because Ann left", Award(BOB, reason="Ann left")),
        ("replay bob's game", ReplayFixture(BOB)),
        ("add @bob to the tournament", AddPlayer(BOB)),
        ("let @bob back in", AddPlayer(BOB)),
        ("dq @bob", Disqualify(BOB)),
        ("let's pause tournament #3", Pause(number=3)),
    ],
)
def test_loose_words_are_asked_about(words, command):
    first = read(words, person_named).readings[0]
    assert (first.command, first.is_sure) == (command, False)


@pytest.mark.parametrize(
    "words", ["add jokers", "add me to the tournament", "don't dq @bob", "give me the win", "pause"]
)
def test_other_talk_is_no_ruling(words):
    readings = read(words, person_named).readings
    assert not any(isinstance(each.command, RefereeCommand) for each in readings)
