"""What people say: commands, loose talk, an organiser's rulings, daily entries and WAR's rules."""

from bot.games.daily import entry_of, roll_turns, turn_scores
from bot.games.table import Verb
from bot.games.war.rules import Rules
from bot.model.commands import Command, Forget, Play
from bot.model.daily import EnterDaily
from bot.model.refereeing import RefereeCommand
from bot.model.talk import Audience
from bot.parsing import refereeing as rulings
from bot.parsing import talk
from bot.parsing.commands import parse
from bot.parsing.daily import is_shared_result, read_numbers
from bot.parsing.proposals import read_changes
from bot.parsing.war import guesses
from bot.terminal.speakers import person_named, split_speaker
from tests.fuzz.inputs import assert_storable, of_text, rows

_TURNS = roll_turns("5" * 96)


@of_text
def chat(text):
    words = split_speaker(text)[1]
    assert isinstance(parse(words, person_named), Command)
    said = talk.read(words, person_named, list(Audience)[len(text) % len(Audience)])
    for guess in said.guesses:
        assert not (guess.is_sure and _cannot_be_undone(guess.command))
        # It may have to wait for a yes.
        assert_storable(guess.command)


def _cannot_be_undone(command):
    return isinstance(command, Forget) or (
        isinstance(command, Play) and command.move.verb is Verb.RESIGN
    )


@of_text
def refereeing(text):
    plain, loose = rulings.read(text, person_named), rulings.guesses(text, person_named)
    assert not (plain and loose)
    assert not any(each.is_sure for each in loose)
    for command in [plain] if plain else [each.command for each in loose]:
        assert_storable(command)
    if "?" in text:
        assert not isinstance(talk.read(text, person_named).plain, RefereeCommand)


@of_text
def daily(text):
    if entry := entry_of(read_numbers(text) or ()):
        assert all(
            score == 0 or number <= score < number + 6
            for number, score in zip(entry, turn_scores(_TURNS, entry), strict=True)
        )
        assert read_numbers(" ".join(map(str, entry))) == entry
    said = talk.read(text, person_named)
    for command in (said.plain, *(each.command for each in said.guesses)):
        if isinstance(command, EnterDaily):
            assert not is_shared_result(text)
            assert_storable(command)


@of_text
def proposals(text):
    if changes := read_changes(text):
        Rules().changed(changes)
    guesses(text)


_COMMANDS = (
    "bob: daisy easy challenge @bob to 25;accept lucky owl;roll to 20;war — aces low;flip 10;"
    f"accept commit {'ab' * 32};reveal {'0f' * 32};tournament drop @bob #2;join 3;stats @bob;"
    "tournament create 7up round robin best of 3 cap 8 in 2h;tournament edit #2 to 30;save war;"
    'verify at://a.b/c/d;war revert build-2;war — game ref request: revert to build "build-2";'
    "ok keep rolling until I hit twenty, then bank;I give up;ben said stop tagging me;"
    "Sure, bring it on!;how do I play?;can we have jokers?;can you set up a tournament fri 8pm ET;"
    "daisy anyone;share my result;history vs @bob page 2;daily standings week 2;join them all"
).split(";")
_RULINGS = (
    "tournament award @bob last match because he was there;tournament #2 replay @bob vs @cy;"
    "tournament dq @bob: rude;tournament add @cy and @di;tournament pause — back in 5;"
    "tournament resume #3;can you give the last match to @bob?;let @bob back in;"
    "put the swiss #4 on hold;redo bob's previous game due to lag"
).split(";")
SEEDS = {
    "chat": [
        *_COMMANDS,
        *(row[0] for row in rows("wordings/moves.tsv")[::4]),
        *(row[1] for row in rows("wordings/challenges.tsv")[::4]),
    ],
    "refereeing": _RULINGS,
    "daily": ["daily 20", *(row[0] for row in rows("daily_entries.tsv")[::2])],
    "proposals": [row[-1] for row in rows("phrasings.tsv")],
}
