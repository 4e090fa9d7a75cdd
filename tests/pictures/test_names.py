import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.pictures.lettering import MAX_NAME, has_glyph, lettered, spoken


@pytest.mark.parametrize(
    ("name", "drawn", "said"),
    [
        ("Zoë Nguyễn", "Zoë Nguyễn", "Zoë Nguyễn"),
        ("Rene\u0301e", "Renée", "Renée"),
        ("Наташа Σοφία", "Наташа Σοφία", "Наташа Σοφία"),
        ("山田太郎", "山田太郎", "山田太郎"),
        ("さくらサクラ 김민준 张伟 陳婷", *["さくらサクラ 김민준 张伟 陳婷"] * 2),
        ("محمد7", "Guest", "محمد7"),
        ("Omar عمر", "Omar", "Omar عمر"),
        ("محمد", "Guest", "محمد"),
        ("🎲bob👩\u200d🚀", "bob", "🎲bob👩\u200d🚀"),
        ("🎲", "Guest", "🎲"),
        ("𝓪𝓵ｉｃｅ", "alice", "𝓪𝓵ｉｃｅ"),
        ("b\u0336o\u0336b\u0336", "bob", "b\u0336o\u0336b\u0336"),
        (" a\x00\x1b\u202e\ud800b\r\n\tc ", "ab c", "ab c"),
        ("\u200d\u3164 \u200b", "Guest", "Guest"),
        ("", "Guest", "Guest"),
        ("a" * 253, "a" * 39 + "…", "a" * 39 + "…"),
    ],
)
def test_names_as_people_write_them(name, drawn, said):
    assert (lettered(name, "Guest"), spoken(name, "Guest")) == (drawn, said)


@given(st.text(st.characters(exclude_categories=())))
def test_no_name_is_blank_or_drawn_as_boxes(name):
    drawn, said = lettered(name, "Guest"), spoken(name, "Guest")
    assert drawn.strip()
    assert all(map(has_glyph, drawn))
    assert 0 < len(said.encode().decode()) <= MAX_NAME
