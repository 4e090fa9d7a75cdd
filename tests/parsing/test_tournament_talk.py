import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.brackets import Format
from bot.model import tournaments as t
from bot.model.talk import Guess, Subject
from bot.parsing.tournament_options import read_options
from bot.parsing.tournaments import guesses
from bot.text.tournaments import question

UNDER = frozenset({Subject.TOURNAMENT})


def create(when, **options):
    return t.CreateTournament(t.Options(when, **options))


MEANINGS = {
    Guess(t.Join()): [
        *("I'm in!", "count me in 🙌", "Ooh yes, sign me up!", "can I join the tournament?"),
        *("I’d love to play in the tournament", "I'm in! Can't wait", "put me down for friday"),
        "could you add me to the tourney please?",
    ],
    Guess(t.Join(number=2)): ["I want to join tournament #2"],
    Guess(t.Join(), under=UNDER): ["me too", "+1", "Same!", "I'll play", "room for one more?"],
    Guess(t.Leave(), False): [
        *("can't make it, drop me", "count me out", "Sorry, I have to drop out 😞"),
        *("please take me off the list", "I can't make the tournament"),
    ],
    Guess(t.Leave(), False, UNDER): ["sorry, can't make it tonight", "I'm out"],
    Guess(t.CheckIn()): ["present!", "checking in", "hi, check me in please"],
    Guess(t.CheckIn(), under=UNDER): ["Here! 👋 let's go", "yep I'm here"],
    Guess(t.ListTournaments()): ["when's the next tournament?", "any tournaments coming up?"],
    Guess(t.ShowBracket()): ["show me the bracket", "who's in the tournament?"],
    Guess(t.EndTournament(), False): ["cancel the tournament", "could you end this tournament?"],
    Guess(t.StartTournament(), False): ["let's start the tournament now"],
    Guess(t.SkipTournament(), False): ["skip this week"],
    Guess(t.EditTournament(t.Options("8pm")), False): ["can we move the tournament to 8pm?"],
    Guess(create("tomorrow 7pm", game="daisy")): [
        *("daisy tournament tomorrow 7pm", "Daisy tournament tomorrow 7pm, who's in"),
        "let's have a tournament of daisy tomorrow 7pm!",
    ],
    Guess(create("friday 8pm London")): ["can you set up a tournament friday 8pm London?"],
    Guess(create("in 2h", format=Format.DOUBLE, cap=8)): [
        "host an 8-player double elim tourney in 2h"
    ],
    Guess(create(None)): ["can we have a tournament?"],
    Guess(create("tomorrow 7pm"), False): [
        *("tournament tomorrow 7pm?", "how about a tournament tomorrow 7pm"),
    ],
}


@pytest.mark.parametrize(
    ("text", "meant"), [(text, meant) for meant, texts in MEANINGS.items() for text in texts]
)
def test_a_loose_post_is_understood(text, meant):
    assert guesses(text)[0] == meant
    assert meant.is_sure or "?" in question(meant.command)


@pytest.mark.parametrize(
    "text",
    [
        *("am I in?", "I'm in?", "I'm not in", "don't drop me", "count me in if it's after 8"),
        *('she said "count me in"', "“I'm in”", "maybe, I'm in", "I'm in London", "I'm in. Not!"),
        *("is the tournament tomorrow 7pm?", "the tournament tomorrow 7pm", "great tournament"),
        *(
            "don't set up a tournament friday 8pm",
            "no tournament tomorrow 7pm",
            "should I drop out?",
        ),
        *("that tournament yesterday was fun", "I got a present", "how do I check in?"),
        *("tournament tomorrow 7pm was cancelled", "what happens when I leave the tournament?"),
        *(
            "don't cancel the tournament",
            "good luck in the tournament tomorrow",
            "tournament today",
        ),
    ],
)
def test_questions_negations_conditions_and_quotations_are_no_acts(text):
    assert guesses(text) == []


@pytest.mark.parametrize(
    ("text", "when", "target"),
    [
        ("tomorrow 8 to 11 pm", "tomorrow 8 to 11 pm", None),
        ("8 to 11 tonight", "8 to 11 tonight", None),
        ("quarter to 11 tonight", "quarter to 11 tonight", None),
        ("to 11 march 7pm", "to 11 march 7pm", None),
        ("best of 3 to 11 tomorrow 7pm", "tomorrow 7pm", 11),
        ("tomorrow 7pm to 25", "tomorrow 7pm", 25),
        ("daisy to 20 8 march 7pm", "8 march 7pm", 20),
    ],
)
def test_a_number_after_to_is_a_target_unless_it_is_part_of_the_time(text, when, target):
    options = read_options(text)
    assert (options.when, options.target) == (when, target)


@given(st.text())
def test_any_text_is_read_or_left_alone(text):
    assert all(isinstance(each, Guess) for each in guesses(text))
