import json

import pytest

from bot.games.war.cards import deal, label, rank, suit
from bot.games.war.rules import Rules
from bot.records.war.check import take_state
from bot.records.war.read import ImpossibleError
from tests.support.cli import daisychain, exported
from tests.support.records import ABSENT, edited

RULES = Rules(jokers="on")
DECKS = deal(RULES, "secret", "salt")
AT = "2026-11-01T10:00:00.000Z"


def cards(deck):
    return [{"rank": rank(card), "suit": suit(card), "label": label(card)} for card in deck]


WEB = {
    "$type": "net.bisks.war.state",
    "wins": 2,
    "losses": 1,
    "draws": 0,
    "gamesPlayed": 3,
    "lastResult": None,
    "updatedAt": AT,
    "asks": [{"kind": "proposal", "text": "more jokers", "at": AT}],
    "current": {
        "rules": {name: getattr(RULES, name) for name in Rules.__slots__},
        "player": cards(DECKS.player),
        "computer": cards(DECKS.computer),
        "round": 30,
        "log": ["earlier"],
        "final": None,
        "startedAt": AT,
    },
}


def without_nulls(value):
    return json.loads(
        json.dumps(value), object_hook=lambda it: {k: v for k, v in it.items() if v is not None}
    )


def test_a_web_state_is_taken_over_and_played_on(tmp_path):
    file, db = tmp_path / "state.JSON", ("--db", tmp_path / "t.db")
    file.write_text(json.dumps({"value": WEB}, indent=1), encoding="utf-8-sig", newline="\r\n")
    assert "a new player" in daisychain("import", file, "--player", "Ann", *db)
    assert exported("--war", "ann", *db) == [without_nulls(WEB)]
    assert "after 31 rounds" in daisychain("play", *db, typed="ann: flip\nann: flip all\n")
    assert "--replace" in daisychain("import", file, "--player", "ann", *db, status=2)
    (ended,) = exported("--war", "ann", *db)
    assert ended["gamesPlayed"] == 4
    assert "pledge not provable" in daisychain("verify", "-", typed=json.dumps(ended))
    assert "new player" not in daisychain("import", file, "--player", "ann", "--replace", *db)
    assert exported("--war", "ann", *db) == [without_nulls(WEB)]


def test_a_refused_file_makes_no_store(tmp_path):
    db = tmp_path / "t.db"
    assert "Cannot import" in daisychain(
        "import", "-", "--player", "a", "--db", db, typed="{", status=2
    )
    assert not db.exists()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("current.player.0", cards([0])[0], "is repeated"),
        ("current.player.0", ABSENT, "is missing"),
        ("current.rules.jokers", "off", "jokers rule is off"),
        ("current.rules.roundCap", "26", "past its round cap"),
        ("current.rules.warCards", 3, "warCards"),
        ("current.player.0", {"rank": 9, "label": "9"}, "has no suit"),
        ("asks.0.kind", "\ud800", "kind should be valid Unicode"),
        ("asks.0.text", "\ud800", "text should be valid Unicode"),
        ("current.log.0", "\udfff", "log 1 should be valid Unicode"),
        ("current.player.0.label", "\ud800", "label should be valid Unicode"),
        ("updatedAt", "0001-01-01T00:00:00+23:59", "date and time that exists"),
        ("current.startedAt", "9999-12-31T23:59:59-23:59", "date and time that exists"),
        ("wins", 7, "does not add up"),
        ("$type", "app.bsky.feed.post", "not a net.bisks.war.state"),
    ],
)
def test_an_impossible_state_is_refused_by_its_cause(path, value, cause):
    with pytest.raises(ImpossibleError, match=cause):
        take_state(edited(WEB, path, value), "")
