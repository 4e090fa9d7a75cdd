"""The audit passes honest evidence, and names each way of doctoring it."""

import re

import pytest

from tests.soak.audit import audit
from tests.soak.audit_clocks import clocks
from tests.soak.audit_moves import dice_moves
from tests.soak.evidence import Evidence, Message, Post, Sight

DAISY, SEVENUP, WAR, SKY_WAR, CUP = (letter * 13 for letter in "abcde")
SECRETS = {DAISY: "1" * 64, SEVENUP: "2" * 64, WAR: "3" * 64, SKY_WAR: "4" * 64}
END = 100


def keycaps(*faces):
    return " ".join(f"{face}\ufe0f\u20e3" for face in faces)


def message(mark, *texts, at=1):
    texts = [f"{text}\n-# {mark}" for text in texts]
    versions = [Sight(at=at + n, text=text, whole=text) for n, text in enumerate(texts)]
    return Message(versions=versions)


def thread(name, *texts, by_bot=False):
    """Return posts that each answer the last, by a person and the bot in turn."""
    return [
        Post(
            at=n,
            text=text,
            whole=text,
            uri=f"{name}/{n}",
            root=f"{name}/0",
            parent=f"{name}/{n - 1}" if n else None,
            is_bots=by_bot or n % 2 == 1,
        )
        for n, text in enumerate(texts)
    ]


def record(match_id, is_house_copy, **play):
    proof = {"secret": SECRETS[match_id]} | ({"houseCopy": True} if is_house_copy else {})
    ended = {"createdAt": "1970-01-01T00:01:40.000Z", "daisychain": proof}
    return {"matchId": match_id, "players": [{}, {"bot": True}], **ended, **play}


def records(are_house_copies=False):
    turns = [(1, [5, 3], "bank"), (2, [1], "bust"), (1, [6], "win")]
    turns = [{"player": seat, "rolls": rolls, "end": end} for seat, rolls, end in turns]
    rounds = [(1, [[2, 2], [3, 4]]), (2, [[6, 1]]), (1, [[5, 2]])]
    rounds = [{"player": seat, "rolls": rolls} for seat, rolls in rounds]
    return [
        record(DAISY, are_house_copies, turns=turns),
        record(SEVENUP, are_house_copies, rounds=rounds, handoffs=["granted"] * 2),
    ]


def war(game_id):
    ending = f"3 wars; the biggest pot was 10 cards.\nsecret {SECRETS[game_id]}"
    pledge = f"WAR: rules\nmatch {game_id}\npledge"
    return pledge, "Cards after 10 rounds", "Cards after 20 rounds", ending


def honest():
    pledge, ten, twenty, ending = war(SKY_WAR)
    verified = [f"{noun} {each}" for noun in ("record", "house copy") for each in (DAISY, SEVENUP)]
    verified += ["WAR state on Discord", "WAR state on Bluesky"]
    return Evidence(
        messages=[
            message(f"Match {DAISY}", "Daisy to 10"),
            message(
                f"Board {DAISY}",
                f"## {keycaps(5)}\nyour turn",
                f"## {keycaps(5, 3)}\nyour turn",
                f"player01 {keycaps(5, 3)} banked 8\nDaisychain 🌼 bust\nyour turn",
                f"Daisychain 🌼 bust\nplayer01 {keycaps(6)} 6 for the win",
            ),
            message(f"Result {DAISY} · secret {SECRETS[DAISY]}", "player01 wins", at=END),
            message(f"Game {WAR}", *war(WAR)),
            message(f"Sign-up {CUP}", "Tournament #1"),
            message(f"Bracket {CUP}", "Tournament #1\n🏆 player01\n🥈 player02"),
        ],
        presses={DAISY: 4},
        absences={},
        online=[(0, END)],
        posts=[
            *thread(
                "sevenup",
                *("sevenup", f"match {SEVENUP}\npledge"),
                *("roll", "ann: 4 7 → 2 rolls\nDaisychain: 7 → 1 roll"),
                *("roll", f"ann: 7 → 1 roll\nThe record of match {SEVENUP}"),
            ),
            *thread("war", "war", pledge, "flip 10", ten, "flip 10", twenty, "flip all", ending),
            *thread("cup", "tournament create", "Tournament #1"),
            *thread("podium", "Tournament #1\n🏆 ann\n🥈 bob", by_bot=True),
            *thread("result", f"The record of match {DAISY}", by_bot=True),
            *thread("bracket", "A tournament of 2 on Discord is over", by_bot=True),
        ],
        posts_written=["sevenup/1"],
        records=records(),
        house_copies=records(are_house_copies=True),
        war_states={"Discord": {"gamesPlayed": 1}, "Bluesky": {"gamesPlayed": 1}},
        verdicts={name: {"ok": True, "checks": {"referee": "passed"}} for name in verified},
        logs=['{"event": "Move", "level": "info"}\n'],
        credentials=["hunter2"],
        mishaps=[],
        tally={},
    )


