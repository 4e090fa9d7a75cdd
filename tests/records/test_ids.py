import re
from datetime import UTC, datetime, timedelta, timezone

from atproto_crypto.did import format_did_key, parse_did_key
from hypothesis import example, given
from hypothesis import strategies as st

from bot.records.ids import guest_did, make_tid, timestamp
from bot.records.lexicon import TID_PATTERN

moments = st.datetimes(datetime(1970, 1, 1), datetime(2200, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001
clock_ids = st.integers(0, 1023)


def test_a_tid_is_53_bits_of_microseconds_then_10_of_clock_id():
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    assert make_tid(epoch, 0) == "2222222222222"
    assert make_tid(epoch + timedelta(microseconds=33), 1023) == "22222222233zz"


@given(moments, clock_ids, moments, clock_ids)
def test_tids_are_well_formed_and_sort_by_time(at, clock_id, other_at, other_clock_id):
    tid, other_tid = make_tid(at, clock_id), make_tid(other_at, other_clock_id)
    assert re.fullmatch(TID_PATTERN, tid)
    assert (tid < other_tid) == ((at, clock_id) < (other_at, other_clock_id))


@given(st.binary(min_size=32, max_size=32))
@example(b"\x00" * 32)
@example(b"\xff" * 32)
def test_the_sdk_reads_a_guest_did_as_a_key_and_writes_it_back_the_same(entropy):
    did = guest_did(entropy)
    key = parse_did_key(did)
    assert format_did_key(key.jwt_alg, key.key_bytes) == did


def test_guests_differ():
    assert len({guest_did(bytes([byte]) * 32) for byte in range(50)}) == 50


def test_a_timestamp_is_utc_to_the_millisecond():
    at = datetime(2026, 1, 1, 1, 30, 0, 999, tzinfo=timezone(timedelta(hours=2)))
    assert timestamp(at) == "2025-12-31T23:30:00.000Z"
