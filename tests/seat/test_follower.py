"""An honest house is followed to the end, whatever else is said in its thread."""

import pytest

from bot.seat.follower import Follower
from bot.seat.journal import Journal, Mode, OwnPost, SeatAction
from tests.support.chains import Holder, shorten_chains
from tests.support.seats import begin, did

SEATINGS = {"bot": [1], "first": [1], "second": [2], "both": [1, 2]}


def at(seat, deed):
    return lambda: seat.follower.owed is deed and seat.follower.next_roll > 0


@pytest.mark.parametrize("seating", SEATINGS)
async def test_a_whole_match_gives_each_seat_its_copy_and_each_link_once(thread, seating):
    seat = await begin(thread, seating)
    await thread.play()
    copies = await thread.copies()
    assert [each["seat"] for each in copies] == SEATINGS[seating]
    assert copies[0]["daisychain"]["selfHeld"] == SEATINGS[seating]
    said = [each for each in seat.journal.entries if isinstance(each, OwnPost)]
    links = [each.hash for each in said if each.deed in (SeatAction.ROLL, SeatAction.REVEAL)]
    assert links == [seat.journal.link(roll) for roll in range(thread.match.dice.next_roll)]


@pytest.mark.parametrize("seating", SEATINGS)
async def test_chatter_changes_nothing_and_the_journal_brings_the_match_back(thread, seating):
    seat = await begin(thread, seating)
    rival = "alice" if seating == "second" else "bob"
    stranger = Holder("carol")
    await thread.say("carol", f"daisy easy to 100 {stranger.commit()}")
    while thread.match.phase.is_live:
        await thread.wait(61)
        await thread.say("carol", f"reveal {stranger.link()}")
        await thread.say("dave", "status")
        await thread.say(rival, f"roll {'0' * 64}")
        mover = next((each for each in thread.seats if each.follower.owed), None)
        said = mover and thread.write(mover)
        # Answered after the move was written, and so a step behind it.
        await thread.say(rival, "status")
        await thread.say(seat.name, "status")
        await (thread.send(mover, said) if mover else thread.say(rival, "roll to 8"))

        journal = Journal.model_validate_json(seat.journal.model_dump_json())
        again = Follower(journal)
        for entry in journal.entries:
            again.take(entry)
        assert (again.owed, again.position) == (seat.follower.owed, seat.follower.position)
    assert await thread.copies()


async def test_words_that_the_house_quotes_are_not_its_own(thread):
    seat = await begin(thread, "first")
    await thread.play(at(seat, SeatAction.ROLL))
    quoted = "Roll 1: 6 for x.\nx, seat 1 to reveal link 9: “reveal HEX”."
    thread.house_post(f"Logged as a wish: {quoted}", thread.ref(did("bob")))
    thread.read()
    assert seat.follower.owed is SeatAction.ROLL


@pytest.mark.parametrize("seating", ["bot", "both"])
async def test_a_fresh_chain_follows_one_that_runs_out(thread, seating, monkeypatch):
    shorten_chains(monkeypatch, 50)
    # Nobody banks, so that a match outlasts a chain.
    monkeypatch.setattr("bot.games.daisy.OFFERED_TARGETS", range(10, 1001))
    monkeypatch.setattr("bot.games.daisy.should_bank", lambda *_: False)
    monkeypatch.setattr("bot.games.strategy._BANKS_AT", {"easy": 1000})
    seat = await begin(thread, seating, target=1000)
    await thread.play(lambda: seat.follower.next_roll > 53, bank_at=1000)
    await thread.move(seat, SeatAction.RESIGN)
    (rechain,) = (await thread.copies())[0]["rechains"]
    assert rechain["commitments"][0] == seat.journal.commitment(50) != seat.journal.commitment(0)


@pytest.mark.parametrize("seating", ["first", "both"])
async def test_a_rival_whose_posts_cannot_be_read_is_still_played(thread, seating):
    class Unreadable(dict):
        def get(self, _):
            return None

    thread.words = Unreadable()
    await begin(thread, seating)
    await thread.play()
    assert (await thread.copies())[0]["daisychain"]["selfHeld"] == SEATINGS[seating]


async def test_a_match_is_followed_out_of_a_closed_thread(thread):
    seat = await begin(thread, "first")
    await thread.play(at(seat, SeatAction.ROLL))
    said = thread.write(seat)
    await thread.say(seat.name, said.record["text"], said.ref, is_read=False)
    moved = thread.posts[-1]
    moved.root, moved.parent, moved.answers = moved.ref, None, None
    thread.read()
    assert (seat.follower.position.root, seat.follower.unanswered) == (moved.ref, None)


async def test_a_bank_and_a_resignation_by_hand_are_the_players_own(thread):
    seat = await begin(thread, "first", target=100)
    await thread.play(lambda: at(seat, SeatAction.ROLL)() and seat.follower.replay.game.rolls)
    await thread.say("alice", "Hold!")
    await thread.say("alice", "resign")
    assert (await thread.copies())[0]["forfeitReason"] == "away"


@pytest.mark.parametrize(
    ("deed", "reason"), [(SeatAction.ROLL, "turn-timeout"), (SeatAction.REVEAL, "no-reveal")]
)
async def test_a_forfeit_is_copied_by_both_seats(thread, deed, reason):
    await thread.play(at(await begin(thread, "both", target=100), deed))
    await thread.wait(181)
    assert [(each["winner"], each["forfeitReason"]) for each in await thread.copies()] == [
        (2, reason)
    ] * 2


@pytest.mark.parametrize(
    ("name", "words", "why"),
    [("bob", "decline", "declined"), ("alice", "cancel", "called it off"), ("", "", "Nobody")],
)
async def test_a_challenge_that_closes_says_why(thread, name, words, why):
    seat = await thread.sit("alice", Mode.CHALLENGE, subject="bob")
    await (thread.say(name, words) if name else thread.wait(601))
    assert why in seat.follower.end.why


async def test_a_match_abandoned_before_the_coin_says_so(thread):
    seat = await begin(thread, "both")
    await thread.move(seat)
    await thread.wait(181)
    assert all("left before the coin" in each.follower.end.why for each in thread.seats)


async def test_an_open_seat_that_is_taken_is_a_refusal(thread):
    seat = await thread.sit("alice", Mode.OPEN)
    await thread.say("carol", "accept")
    late = await thread.sit("bob", Mode.ACCEPT)
    assert seat.follower.rival == did("carol")
    assert "no longer open" in late.follower.refusal
