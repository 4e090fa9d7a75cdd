"""Characters that a pattern matches, and that `int` or a table of words does not know."""

import pytest

from bot.parsing import talk
from bot.parsing.daily import read_numbers
from bot.parsing.time_controls import read_clock
from bot.parsing.war import read_ask
from bot.terminal.speakers import person_named

# Kawi's five, which is newer than Python 3.11's Unicode.
NEW_DIGIT = "\U00011f55"


def meanings(text):
    said = talk.read(text, person_named)
    return [each.command for each in (*said.readings, *said.guesses)]


@pytest.mark.parametrize(
    "text",
    [
        "TOURNAMENT CREATE SWISS",
        "TOURNAMENT CREATE ROUND ROBIN BEST OF FIVE",
        "TOURNAMENT REPLAY @BOB PREVIOUS MATCH",
        "FLIP FIFTY",
    ],
)
def test_capitals_from_a_turkish_keyboard_mean_the_same(text):
    assert meanings(text.replace("I", "İ")) == meanings(text) != []


def test_a_name_keeps_its_dotted_i():
    assert meanings("stats @ALİ")[0].player == person_named("ALİ")


@pytest.mark.parametrize("text", ["5 MİN + 2S", "5 min + 2ſ", "５ min ＋ ２s"])
def test_a_clock_field_is_read_in_any_form_of_its_letters(text):
    assert read_clock(text) == read_clock("5+2")


@pytest.mark.parametrize("text", ["revert build-{}", "go back to build {}"])
def test_a_digit_that_python_does_not_know_is_no_number(text):
    number = 5 if NEW_DIGIT.isdecimal() else None
    assert getattr(read_ask(text.format(NEW_DIGIT)).command, "build", None) == number
    assert read_ask(text.format("٣")).command.build == 3
    assert read_numbers(NEW_DIGIT) == (number and (number,))
