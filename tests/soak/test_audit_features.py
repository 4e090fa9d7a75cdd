"""The same for events, the beacon, the daily game, the profile and the site."""

import re
from datetime import UTC, datetime

import pytest

from bot.records.ids import make_tid
from tests.soak.audit import audit
from tests.soak.audit_daily import score_of, turns_at
from tests.soak.evidence import Act, Entry, Visit
from tests.soak.ingredients import FULL_KILLS, ingredients
from tests.soak.test_audit import (
    DAISY,
    END,
    SECRETS,
    SEVENUP,
    again,
    change,
    honest,
    message,
    post,
    reword,
    thread,
    without,
)
from tests.support.beacon import signed_round

CLOSE = 1_800_000_000
FIRST, LAST, LATE = [100] * 5, [2] * 5, [9] * 5
SCORE = score_of(turns_at(CLOSE), LAST)
RESULT = f"Daisy daily #1: {SCORE} 🟩🌼\nRank 1 of 2."
AWARDED, REPLAYED = "An organiser has awarded the match.", "An organiser has ordered a replay."


def id_at(second):
    return make_tid(datetime.fromtimestamp(second, UTC), 0)


def in_swiss(evidence, mark, *texts):
    evidence.messages.append(message(mark, *texts).model_copy(update={"server": "Swiss"}))


def fixture(evidence, opened_at, ending, pair="player01 v player02"):
    in_swiss(evidence, f"Match {id_at(opened_at)}", pair, ending)


def game(opened_at, ended_at, pair="player01 v player02", **fields):
    def add(evidence):
        fixture(evidence, opened_at, "player01 wins", pair)
        ended = datetime.fromtimestamp(ended_at, UTC).isoformat()
        own = {"matchId": id_at(opened_at), "createdAt": ended} | fields
        evidence.records.append(evidence.records[1] | own)

    return add


def hold_a_swiss(evidence):
    in_swiss(evidence, "Sign-up 1", "Tournament #1")
    in_swiss(evidence, "Bracket 1", "Tournament #1\nNo podium")
    fixture(evidence, 5, AWARDED)
    fixture(evidence, 15, REPLAYED)
    for second, verb in enumerate(("award", "replay", "pause", "resume", "drop", "add"), 1):
        reason = None if verb == "drop" else verb
        evidence.acts.append(
            Act(
                verb=verb,
                server="Swiss",
                player=None if verb in ("pause", "resume") else "player01",
                at=10 * second,
                reason=reason,
                answer="⚖️" if reason else "player01 is out of it",
                answered_at=10 * second + 1,
            )
        )
        in_swiss(evidence, "", f"Reason: “{verb}”")


def salt_a_match(evidence):
    header = evidence.messages[0]
    reword(header.versions[0], "Daisy to 10", "A public beacon will salt the dice")
    header.next_round = 7
    for record in (evidence.records[0], evidence.house_copies[0]):
        given = {"round": 7, "signature": signed_round(7).signature}
        record["daisychain"]["salt"] = {"beacon": given}
    for noun in ("record", "house copy"):
        evidence.verdicts[f"{noun} {DAISY}"]["checks"]["beacon"] = "passed"


def play_a_day(evidence):
    evidence.closes_at, evidence.daily_shown, evidence.liked = CLOSE, {"ann": RESULT}, ["entry/0"]
    evidence.entries = [
        Entry(person="ann", numbers=FIRST, at=CLOSE - 9, taken_at=CLOSE - 8),
        Entry(person="ann", numbers=LAST, at=CLOSE - 5, taken_at=CLOSE - 4),
        Entry(person="ann", numbers=LATE, at=CLOSE + 1, taken_at=CLOSE + 2),
        Entry(person="did:bob", numbers=LAST, at=CLOSE - 5, taken_at=CLOSE - 4, uri="entry/0"),
    ]
    evidence.posts += thread("entry", "daily 2", RESULT)
    for day, table in ((1, ""), (2, f"#1 ann: {SCORE}\n")):
        evidence.messages.append(message("", f"{table}Daisy daily #{day} is open"))
        evidence.posts += thread(f"day{day}", f"Daisy daily #{day}: how far", by_bot=True)


def look_from_outside(evidence):
    evidence.posts += thread("share", "share", "I'll post it on my profile")
    evidence.posts += thread("shared", f"check match {SEVENUP}. Your turn? Reply", by_bot=True)
    evidence.shares["share/0"] = SEVENUP
    served = {"record": honest().records[1], "hashes": [SECRETS[SEVENUP]]}
    evidence.visits = [
        Visit(path=f"/m/{SEVENUP}.json", status=200, asked_at=END, at=END + 1, **served),
        Visit(path=f"/m/{SEVENUP}", status=404, asked_at=2, at=3),
    ]


def full():
    evidence = honest()
    for add in (hold_a_swiss, salt_a_match, play_a_day, look_from_outside):
        add(evidence)
    return evidence


def saying(evidence, words):
    return next(each for each in evidence.messages if words in each.text)


def unsaid(words):
    return lambda e: e.messages.remove(saying(e, words))


def repeated(words):
    return lambda e: e.messages.append(saying(e, words))


def beacon(evidence):
    return evidence.records[0]["daisychain"]["salt"]["beacon"]


def both(*doctors):
    return lambda e: [doctor(e) for doctor in doctors]


def scored_by(numbers):
    score = score_of(turns_at(CLOSE), numbers)
    return lambda e: e.daily_shown.update(ann=f"Daisy daily #1: {score} 🟩\nRank 1 of 2.")


