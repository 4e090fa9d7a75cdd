from bot.pictures.lettering import Style, fit, has_glyph

STYLE = Style(60, "white")


def test_words_that_fit_are_left_alone():
    assert fit("alice", STYLE, 400, smallest=30, suffix=" wins") == ("alice wins", STYLE)


def test_words_shrink_before_they_are_cut():
    text, style = fit("alice.example.com", STYLE, 400, smallest=30)
    assert text == "alice.example.com"
    assert 380 < style.width(text) <= 400


def test_a_cut_keeps_the_suffix_and_all_that_fits():
    text, style = fit("W" * 253, STYLE, 400, smallest=30, suffix=" wins")
    assert text.endswith("W… wins")
    assert style.size == 30
    assert style.width(text) <= 400 < style.width("W" + text)


def test_missing_glyphs_are_known():
    assert all(map(has_glyph, "a é ß Ж Ω … 山 さ 김"))
    assert not any(map(has_glyph, "अم🎲"))


def test_only_what_lato_lacks_is_set_in_the_fallback():
    runs = [(run, font.getname()[0]) for run, font in STYLE.runs("Taro 山田…")]
    assert runs == [("Taro ", "Lato"), ("山田", "Noto Sans CJK SC"), ("…", "Lato")]
    assert STYLE.width("a山田") == STYLE.width("a") + 2 * STYLE.size
