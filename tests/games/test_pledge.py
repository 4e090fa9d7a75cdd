from hashlib import sha256

from bot.games.beacon import CHAIN_HASH
from bot.games.daisy import Daisy
from bot.games.pledge import PostRef, Salt, SaltKind, pledge, seed
from bot.games.strategy import Level
from tests.support.beacon import REAL_ROUNDS


def hashed(text):
    return sha256(text.encode()).hexdigest()


def test_the_pledge_binds_game_match_terms_player_and_secret():
    solo = pledge("daisy", "ID", Daisy(50, Level.EASY).pledge_terms, "did:x:a", "5e")
    duel = pledge("daisy", "ID", Daisy(25).pledge_terms, "did:x:a", "5e")
    assert solo == hashed("daisychain|pledge|daisy|ID|50|easy|did:x:a|5e")
    assert duel == hashed("daisychain|pledge|daisy|ID|25||did:x:a|5e")


def test_a_seed_follows_from_secret_salt_seat_and_chain():
    assert seed("5e", "5a", 2, 3).hex() == hashed("daisychain|seed|5e|5a|2|3")


def test_a_salt_is_the_hash_of_its_source():
    assert Salt.of_post(PostRef("at://a.test/b.c.d/e", "bafycid")).value == hashed("bafycid")
    assert Salt.of_click("1234").value == hashed("1234")


def test_a_phrase_is_trimmed_and_composed():
    assert Salt.of_phrase("  cafe\u0301 Noir\n").value == hashed("caf\u00e9 Noir")


def test_a_beacons_salt_is_its_round_alone_and_still_a_click():
    given = REAL_ROUNDS[1]
    value = hashed(f"daisychain|drand|{CHAIN_HASH}|1000|{given.signature}")
    assert Salt.of_beacon(given) == Salt(SaltKind.CLICK, value, beacon=given)
