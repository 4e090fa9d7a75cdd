import pytest

from bot.games.brackets import Format
from bot.model import tournaments as t
from bot.parsing.commands import parse
from bot.parsing.tournaments import guesses

SWISS, ARENA = {"format": Format.SWISS}, {"format": Format.ARENA}


def read(text):
    return parse(text, lambda name: None)


@pytest.mark.parametrize(
    ("words", "when", "options"),
    [
        ("swiss in 2h", "in 2h", SWISS),
        ("5 rounds friday 7pm", "friday 7pm", {"rounds": 5}),
        ("in 2h five-round Swiss", "in 2h", SWISS | {"rounds": 5}),
        ("swiss with 4 rounds to 20 now", "now", SWISS | {"rounds": 4, "target": 20}),
        ("best of 3 round robin now", "now", {"format": Format.ROUNDROBIN, "best_of": 3}),
        ("march 5 round robin", "march 5", {"format": Format.ROUNDROBIN}),
        ("arena in 10 minutes for 45m", "in 10 minutes", ARENA | {"minutes": 45}),
        ("for 1 hour Arena in 10 minutes", "in 10 minutes", ARENA | {"minutes": 60}),
        ("arena for 1h30 tomorrow 7pm", "tomorrow 7pm", ARENA | {"minutes": 90}),
        ("arena for an hour and a half at 19:00", "at 19:00", ARENA | {"minutes": 90}),
        ("arena for half an hour 8 march 7pm", "8 march 7pm", ARENA | {"minutes": 30}),
        ("45 minute arena in 5 minutes", "in 5 minutes", ARENA | {"minutes": 45}),
        ("in 1h 45 minute arena", "in 1h", ARENA | {"minutes": 45}),
        ("a 45-minute daisy arena now", "now", ARENA | {"minutes": 45, "game": "daisy"}),
        ("hour-long arena now", "now", ARENA | {"minutes": 60}),
        ("arena 45m in 2h", "in 2h", ARENA | {"minutes": 45}),
        ("arena 30 minutes", "30 minutes", ARENA),
        ("in 10 minutes arena", "in 10 minutes", ARENA),
        ("arena for 2 hours from now", "for 2 hours from now", ARENA),
        ("arena for 8 players for friday 19h", "for friday 19h", ARENA | {"cap": 8}),
        ("arena for 0m now", "now", ARENA | {"minutes": 0}),
        ("friday 7pm for 2 hours", "friday 7pm for 2 hours", {}),
    ],
)
def test_a_length_is_never_taken_for_the_start(words, when, options):
    assert read(f"tournament create {words}") == t.CreateTournament(t.Options(when, **options))


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("tournament edit for 1 hour", t.EditTournament(t.Options(minutes=60))),
        ("tournament edit 8pm for 45 minutes", t.EditTournament(t.Options("8pm", minutes=45))),
        ("tournament edit 6 rounds", t.EditTournament(t.Options(rounds=6))),
        ("create an arena now", t.CreateTournament(t.Options("now", **ARENA))),
        ("Standings #2", t.ShowBracket(number=2)),
        ("pause", t.Leave(is_pause=True)),
        ("I'm back!", t.Join(is_return=True)),
    ],
)
def test_plain_commands(words, command):
    assert read(words) == command


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("can you set up a 45 minute arena in 2h?", ARENA | {"minutes": 45}),
        ("let's have an arena tournament in 2h for 1 hour", ARENA | {"minutes": 60}),
        ("host a five-round swiss in 2h", SWISS | {"rounds": 5}),
    ],
)
def test_loose_asks(words, options):
    assert guesses(words)[0].command == t.CreateTournament(t.Options("in 2h", **options))
