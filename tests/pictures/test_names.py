import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.brackets import Bracket, Format
from bot.pictures.bracket import draw_bracket
from bot.pictures.canvas import Canvas
from bot.pictures.lettering import has_glyph
from bot.pictures.names import MAX_NAME, lettered, spoken
from bot.text.names import isolated
from tests.support.names import ARABIC, ILLEGIBLE, UNDRAWABLE, called, isolate


@pytest.mark.parametrize(
    ("name", "drawn", "said"),
    [
        ("Zoë Nguyễn", "Zoë Nguyễn", "Zoë Nguyễn"),
        ("Rene\u0301e", "Renée", "Renée"),
        ("Наташа Σοφία", "Наташа Σοφία", "Наташа Σοφία"),
        ("山田太郎", "山田太郎", "山田太郎"),
        ("さくらサクラ 김민준", *["さくらサクラ 김민준"] * 2),
        ("张伟 陳婷", "张伟 陳婷", "张伟 陳婷"),
        ("𝓪𝓵ｉｃｅ", "alice", "𝓪𝓵ｉｃｅ"),
        (" a\x00\x1b\u202e\ud800b\r\n\tc ", "ab c", "ab c"),
    ],
)
def test_a_name_is_drawn_whole(name, drawn, said):
    assert (lettered(called(name), "Guest"), spoken(called(name), "Guest")) == (drawn, said)


@pytest.mark.parametrize("name", UNDRAWABLE.values(), ids=UNDRAWABLE)
def test_or_the_username_is_drawn_and_the_name_is_in_the_alt_text(name):
    assert lettered(called(name), "Guest") == "user_1"
    assert spoken(called(name), "Guest") == isolated(name)


@pytest.mark.parametrize("name", ILLEGIBLE.values(), ids=ILLEGIBLE)
def test_a_name_that_nobody_could_read_gives_way_in_both(name):
    assert lettered(called(name), "Guest") == spoken(called(name), "Guest") == "user_1"


def test_a_name_too_wide_gives_way_only_to_a_username_that_fits():
    assert lettered(called("W" * 32), "Guest") == "user_1"
    assert lettered(called("W" * 32, "w" * 32), "Guest") == "W" * 32
    assert lettered("ann.bsky.social", "Guest") == "ann.bsky.social"
    assert lettered("wilhelmina-woodman.bsky.social", "Guest") == "wilhelmina-woodman"


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("🎲bob👩\u200d🚀", "bob"), ("🎲", "Guest"), ("髙橋", "Guest"), ("Omar عمر", "Guest")],
)
def test_someone_stored_without_a_username_never_loses_a_letter(name, drawn):
    assert lettered(called(name, ""), "Guest") == drawn


def test_alt_text_has_a_limit():
    assert spoken("a" * 253, "Guest") == "a" * (MAX_NAME - 1) + "…"


@given(st.text(st.characters(exclude_categories=())), st.sampled_from(["", "user_1"]))
def test_no_name_is_blank_or_drawn_as_boxes(name, username):
    drawn, said = (tidy(called(name, username), "Guest") for tidy in (lettered, spoken))
    assert drawn.strip()
    assert all(map(has_glyph, drawn))
    assert 0 < len(said.encode().decode().strip(isolate(""))) <= MAX_NAME


@pytest.mark.parametrize(
    ("format", "size"), [(Format.SINGLE, 2), (Format.DOUBLE, 24), (Format.ROUNDROBIN, 17)]
)
@pytest.mark.parametrize("are_walkovers", [False, True])
def test_a_bracket_cuts_no_name_while_a_username_fits(monkeypatch, format, size, are_walkovers):
    written = set()
    monkeypatch.setattr(Canvas, "text", lambda _, at, text, *__: written.add(text))
    monkeypatch.setattr(Canvas, "png", lambda _: b"")
    people = [called("n" * (32 - seed), f"user_{seed}") for seed in range(size)]
    people[1] = called(ARABIC, "mo")
    bracket = Bracket(format, size)
    while fixtures := bracket.open():
        winner = max(fixtures[0].seeds)
        bracket.settle(fixtures[0].number, winner, None if are_walkovers else {winner: 1})
    draw_bracket(bracket, people, "Cup")
    assert {"mo", "user_0"} <= written
    assert not [text for text in written if "…" in text]
