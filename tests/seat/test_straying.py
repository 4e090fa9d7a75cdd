"""Each way in which a house can stray, made by changing the real house's posts and records."""

import re
from dataclasses import replace

import pytest

from bot.records.signature import sign, signer
from bot.seat.follower import own_copy
from bot.seat.journal import SeatAction
from bot.seat.replay import StrayedError
from tests.support.records import KEY
from tests.support.seats import begin, did

OTHER = "ab" * 32


def plus_one(found):
    return f"{found[1]}{int(found[2]) % 6 + 1}"


@pytest.mark.parametrize(
    ("seating", "pattern", "forgery", "complaint"),
    [
        ("bot", r"Daisy to 30", "Daisy to 31", "a target or a level"),
        ("bot", r"\(easy\)", "(perfect)", "a target or a level"),
        ("first", r"(seat 1 commitment) \w+", rf"\1 {OTHER}", "your commitment as abab"),
        ("first", r"\nseat 1 commitment \w+", "", "without showing your commitment"),
        ("first", r"\nseat 2 commitment \w+", "", "not shown seat 2's commitment"),
        ("both", r"(seat 2 commitment) \w+", rf"\1 {OTHER}", "seat 2's commitment as abab"),
        ("bot", r"(Coin: seat )(\d)", lambda m: f"{m[1]}{3 - int(m[2])}", "gives the coin to"),
        ("bot", r"(Roll 2: )(\d)", plus_one, r"gives roll 2 as \d, but the links give \d"),
        ("bot", r"Roll 2:", "Roll 3:", "not a roll that is waiting"),
        ("bot", r"(seat 2 link 2) \w+", rf"\1 {OTHER}", "link 2 of seat 2 is not from"),
        ("bot", r"seat 2 link 2 ", "seat 2 link 3 ", "link 3 when 2 is next"),
        ("bot", r"\nseat 2 link 2 \w+", "", "roll 2 without seat 2's link"),
        ("both", r"(seat 1 link 0) \w+", rf"\1 {OTHER}", "of yours that you did not give"),
        ("bot", r"(Score: )(\d)", plus_one, "gives the score as"),
        ("bot", r"^Banked: \d+", "Banked: 1", r"you banked \d+, but it banked 1"),
        ("bot", r"(\nBanked:) \d+", r"\1 99", "banks 99 with"),
        ("bot", r"\nBanked: .*\nScore: .*\n(.*)play roll", r"\n\1reveal link", "the bot rolls"),
        ("bot", r"reveal link (\d+)", r"reveal link 1\1", "but it is for seat 1 to reveal link"),
        ("bot", r"play roll", "reveal link", "but it is for seat 1 to play roll"),
        ("bot", r"play roll \d+", "commit afresh", "asks seat 1 to commit afresh"),
        # A self-held roller's link comes first.
        ("both", r"(reveal link [1-9].*)\nseat . link .*", r"\1", r"it is for seat . to play"),
        ("bot", r"(?s)^Roll 2.*", "Not your turn yet.", "refuses your"),
        ("bot", r"(?s)^Roll 2.*", "x called it off.\nmatch 2222222222222", "after the coin"),
    ],
)
async def test_a_forged_post(thread, seating, pattern, forgery, complaint):
    thread.forge = lambda text: re.sub(pattern, forgery, text)
    with pytest.raises(StrayedError, match=complaint):
        await begin(thread, seating)
        await thread.play()


def holding(seat, deed):
    return lambda: seat.follower.owed is deed and seat.follower.replay.game.rolls


@pytest.mark.parametrize(
    ("deed", "is_answered", "complaint"),
    [
        (SeatAction.ROLL, False, "goes on without your answer"),
        (SeatAction.ROLL, True, "banks on your turn"),
        (SeatAction.REVEAL, True, r"banks after roll \d+ was called"),
    ],
)
async def test_a_bank_that_nobody_made(thread, deed, is_answered, complaint):
    seat = await begin(thread, "first", target=100)
    await thread.play(lambda: seat.follower.next_roll and holding(seat, deed)())
    parent = thread.write(seat, bank_at=100).ref if is_answered else thread.last
    banked = f"Banked: {seat.follower.replay.game.in_hand} by x."
    thread.house_post(f"{banked}\nx, seat 2 to play roll 3: “roll”.", parent)
    with pytest.raises(StrayedError, match=complaint):
        thread.read()


async def test_a_bot_that_banks_early(thread, monkeypatch):
    monkeypatch.setattr("bot.games.daisy.should_bank", lambda *state: state[-1] > 0)
    await begin(thread, "bot")
    with pytest.raises(StrayedError, match=r"the bot banks with \d in hand"):
        await thread.play()


async def test_a_second_pledge(thread):
    await begin(thread, "bot")
    thread.house_post(thread.posts[0].text[:-64] + OTHER, thread.last)
    with pytest.raises(StrayedError, match="second pledge"):
        thread.read()


def rewritten(*path, to):
    def forge(record, follower):
        for key in path[:-1]:
            record = record[key]
        record[path[-1]] = to

    return forge


def remembered(**facts):
    """A sound record of a match that is not the one which the seat saw."""
    return lambda record, follower: vars(follower).update(facts)


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (rewritten("turns", 0, "rolls", 0, to=7), "fails its check"),
        (rewritten("daisychain", "selfHeld", to=[1, 2]), "selfHeld is not"),
        (rewritten("players", 1, "did", to=did("carol")), "differs from the match in players"),
        (rewritten("note", to="anything"), "differs from the match in note"),
        (rewritten("forfeitReason", to="no-reveal"), "forfeits seat 1 by no-reveal|its check"),
        (remembered(is_leaving=False), "says that you resigned"),
    ],
)
async def test_a_forged_record(thread, forge, complaint):
    seat = await begin(thread, "first", target=100)
    await thread.play(lambda: seat.follower.next_roll > 6 and seat.follower.owed is SeatAction.ROLL)
    await thread.move(seat, SeatAction.RESIGN)
    record = await thread.record()
    forge(record, seat.follower)
    # A house that strays can sign whatever it likes.
    with pytest.raises(StrayedError, match=complaint):
        own_copy(seat.follower, sign(record, KEY))


async def test_the_signature_is_checked_and_kept(thread):
    seat = await begin(thread, "bot")
    await thread.play()
    record = await thread.record()
    assert signer(own_copy(seat.follower, record)) == signer(record) is not None
    record["players"][0]["signature"]["key"] = KEY.did
    with pytest.raises(StrayedError, match="signature does not fit"):
        own_copy(seat.follower, record)


async def test_a_result_with_the_wrong_score(thread):
    thread.forge = lambda text: re.sub(r"(beats \S+) ", r"\1 1", text)
    await begin(thread, "first")
    await thread.play()
    with pytest.raises(StrayedError, match="wrong score"):
        await thread.copies()


async def test_a_record_with_another_pledge(thread):
    seat = await begin(thread, "bot")
    await thread.play()
    seat.follower.pledge = replace(seat.follower.pledge, pledge=OTHER)
    with pytest.raises(StrayedError, match="another pledge"):
        await thread.copies()


async def test_a_salt_from_another_post(thread):
    seat = await begin(thread, "bot")
    said = thread.write(seat)
    await thread.say("alice", said.record["text"], is_read=False)
    thread.posts[-1].parent = said.ref
    thread.read()
    await thread.play()
    with pytest.raises(StrayedError, match="salt is not the post"):
        await thread.copies()
