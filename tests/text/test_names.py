import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from bot.model.people import Person, Platform
from bot.text.bluesky.names import NameStyle
from bot.text.names import ISOLATED, RIGHT_TO_LEFT, in_text
from tests.support.names import ARABIC, HEBREW, ILLEGIBLE, UNDRAWABLE, ZALGO, called, isolate

CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@pytest.mark.parametrize("name", UNDRAWABLE.values(), ids=UNDRAWABLE)
def test_text_has_every_script_whole(name):
    assert in_text(called(name)) in (name, isolate(name))


@pytest.mark.parametrize("name", [ARABIC, HEBREW, "Omar عمر", "٣٤", "\U0001e900\U0001e922"])
def test_a_right_to_left_name_is_isolated(name):
    assert in_text(called(name)) == isolate(name)


@pytest.mark.parametrize("control", CONTROLS)
def test_a_name_cannot_bring_controls_of_its_own(control):
    assert in_text(called(f"bo{control}b")) == "bob"
    assert in_text(called(f"{control}{ARABIC}{control}")) == isolate(ARABIC)


@pytest.mark.parametrize("name", ILLEGIBLE.values(), ids=ILLEGIBLE)
def test_the_username_stands_in_for_a_name_that_nobody_could_read(name):
    assert in_text(called(name)) == "user_1"


def test_someone_stored_without_a_username_is_still_called_something():
    assert in_text(called(ZALGO, "")) == "Zalgo"
    assert in_text(called("\u3164", "")) == "a player"


@given(st.text(st.sampled_from(CONTROLS + ARABIC + "ab 3\n\u2029") | st.characters()))
def test_nothing_outside_an_isolate_can_reorder_a_line(name):
    outside = ISOLATED.sub("", in_text(called(name)))
    assert not RIGHT_TO_LEFT.search(outside)
    assert not regex.search(r"[\p{Bidi_Control}\p{Cc}\p{Zl}\p{Zp}]", outside)


@pytest.mark.parametrize("handle", ["ann.bsky.social", "xn--mgbh0fb.example", "handle.invalid"])
def test_a_post_names_people_as_seat_reads_them(handle):
    person = Person(Platform.BLUESKY, "did:plc:abcdefghij", handle)
    assert regex.fullmatch(r"[\w.…-]+", NameStyle().name(person), regex.ASCII)
