from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model import war
from bot.model.commands import Unclear
from bot.parsing.commands import parse
from bot.parsing.proposals import read_changes
from bot.terminal.speakers import person_named

LINES = Path(__file__).with_name("phrasings.tsv").read_text("utf-8").splitlines()
ROWS = [line.split("\t") for line in LINES if not line.startswith("#")]
ASKS = [text for _, expected, text in ROWS if expected != "-"]
SPOILERS = [
    *("don't {}", "never {}", "why would anyone want {}", "I hate {}", "if it rains, {}"),
    *("{} on Fridays", "{} unless I'm losing", "{} is a bad idea", "{}, just kidding"),
    *("{}? no", "{} and a draw pile", "{} for me", "{} 👎", "who said {}", "stop {} now"),
]
WEB_REVERT = 'game ref request: revert war.bisks.net to build "build-2" (aces 3)'


@pytest.mark.parametrize("kind", sorted({row[0] for row in ROWS}))
def test_phrasings(kind):
    for _, expected, text in (row for row in ROWS if row[0] == kind):
        wanted = dict(pair.split("=") for pair in expected.split()) if expected != "-" else None
        assert read_changes(text) == wanted, text


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_no_ask_survives_a_negation_an_opinion_or_a_condition(spoiler):
    assert [ask for ask in ASKS if read_changes(spoiler.format(ask))] == []


@given(st.sampled_from(ASKS), st.sampled_from(ASKS))
def test_two_asks_are_both_read_or_not_at_all(first, second):
    one, two = read_changes(first), read_changes(second)
    agree = one | two == two | one
    assert read_changes(f"{first} and {second}") in ([None, one | two] if agree else [None])


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("WAR!", war.ShowWar()),
        ("war new", war.NewWar()),
        ("war new aces low", war.NewWar({"aceRank": "low"})),
        ("war new with dragons", war.NewWar(None)),
        ("Flip 10 please", war.FlipCards(10)),
        ("flip all 🃏", war.FlipCards(None)),
        ("war — Aces  LOW!", war.Propose("Aces  LOW!", {"aceRank": "low"})),
        ("@buildthis.bisks.net war - add dragons", war.Propose("add dragons", None)),
        ("war: cap at 30", war.Propose("cap at 30", None)),
        ("propose no jokers", war.Propose("no jokers", {"jokers": "off"})),
        ("war add jokers", war.Propose("add jokers", {"jokers": "on"})),
        ("war is hell", Unclear()),
        ("flip 0", Unclear()),
        ("war revert build-2", war.Revert("war revert build-2", 2)),
        (f"war — {WEB_REVERT}", war.Revert(WEB_REVERT, 2)),
        (WEB_REVERT.replace('"', "”"), war.Revert(WEB_REVERT.replace('"', "”"), 2)),
        ("Approve #4", war.Decide(4, True)),
    ],
)
def test_words(text, command):
    assert parse(text, person_named) == command


def test_a_long_run_of_spaces_reads_as_one():
    assert read_changes(f"aces{' ' * 2900}low \n\t add jokers") == {
        "aceRank": "low",
        "jokers": "on",
    }
