"""A clock may run out on Bluesky only for someone whose repo holds no move."""

import json
from datetime import UTC, datetime

import pytest

from tests.soak.audit import audit
from tests.soak.evidence import Post
from tests.soak.test_audit import honest

MATCH = "g" * 13
PLEDGE = f"Reply “accept”.\nmatch {MATCH}\npledge"
FORFEIT = f"bob ran out of time.\nThe record of match {MATCH}"
# Each post is its second, its author, its parent's second, and its words.
CHALLENGED = [(1, "ann", None, "daisy vs bob"), (2, "bot", 1, PLEDGE)]
BEGUN = [*CHALLENGED, (3, "bob", 2, "accept"), (4, "bot", 3, "bob, your turn")]
CALLED = [
    (2, "bot", None, f"both reply “ready”\nmatch {MATCH}\npledge"),
    (4, "ann", 2, "ready"),
    (5, "bot", 4, f"ann is ready.\nmatch {MATCH}\npledge"),
]
REMINDED = (8, "bot", 4, "⏰ bob, your turn")
MOVED = (8, "bot", None, "⏰ bob, your turn")
ROLLED = (5, "bob", 4, "roll")


def violations(clause, told, records=(), logs=()):
    evidence, roots = honest(), {}
    for at, author, parent, text in sorted(told, key=lambda each: each[0]):
        roots[at] = roots.get(parent, at)
        evidence.posts.append(
            Post(
                at=at,
                text=text,
                whole=text,
                uri=f"post/{at}",
                root=f"post/{roots[at]}",
                parent=parent and f"post/{parent}",
                is_bots=author == "bot",
                people=[name for name in ("ann", "bob") if name == author or f"{name}," in text],
            )
        )
    # Whatever the players meant to do, it is their repos that count.
    evidence.absences[MATCH] = 2
    evidence.records += records
    evidence.logs += logs
    return [each for each in audit(evidence) if each.startswith(clause)]


@pytest.mark.parametrize(
    ("told", "ending", "lost_move"),
    [
        pytest.param([*BEGUN, REMINDED], FORFEIT, None, id="walked away"),
        pytest.param([*BEGUN, ROLLED], FORFEIT, 5, id="hidden"),
        pytest.param([*BEGUN, ROLLED, REMINDED], FORFEIT, 5, id="a reminder plays nothing"),
        pytest.param([*BEGUN, ROLLED, MOVED], FORFEIT, 5, id="left in the old thread"),
        pytest.param([*BEGUN, MOVED, (9, "bob", 8, "bank")], FORFEIT, 9, id="in the new thread"),
        pytest.param([*BEGUN, (31, "bob", 4, "roll")], FORFEIT, None, id="late"),
        pytest.param([*BEGUN, (5, "bob", 4, "back soon")], FORFEIT, None, id="only talk"),
        pytest.param([*BEGUN, ROLLED, (6, "bot", 4, "ann, your turn")], FORFEIT, None, id="played"),
        pytest.param(
            [*BEGUN, ROLLED, (6, "bot", None, "ann, your turn"), (7, "ann", 6, "roll")],
            FORFEIT,
            7,
            id="played in a new thread, and the next lost",
        ),
        pytest.param(CHALLENGED, "The match lapsed.", None, id="ignored"),
        pytest.param([*CHALLENGED, (3, "bob", 2, "accept")], "The match lapsed.", 3, id="accepted"),
        pytest.param(CALLED, "ann wins by walkover.", None, id="absent"),
        pytest.param([*CALLED, (3, "bob", 2, "ready")], "ann wins by walkover.", 3, id="ready"),
    ],
)
def test_a_move_in_a_repo_forbids_a_loss_on_time(told, ending, lost_move):
    found = violations("repos", [*told, (30, "bot", 2, ending)])
    assert len(found) == (lost_move is not None), found
    assert all(f"post/{lost_move} " in each and f"{30 - lost_move}.0 s" in each for each in found)


@pytest.mark.parametrize(("second", "is_fair"), [(24, True), (20, False)])
def test_the_record_dates_a_forfeit_whatever_its_post_says(second, is_fair):
    ended = {"createdAt": "1970-01-01T00:00:24.000Z", "forfeitReason": "turn-timeout"}
    record = honest().records[0] | ended | {"matchId": MATCH}
    told = [*BEGUN, (second, "bob", 4, "roll"), (30, "bot", 4, "ann wins.")]
    assert bool(violations("repos", told, [record])) != is_fair


@pytest.mark.parametrize(
    ("more", "unanswered"),
    [
        pytest.param([(6, "bot", None, "bob, your turn")], 0, id="in a new thread"),
        pytest.param([(6, "bot", 4, "ann, your turn")], 0, id="under the bot's post"),
        pytest.param([REMINDED], 1, id="not by a reminder"),
        pytest.param([(6, "bob", 4, "bank"), (7, "bot", 4, "ann, your turn")], 1, id="one each"),
    ],
)
def test_a_hidden_move_may_be_answered_elsewhere(more, unanswered):
    assert len(violations("replies", [*BEGUN, ROLLED, *more])) == unanswered


@pytest.mark.parametrize(
    ("logged", "is_lost"),
    [
        pytest.param([(10, "expiry")], False, id="lapsed as it was written"),
        pytest.param([(15, "expiry")], True, id="lapsed later"),
        pytest.param([(10, "expiry"), (15, "expiry")], True, id="undone by a kill"),
        pytest.param([(10, "nudge")], True, id="only reminded"),
    ],
)
def test_a_lapse_is_dated_by_the_log_since_its_post_may_be_late(logged, is_lost):
    logs = [
        json.dumps(
            {
                "match": MATCH,
                "alarm": alarm,
                "timestamp": datetime.fromtimestamp(at, UTC).isoformat(),
            }
        )
        for at, alarm in logged
    ]
    told = [*CHALLENGED, (10, "bob", 2, "accept"), (30, "bot", 2, "The match lapsed.")]
    assert bool(violations("repos", told, logs=logs)) == is_lost