def marked(evidence, kind):
    [(_, found)] = evidence.marked(kind)
    return found


def post(evidence, uri):
    return next(each for each in evidence.posts if each.uri == uri)


def change(thing, **fields):
    vars(thing).update(fields)


def reword(sight, old, new):
    change(sight, text=sight.text.replace(old, new))


def without(uri):
    return lambda e: e.posts.remove(post(e, uri))


def again(uri):
    return lambda e: e.posts.append(post(e, uri).model_copy(update={"uri": "again"}))


def logged(words, level="info"):
    return lambda e: e.logs.append(f'{{"event": "{words}", "level": "{level}"}}')


def swap_first_versions(evidence):
    versions = marked(evidence, "Board").versions
    versions[:2] = versions[1::-1]


DOCTORINGS = [
    ("moves: match a+ showed", lambda e: reword(marked(e, "Board").versions[0], "5", "4")),
    ("moves: match a+ showed", swap_first_versions),
    ("moves: match b+ showed", lambda e: reword(post(e, "sevenup/3"), "4 7", "9 7")),
    (
        "moves: 3 moves were made in a+, and its record holds 4",
        lambda e: e.presses.update({DAISY: 3}),
    ),
    (
        "moves: 5 moves were made in a+, and its record holds 4",
        lambda e: e.presses.update({DAISY: 5}),
    ),
    ("moves: 3 moves were made in b+", again("sevenup/2")),
    ("moves: the board of a+ does not show its end", lambda e: marked(e, "Board").versions.pop()),
    ("moves: no dice could be read in b+", lambda e: [reword(p, "→", "=") for p in e.posts]),
    ("flips: game c+ went from round 0 to 20", lambda e: marked(e, "Game").versions.pop(1)),
    ("flips: game d+ went from round 10 to 30", lambda e: reword(post(e, "war/5"), "20", "30")),
    ("flips: game d+ does not show its end", without("war/7")),
    ("flips: 1 games .* and 2", lambda e: e.war_states["Bluesky"].update(gamesPlayed=2)),
    ("replies: sevenup/2 .* has 0 replies", without("sevenup/3")),
    ("replies: sevenup/2 .* has 2 replies", again("sevenup/3")),
    ("replies: .* was posted twice", again("podium/0")),
    ("replies: sevenup/1 was rewritten", lambda e: e.posts_written.append("sevenup/1")),
    ("messages: Result a+ is doubled", lambda e: e.messages.append(marked(e, "Result"))),
    ("messages: Nudge a+ outlived", lambda e: e.messages.append(message(f"Nudge {DAISY}", "⏰"))),
    ("records: match b+ has 0 records", lambda e: e.records.pop()),
    ("records: match a+ has 2 records", lambda e: e.records.append(e.records[0])),
    ("records: match b+ has 0 house copies", lambda e: e.house_copies.pop()),
    ("records: match a+ has 2 house copies", lambda e: e.house_copies.append(e.house_copies[0])),
    ("records: match a+ has 0 result posts", without("result/0")),
    ("records: match a+ shows no result", lambda e: e.messages.remove(marked(e, "Result"))),
    ("records: the house copy of a+ is not", lambda e: e.house_copies[0]["turns"].pop()),
    ("verdicts: record a+", lambda e: e.verdicts[f"record {DAISY}"].update(ok=False, problem="")),
    ("verdicts: house copy b+", lambda e: e.verdicts.pop(f"house copy {SEVENUP}")),
    ("verdicts: WAR state on Discord", lambda e: e.verdicts.pop("WAR state on Discord")),
    (
        "verdicts: house copy a+ does not pass `referee`",
        lambda e: e.verdicts[f"house copy {DAISY}"]["checks"].update(referee="not provable"),
    ),
    ("clocks: .* a+", lambda e: e.records[0].update(forfeitReason="turn-timeout")),
    ("clocks: .* b+", lambda e: e.records[1]["handoffs"].append("auto")),
    ("clocks: .*walkover", lambda e: e.messages.append(message("", "ann wins by walkover."))),
    (
        "tournaments: #1 on Discord has no",
        lambda e: reword(marked(e, "Bracket").versions[0], "🥈", ""),
    ),
    ("tournaments: #1 on Bluesky has no", without("podium/0")),
    ("tournaments: none was planned on Bluesky", lambda e: e.posts.clear()),
    ("tournaments: .* 2 podium posts", again("bracket/0")),
    ("secrets: .* a+ showed", lambda e: change(marked(e, "Result").versions[0], at=END - 1)),
    (
        "secrets: .* a+ showed",
        lambda e: change(marked(e, "Board").versions[0], whole=SECRETS[DAISY]),
    ),
    ("secrets: .* b+ showed", lambda e: change(post(e, "sevenup/1"), whole=SECRETS[SEVENUP])),
    ("secrets: .* c+ showed", lambda e: change(marked(e, "Game").versions[1], whole=SECRETS[WAR])),
    ("secrets: .* d+ is in log 1", logged(SECRETS[SKY_WAR])),
    ("logs: log 1 holds a token or password", logged("hunter2")),
    ("logs: log 1 holds an error", logged("Oops", "error")),
    ("logs: log 1 holds an error", lambda e: e.logs.append("Traceback (most recent call last):")),
    ("activity: only 1 .* Discord", lambda e: e.tally.update({"Kills: while busy": 5})),
    ("activity: nobody whose board", lambda e: e.tally.update({"Kills: while busy": 1})),
    ("activity: no clock ran out on Bl", lambda e: e.tally.update({"Kills: while busy": 1})),
    ("process: run 3 ended by itself", lambda e: e.mishaps.append("run 3 ended by itself")),
]