DOCTORINGS = [
    ("tournaments: #1 on Discord .Swiss. has no", unsaid("No podium")),
    ("pairings: player01 and player02 met again", both(game(61, 62), game(63, 64))),
    ("pairings: player01 was still", both(game(61, 64), game(63, 65, "player01 v player03"))),
    ("rulings: pause .* 0 times", unsaid("“pause”")),
    ("rulings: add .* 2 times", repeated("“add”")),
    ("rulings: award .* 1 times", lambda e: change(e.acts[0], answer="They have no such match.")),
    (
        "rulings: award .* 2 times",
        both(repeated("“award”"), lambda e: change(e.acts[0], answer=None)),
    ),
    ("rulings: .* played out in spite of a referee's award", game(8, 12)),
    ("records: .* has 0 records", lambda e: fixture(e, 7, "Open the board")),
    ("rulings: .* no referee's replay", lambda e: fixture(e, 16, REPLAYED)),
    ("rulings: .* no referee's award", lambda e: change(e.acts[0], player="player03")),
    ("rulings: .* opened in spite of a pause", game(35, 45)),
    ("rulings: .* opened in spite of a drop", game(55, 65)),
    ("rulings: .* lost on time in spite of a pause", game(25, 35, forfeitReason="turn-timeout")),
    ("records: .* has 1 records", lambda e: e.records[0].update(matchId=id_at(5))),
    ("salts: match a+ was promised", lambda e: e.records[0]["daisychain"].pop("salt")),
    ("salts: match a+ was not", lambda e: reword(e.messages[0].versions[0], "beacon", "")),
    ("salts: match a+ has round 7", lambda e: change(e.messages[0], next_round=6)),
    ("salts: .* forged", lambda e: beacon(e).update(signature=signed_round(6).signature)),
    ("verdicts: .* `beacon`", lambda e: e.verdicts[f"record {DAISY}"]["checks"].pop("beacon")),
    ("daily scores: ann scored", scored_by(FIRST)),
    ("daily scores: ann scored", scored_by(LATE)),
    ("daily scores: ann scored", lambda e: change(e, closes_at=CLOSE + 0.5)),
    ("daily scores: did:bob was told 0", without("entry/1")),
    ("daily scores: did:bob was told 2", again("entry/1")),
    ("daily scores: did:bob was ranked 2", lambda e: reword(post(e, "entry/1"), "k 1", "k 2")),
    ("daily scores: the server's", lambda e: reword(saying(e, "#2 is").versions[0], ": ", ": 1")),
    ("daily posts: day 2 has 0 posts on Discord", unsaid("#2 is open")),
    ("daily posts: day 1 has 2 posts on Bluesky", again("day1/0")),
    ("daily posts: entry/0 has 0 likes", lambda e: e.liked.clear()),
    ("daily posts: entry/0 has 2 likes", lambda e: e.liked.append("entry/0")),
    ("profile: match b+ was shared 0", without("shared/0")),
    ("profile: match b+ was shared 2", again("shared/0")),
    ("profile: match b+ was shared 1", lambda e: e.shares.clear()),
    ("profile: match b+ could not", without("share/1")),
    ("profile: the invitation", lambda e: e.posts.extend(thread("s", "🪑 Open seat", by_bot=True))),
    ("pages: .* answered 500", lambda e: change(e.visits[1], status=500)),
    ("pages: .* answered 404", lambda e: change(e.visits[0], status=404)),
    ("pages: .* before its match ended", lambda e: change(e.visits[1], status=200)),
    ("pages: .* not the match's record", lambda e: e.visits[0].record["rounds"].pop()),
    ("secrets: .* b+ was on /m/", lambda e: e.visits[1].hashes.append(SECRETS[SEVENUP])),
]


def test_honest_evidence_passes():
    assert audit(full()) == []


@pytest.mark.parametrize(("violation", "doctor"), DOCTORINGS, ids=[each for each, _ in DOCTORINGS])
def test_doctored_evidence_fails(violation, doctor):
    evidence = full()
    doctor(evidence)
    violations = audit(evidence)
    assert any(re.match(violation, each) for each in violations), violations


def test_an_entry_whose_receipt_came_after_the_close_may_count_or_not():
    evidence = full()
    change(evidence.entries[2], at=CLOSE - 1)
    assert audit(evidence) == []
    scored_by(LATE)(evidence)
    assert not any("scored" in each for each in audit(evidence))


@pytest.mark.parametrize(("opened_at", "is_explained"), [(7, True), (55, False)])
def test_a_match_may_end_unseen_with_its_table_only_by_a_ruling(opened_at, is_explained):
    evidence = full()
    fixture(evidence, opened_at, "Open the board")
    change(evidence.messages[-1], is_standing=False, was_taken=True)
    assert any("has 0 records" in each for each in audit(evidence)) != is_explained


def test_the_score_is_the_manuals():
    assert [score_of([(6, 5, 4, 1)], [number]) for number in (10, 15, 20)] == [11, 15, 0]


def test_a_full_soak_names_all_that_never_happened():
    bare, evidence = honest(), full()
    for each in (bare, evidence):
        each.tally["Kills: while idle"] = FULL_KILLS
    assert {f"ingredients: {name} never happened" for name in ingredients(bare)} <= set(audit(bare))
    missing = "\n".join(each for each in audit(evidence) if each.startswith("ingredients"))
    assert "arena" in missing and not re.search("Referee|salted|Daily: results|shared", missing)
