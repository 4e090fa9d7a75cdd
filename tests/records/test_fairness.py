"""Records that a dishonest house could make. Their dice all follow from their commitments."""

from itertools import count

import pytest

from bot.games import chains
from bot.games.pledge import PostRef, Salt, SaltKind, pledge
from bot.games.strategy import Level
from bot.records.check import check_record
from bot.records.signature import sign
from tests.support.forgeries import chosen_dice
from tests.support.records import ABSENT, ALICE, KEY, SALT_POST, edited, failures, played_record


def self_held(record, seats):
    return edited(record, "daisychain.selfHeld", seats)


def assert_only_the_pledge_fails(record, problem):
    assert failures(record) == {"pledge"}
    assert problem in check_record(record).problem


@pytest.fixture(scope="module")
def long_match():
    return played_record(target=1000, bank_at=60)


def test_the_rig_itself_is_honest_until_told_otherwise():
    assert played_record(dice_type=chosen_dice()) == played_record()


def test_a_salt_tried_until_it_wins():
    salts = (Salt(SaltKind.POST, chains.digest(attempt).hex(), SALT_POST) for attempt in count())
    tries = (played_record(level=Level.EASY, salt=salt) for salt in salts)
    won = next(record for record in tries if record["winner"] == 2)
    assert_only_the_pledge_fails(won, "the salt is not the hash of its post's CID")


def test_an_honest_salt_written_in_after_the_match():
    salt = played_record(salt=Salt.of_phrase("theirs"))["daisychain"]["salt"]
    record = edited(played_record(salt=Salt.of_phrase("ours")), "daisychain.salt", salt)
    assert_only_the_pledge_fails(record, "does not follow from the secret and the salt")


def test_a_post_salt_needs_its_post_and_no_other_kind_has_one():
    record = played_record(salt=Salt.of_post(PostRef(SALT_POST.uri, "bafyreiother")))
    assert_only_the_pledge_fails(edited(record, "daisychain.salt.post", ABSENT), "names a post")
    assert_only_the_pledge_fails(edited(record, "daisychain.salt.kind", "click"), "names a post")


def test_an_early_rechain():
    record = played_record(dice_type=chosen_dice(serves=10))
    assert_only_the_pledge_fails(record, "rechain 1 starts at roll 10, not at roll 1000")


def test_a_chain_that_serves_past_its_thousandth_roll():
    record = played_record(target=1000, bank_at=60, dice_type=chosen_dice((1, 2), length=9000))
    assert_only_the_pledge_fails(self_held(record, [1, 2]), "there is no rechain at roll 1000")


def test_swapped_players():
    record = played_record()
    record["players"].reverse()
    assert_only_the_pledge_fails(record, "the pledge does not follow")


def test_a_secret_other_than_the_pledged_one():
    pledged = played_record(1)["daisychain"]["pledge"]
    record = edited(played_record(2), "daisychain.pledge", pledged)
    assert_only_the_pledge_fails(record, "the pledge does not follow")


def test_a_target_other_than_the_pledged_one():
    record = edited(played_record(resign_after=3), "target", 60)
    assert_only_the_pledge_fails(record, "the pledge does not follow")


@pytest.mark.parametrize("seat", [1, 2])
def test_a_chain_of_the_houses_own_choosing(seat):
    record = played_record(dice_type=chosen_dice([seat]))
    assert_only_the_pledge_fails(record, f"seat {seat}'s commitment from roll 0")
    assert_only_the_pledge_fails(self_held(record, [3 - seat]), f"seat {seat}'s commitment")


@pytest.mark.parametrize("seats", [[2], [1, 2]])
def test_the_bots_seat_called_self_held_afterwards(seats):
    record = played_record(level=Level.EASY, dice_type=chosen_dice(seats))
    assert_only_the_pledge_fails(self_held(record, seats), "the bot's seat is called self-held")


def test_a_seat_called_self_held_twice():
    record = played_record(dice_type=chosen_dice([1]))
    assert_only_the_pledge_fails(self_held(record, [1, 1]), "names a seat twice")


@pytest.mark.parametrize(
    ("seats", "status"), [([1], "passed"), ([2], "passed"), ([1, 2], "not provable")]
)
def test_seats_that_do_hold_their_own_chains(seats, status):
    verdict = check_record(self_held(played_record(dice_type=chosen_dice(seats)), seats))
    assert (verdict.ok, verdict.checks["pledge"]) == (True, status)


def test_a_wrong_pledge_fails_even_with_both_seats_self_held():
    record = self_held(played_record(dice_type=chosen_dice([1, 2])), [1, 2])
    assert_only_the_pledge_fails(edited(record, "daisychain.secret", "0" * 64), "does not follow")


@pytest.mark.parametrize("level", Level)
def test_a_bot_that_strays_from_its_level(level):
    record = edited(played_record(bank_at=6), "players.1.bot", True)
    proof = record["daisychain"]
    proof["level"] = level.value
    proof["pledge"] = pledge("daisy", record["matchId"], ("50", level), ALICE.did, proof["secret"])
    assert failures(record) == {"bot"}


def test_a_bot_whose_level_is_left_out_or_that_is_passed_off_as_a_person():
    unpledged = edited(played_record(), "players.1.bot", True)
    disguised = edited(played_record(level=Level.EASY), "players.1.bot", ABSENT)
    assert_only_the_pledge_fails(unpledged, "a level is pledged exactly when the bot plays")
    assert_only_the_pledge_fails(disguised, "a level is pledged exactly when the bot plays")


def test_a_bot_in_seat_1():
    record = edited(played_record() | {"seat": 2}, "players.0.bot", True)
    assert_only_the_pledge_fails(record, "sits in seat 2")


def test_a_losers_copy_that_moves_the_bots_banks():
    solo = played_record(level=Level.STEADY)
    rebanked = edited(played_record(bank_at=8), "players", solo["players"])
    assert failures(rebanked | {"daisychain": solo["daisychain"]}) == {"bot"}


def test_a_match_that_outlasts_its_chains_checks(long_match):
    starts = [rechain["fromRoll"] for rechain in long_match["rechains"]]
    assert starts[:2] == [1000, 2000]
    assert set(check_record(sign(long_match, KEY), [KEY.did]).checks.values()) == {"passed"}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("rechains", ABSENT),
        ("rechains.-1", ABSENT),
        ("rechains.0.fromRoll", 999),
        ("rechains.1.fromRoll", 1000),
        ("rechains.-1.fromRoll", 2**52),
        ("rechains.0.commitments.1", "0" * 64),
        ("rechains.1.lastReveals.0", "0" * 64),
    ],
)
def test_a_changed_rechain_fails(long_match, path, value):
    assert "dice" in failures(edited(long_match, path, value))


@pytest.mark.parametrize("length", [1, 2, 3, 7])
def test_other_peoples_chains_may_have_any_length(length):
    record = played_record(target=25, dice_type=chosen_dice(length=length))
    del record["daisychain"]
    assert record["rechains"][0]["fromRoll"] == length
    assert check_record(record).ok


def test_a_chain_that_no_roll_used_fails():
    record = played_record(resign_after=0)
    unused = {"commitments": ["0" * 64] * 2, "lastReveals": ["0" * 64] * 2}
    verdict = check_record(record | {"rechains": [{"fromRoll": 1, **unused}]})
    assert verdict.problem.startswith("no roll uses the rechain from roll 1")