def test_honest_evidence_passes():
    assert audit(honest()) == []


@pytest.mark.parametrize(("first", "is_honest"), [("2 rolls", True), ("3 rolls", False)])
def test_rounds_told_by_length_alone_must_be_the_records(first, is_honest):
    evidence = honest()
    change(post(evidence, "sevenup/3"), text=f"ann: {first}\nDaisychain: 1 roll")
    reword(post(evidence, "sevenup/5"), "7 → ", "")
    assert (audit(evidence) == []) == is_honest


@pytest.mark.parametrize("calls", [1, 2])
def test_one_call_to_a_seat_may_stand_beside_its_lapse(calls):
    evidence = honest()
    seat = thread("seat", "A pledge", "Its end", by_bot=True)
    call = seat[1].model_copy(update={"uri": "call", "text": "@bob, here is your table"})
    evidence.posts += seat + [call] * calls
    assert audit(evidence) == ["replies: someone was called twice under seat/0"] * (calls - 1)


def test_a_board_may_slip_back_for_a_moment():
    evidence = honest()
    versions = marked(evidence, "Board").versions
    versions[2:2] = versions[:2]
    assert audit(evidence) == []


@pytest.mark.parametrize("has_left", [True, False])
def test_a_solo_match_lapses_with_no_record_only_if_its_player_left(has_left):
    evidence, match_id = honest(), "f" * 13
    evidence.messages.append(message(f"Match {match_id}", "ann never rolled, so the match lapsed."))
    evidence.absences |= {match_id: 0} if has_left else {}
    assert (audit(evidence) == []) == has_left


