from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.war.rules import every_rule_set
from bot.model import war
from bot.model.commands import Unclear
from bot.model.talk import Subject, Talk, Topic
from bot.parsing import talk
from bot.parsing.commands import parse
from bot.parsing.proposals import read_changes
from bot.parsing.war import guesses
from bot.terminal.speakers import person_named
from bot.text.house_rules import tell_rules
from tests.parsing.war_asks import GOOD, judge, rows

LINES = Path(__file__).with_name("phrasings.tsv").read_text("utf-8").splitlines()
ROWS = [line.split("\t") for line in LINES if not line.startswith("#")]
POSTS = rows(Path(__file__).with_name("war_asks.tsv"))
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
        ("war — jokers?? 😬", Unclear()),
        ("war aces are low?", Unclear()),
        ("war — can we add jokers?", war.Propose("can we add jokers?", {"jokers": "on"})),
        ("war — are aces low?", war.ShowRules()),
        ("war wishes page 2", war.ShowProposals(2, is_wishes_only=True)),
        ("war builds 3", war.ShowBuilds(3)),
        ("war undo", war.Undo("war undo")),
    ],
)
def test_words(text, command):
    assert parse(text, person_named) == command


def test_a_long_run_of_spaces_reads_as_one():
    assert read_changes(f"aces{' ' * 2900}low \n\t add jokers") == {
        "aceRank": "low",
        "jokers": "on",
    }


def test_the_bots_own_words_for_any_rules_read_back():
    for rules in every_rule_set():
        assert read_changes(tell_rules(rules)) == asdict(rules)


@pytest.mark.parametrize(
    ("text", "subject", "command", "is_sure"),
    [
        ("Approve", Subject.PROPOSAL, war.Decide(None, True), True),
        ("ok, approved, thanks!", Subject.PROPOSAL, war.Decide(None, True), True),
        ("Reject 6, too slow", Subject.PROPOSAL, war.Decide(6, False), True),
        ("approve?", Subject.PROPOSAL, war.Decide(None, True), False),
        ("approve, if Ann agrees", Subject.PROPOSAL, war.Decide(None, True), False),
        ("approve... not", Subject.PROPOSAL, war.Decide(None, True), False),
        ("ship it", Subject.PROPOSAL, war.Decide(None, True), False),
        ("Aces low", Subject.WAR_RULES, war.Propose("Aces low", {"aceRank": "low"}), True),
        ("Aces low?", Subject.WAR_RULES, war.Propose("Aces low?", {"aceRank": "low"}), False),
        ("change it back", Subject.WAR_RULES, war.Undo("change it back"), False),
        ("keep going", Subject.WAR_GAME, war.FlipCards(1), True),
        ("ten more please", Subject.WAR_GAME, war.FlipCards(10), True),
        ("ok just finish it", Subject.WAR_GAME, war.FlipCards(None), True),
        ("who's winning?", Subject.WAR_GAME, war.WarStatus(), True),
        ("was this fair?", Subject.WAR_GAME, war.CheckWar(), True),
    ],
)
def test_replies(text, subject, command, is_sure):
    guess = Talk(guesses=tuple(guesses(text)), topic=Topic(subject)).readings[0]
    assert (guess.command, guess.is_sure) == (command, is_sure)


@pytest.mark.parametrize(
    "text", ["don't approve", "should I approve", "“approve”", "no more", "don't keep going"]
)
def test_replies_that_ask_for_nothing(text):
    assert guesses(text) == []


def kind_of(outcome):
    return "several" if " " in outcome else outcome.partition("=")[0].partition("-")[0]


@pytest.mark.parametrize("kind", sorted({kind_of(outcome) for _, outcome in POSTS}))
def test_posts_as_people_word_them(kind):
    judged = {text: judge(text, outcome) for text, outcome in POSTS if kind_of(outcome) == kind}
    assert {text: verdict for text, verdict in judged.items() if verdict not in GOOD} == {}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_no_spoilt_ask_is_acted_on(spoiler):
    posts = [f"war — {spoiler.format(ask)}" for ask in ASKS[::5]]
    assert [post for post in posts if judge(post, "nothing") == "trap acted on"] == []


@pytest.mark.parametrize("text", ["can we play w/ jokers", "can we have the default rules back"])
def test_an_ask_for_a_rule_is_not_taken_for_a_newcomers_question(text):
    first = next(each for each in talk.read(text, person_named).guesses if not each.under)
    assert isinstance(first.command, war.Ask)
