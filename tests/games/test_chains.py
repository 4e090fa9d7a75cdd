from hashlib import sha256
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games import chains

SEEDS = (b"\x11" * 32, b"\x22" * 32)
MATCH_ID = "3my5klkhg227s"
KNOWN_ROLLS = [1, 1, 3, 1, 5, 1, 3, 1, 5, 1, 4, 6, 5, 4, 2, 4, 3, 3, 4, 2]


def links(number):
    return [chains.link_at(seed, number).hex() for seed in SEEDS]


def test_known_commitments():
    assert [chains.commitment(seed).hex()[:8] for seed in SEEDS] == ["4a5bac3f", "fc8ec30f"]


def test_known_coin():
    assert chains.coin("daisy", MATCH_ID, *links(0)) == 2


def test_known_rolls():
    rolls = [next(chains.roll("daisy", MATCH_ID, n, *links(n))) for n in range(1, 21)]
    assert rolls == KNOWN_ROLLS


def test_first_faces_agrees_with_roll_even_where_a_byte_is_skipped():
    links1, links2 = map(list, zip(*map(links, range(400)), strict=True))
    throws = [(MATCH_ID, n, links1[n], links2[n]) for n in range(1, 400)]
    assert any(chains.digest("daisy", "roll", *throw)[0] >= 252 for throw in throws)
    expected = [next(chains.roll("daisy", *throw)) for throw in throws]
    assert chains.first_faces("daisy", MATCH_ID, links1, links2) == expected


@given(st.binary(min_size=32, max_size=32), st.integers(1, 999))
def test_each_link_hashes_to_the_one_before(seed, index):
    assert sha256(chains.link_at(seed, index)).digest() == chains.link_at(seed, index - 1)


def test_a_chain_runs_from_below_its_commitment_down_to_its_seed():
    assert sha256(chains.link_at(SEEDS[0], 0)).digest() == chains.commitment(SEEDS[0])
    assert chains.link_at(SEEDS[0], 999) == SEEDS[0]


def test_a_long_match_climbs_from_its_seed_only_once(monkeypatch):
    hashed, seed = [], b"\x33" * 32
    monkeypatch.setattr(chains, "sha256", lambda link: hashed.append(link) or sha256(link))
    for index in range(900):
        chains.link_at(seed, index)
    assert hashed.count(seed) == 1


def test_every_face_has_the_same_number_of_bytes():
    faces = list(islice(chains.faces(bytes(range(256))), 252))
    assert [faces.count(face) for face in range(1, 7)] == [42] * 6


@pytest.mark.parametrize("skipped", [252, 253, 254, 255])
def test_high_bytes_are_skipped(skipped):
    assert next(chains.faces(bytes([skipped, 251]))) == 6


def test_faces_go_on_with_the_hash_of_the_raw_digest():
    spent = b"\xff" * 32
    assert next(chains.faces(spent)) == sha256(spent).digest()[0] % 6 + 1