def board(at, move=4, match_id=DAISY, **fields):
    text = f"your turn\n-# Board {match_id}"
    return Message(
        versions=[Sight(at=at, text=text, whole=f"dc1:roll:{match_id}:{move}")], **fields
    )


def taken(at, gone_at):
    return board(at, gone_at=gone_at, is_standing=False, was_taken=True)


@pytest.mark.parametrize(
    ("words", "was_taken", "presses", "found"),
    [
        ("The dice pass by themselves", True, 3, []),
        ("The dice pass by themselves", True, 2, ["moves"]),
        ("The dice pass by themselves", False, 3, ["moves", "clocks"]),
        ("Move within 20 seconds", True, 3, ["moves", "clocks"]),
    ],
)
def test_only_dice_whose_board_was_taken_may_pass_by_themselves(words, was_taken, presses, found):
    evidence = honest()
    lost = message(f"Board {SEVENUP}", f"ann: 4 7 → 2 rolls\n{words}")
    change(lost, gone_at=2, is_standing=not was_taken, was_taken=was_taken)
    evidence.messages.append(lost)
    evidence.presses[SEVENUP] = presses
    evidence.records[1]["handoffs"][0] = "auto"
    violations = [*dice_moves(evidence), *clocks(evidence)]
    assert ["moves" if "moves" in each else "clocks" for each in violations] == found


def short_allowances(evidence):
    return [each for each in audit(evidence) if re.match("allowances|clocks", each)]


@pytest.mark.parametrize(
    ("boards", "online", "seconds"),
    [
        pytest.param([board(80)], [(0, END)], None, id="whole"),
        pytest.param([taken(60, 62), board(80)], [(0, END)], None, id="put back"),
        pytest.param([board(70)], [(0, 80), (90, END)], None, id="downtime given back"),
        pytest.param([], [(0, END)], 0, id="never shown"),
        pytest.param([board(85)], [(0, END)], 15, id="late"),
        pytest.param([taken(80, 82)], [(0, END)], 2, id="deleted or locked"),
        pytest.param([taken(80, 82), board(84)], [(0, END)], 18, id="no fresh clock"),
        pytest.param([board(10, move=3), board(95)], [(0, END)], 5, id="an earlier move's"),
        pytest.param([board(88), board(88)], [(0, END)], 12, id="two at once"),
        pytest.param([board(70)], [(0, 80), (95, END)], 15, id="downtime counted"),
    ],
)
def test_a_forfeit_needs_a_usable_board_for_the_whole_allowance(boards, online, seconds):
    evidence = honest()
    evidence.records[0].update(forfeitReason="turn-timeout")
    change(evidence, absences={DAISY: 4}, online=online, messages=evidence.messages + boards)
    said = (
        f"allowances: match {DAISY} was lost on time after {seconds}.0 s of 20 with a usable board"
    )
    assert short_allowances(evidence) == ([] if seconds is None else [said])


@pytest.mark.parametrize(("shown_at", "is_fair"), [(30, True), (45, False)])
def test_so_does_a_walkover(shown_at, is_fair):
    evidence, match_id = honest(), "f" * 13
    header = message(f"Match {match_id}", "ann wins by walkover.", at=50)
    evidence.messages += [header, board(shown_at, 0, match_id)]
    evidence.absences[match_id] = 0
    assert [each.split(":")[0] for each in audit(evidence)] == ([] if is_fair else ["allowances"])


@pytest.mark.parametrize(("violation", "doctor"), DOCTORINGS, ids=[each for each, _ in DOCTORINGS])
def test_doctored_evidence_fails(violation, doctor):
    evidence = honest()
    doctor(evidence)
    violations = audit(evidence)
    assert any(re.match(violation, each) for each in violations), violations
