import pytest

from bot.games.strategy import Level
from bot.records.check import check_record
from tests.support.records import ABSENT, edited, failures, played_record

RECORD = played_record()


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("seat", True, "seat should be a valid integer"),
        ("winner", 3, "winner should be less than or equal to 2"),
        ("target", 50.0, "target should be a valid integer"),
        ("target", 1001, "target should be less than or equal to 1000"),
        ("target", ABSENT, "target is missing"),
        ("matchId", "zzzzzzzzzzzzz", "matchId should be a TID"),
        ("matchId", RECORD["matchId"] + "\n", "matchId should be a TID"),
        ("turns.1.rolls.0", "4", "turn 2's die 1 should be a valid integer"),
        ("turns.1.rolls.0", True, "turn 2's die 1 should be a valid integer"),
        ("turns.1.rolls.0", 7, "turn 2's die 1 should be less than or equal to 6"),
        ("turns.0.rolls", [], "turn 1's rolls should have at least 1 item"),
        ("turns.0.end", "hold", "turn 1's end should be 'bank', 'bust', 'win' or 'forfeit'"),
        ("ending", "draw", "ending should be 'won' or 'forfeit'"),
        ("ending", "forfeit", "a forfeit needs a forfeitReason"),
        ("forfeitReason", "away", "a won match has no forfeitReason"),
        ("forfeitReason", "resigned", "forfeitReason should be 'turn-timeout'"),
        ("players.1", ABSENT, "players should have at least 2 items"),
        ("players.1.glaze", "jade", "both players have the same glaze"),
        ("players.1.bot", False, "player 2's bot should be true or absent"),
        ("players.1.bot", 1, "player 2's bot should be a valid boolean"),
        ("players.0.bot", True, "seat 1 is a bot's"),
        ("players.1.did", "bob", "player 2's did should be a DID"),
        ("players.1.handle", "bob", "player 2's handle should be a handle"),
        ("commitments.0", "A" * 64, "commitment 1 should be 64 lower-case hex digits"),
        ("createdAt", "2026-03-14T15:09:26", "createdAt should be a date and time with its zone"),
        ("createdAt", "2026-02-30T15:09:26Z", "createdAt should be a date and time that exists"),
        ("house", {"uri": "at://a.test"}, "house's cid is missing"),
        ("rechains", None, "rechains should be a valid list"),
        ("daisychain", None, "daisychain should be an object"),
        ("daisychain", {}, "daisychain's v is missing"),
        ("daisychain.v", 2, "daisychain's v should be 1"),
        ("daisychain.v", True, "daisychain's v should be a valid integer"),
        ("daisychain.salt.kind", "dream", "daisychain's salt's kind should be 'post'"),
        ("daisychain.selfHeld", [], "daisychain's selfHeld should have at least 1 item"),
        ("daisychain.houseCopy", False, "daisychain's houseCopy should be true or absent"),
    ],
)
def test_a_misfit_fails_shape_and_proves_nothing_else(path, value, problem):
    verdict = check_record(edited(RECORD, path, value))
    assert verdict.problem.startswith(problem)
    assert list(verdict.checks.values()) == ["failed", *["not provable"] * 4]


def test_a_copy_cannot_be_the_bots():
    assert failures(edited(played_record(level=Level.EASY), "seat", 2)) == {"shape"}


def test_a_house_copy_is_seat_1s():
    assert failures(edited({**RECORD, "seat": 2}, "daisychain.houseCopy", True)) == {"shape"}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("mood", {"sunny": [None]}),
        ("turns.0.took", 1.5),
        ("daisychain.note", "hello"),
        ("players.1.glaze", "celadon"),
        ("players.1.did", "did:web:example.com"),
        ("players.1.handle", "handle.invalid"),
        ("createdAt", "2026-03-14T16:09:26.123456789+01:00"),
        ("rechains", []),
    ],
)
def test_what_the_lexicon_leaves_open_is_fine(path, value):
    assert check_record(edited(RECORD, path, value)).ok


@pytest.mark.parametrize("turns", [1, 20])
def test_over_100_000_rolls_are_refused_by_name(turns):
    def with_rolls(count):
        turn = {"player": 1, "rolls": [2] * (count // turns), "end": "bank"}
        return check_record({**RECORD, "turns": [turn] * turns})

    assert "over 100,000 rolls" in with_rolls(100_000 + turns).problem
    assert "over 100,000 rolls" not in with_rolls(100_000).problem
