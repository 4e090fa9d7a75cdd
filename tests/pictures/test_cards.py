import pickle
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PIL.ImageColor import getrgb

from bot.games.daisy import Daisy
from bot.games.glazes import GLAZES
from bot.games.table import ForfeitReason, Move, Verb
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer
from bot.pictures.palette import FELT
from bot.text.daisy import alt_text
from tests.support.names import called, isolate

MATCH_ID = "3my5klkhg227s"
ALICE, BOB = CardPlayer("alice", "marigold"), CardPlayer("bob", "jade")


def played(script, target=20):
    """Play faces and `b` for a bank, with seat 1 starting."""
    game = Daisy(target)
    game.begin(1)
    for step in script.replace(" ", ""):
        if step == "b":
            game.play(game.awaited, Move(Verb.BANK))
        else:
            game.resolve(iter([int(step)]))
    return game


def forfeited(script, reason=ForfeitReason.AWAY):
    game = played(script)
    game.forfeit(1, reason)
    return game


WON = played("45b 631 1 26b 465")


def card(game=WON, first=ALICE, second=BOB):
    return draw_card(game, (first, second), MATCH_ID)


def pixels(picture):
    return Image.open(BytesIO(picture.png))


def assert_within_limits(picture):
    assert len(picture.png) < 300_000
    assert len(picture.alt.encode("utf-16-le")) // 2 < 1000
    image = pixels(picture)
    image.paste(FELT, (40, 40, image.width - 40, image.height - 40))
    assert image.getcolors(1) == [(image.width * image.height, getrgb(FELT))], "margin drawn on"


def test_alt_text_tells_the_match():
    assert card().alt == (
        "Daisy, first to 20. alice beats bob 24 to 8. A chart follows the race over 5 turns. "
        "alice rolled a 1 in 1 of 3 turns, losing 0 points. "
        "bob rolled a 1 in 1 of 2 turns, losing 9 points. "
        "The winning turn: alice rolled 4 6 5, 15 points in 3 rolls."
    )


def test_each_kind_of_forfeit_is_drawn_and_told():
    cards = [card(forfeited("66b", reason)) for reason in ForfeitReason]
    assert len({picture.png for picture in cards}) == len(ForfeitReason)
    assert [picture.alt.split(". ")[1] for picture in cards] == [
        f"alice {did}, so bob wins, with the score 0 to 12"
        for did in ("ran out of time", "resigned", "did not reveal")
    ]


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        (forfeited(""), "No die was rolled."),
        (
            forfeited("54"),
            "bob never rolled. The last turn: alice rolled 5 4, 9 points left in hand.",
        ),
        (forfeited("1"), "alice rolled 1, a 1 at once."),
        (forfeited("31"), "alice rolled 3 1, 3 points lost to a 1."),
        (forfeited("3b"), "alice rolled 3, 3 points banked."),
        (played("2" * 50, 100), "100 points in 50 rolls."),
        (played("2" * 500, 1000), "1,000 points in 500 rolls."),
        (played("661 1 " * 149 + "1 6666"), "bob rolled 6 6 6 6, 24 points in 4 rolls."),
    ],
)
def test_extreme_matches_fit_with_the_longest_names(game, ending):
    assert alt_text(game, ("alice", "bob")).endswith(ending)
    assert_within_limits(
        card(game, CardPlayer("W" * 253, "bone"), CardPlayer("𝓦" * 253, "midnight"))
    )


@settings(max_examples=10)
@given(st.text(st.characters(exclude_categories=()), max_size=300))
def test_any_name_fits(name):
    assert_within_limits(card(first=CardPlayer(name, "glow")))


@pytest.mark.parametrize("glaze", GLAZES)
def test_each_seat_is_in_its_own_glaze(glaze):
    image = pixels(card(forfeited(""), second=CardPlayer("bob", glaze)))
    assert image.getpixel((500, 290)) == getrgb(GLAZES[ALICE.glaze].face)
    assert image.getpixel((1050, 290)) == getrgb(GLAZES[glaze].face)


def test_an_unknown_glaze_is_bone():
    assert card(first=CardPlayer("alice", "opal")) == card(first=CardPlayer("alice", "bone"))


def test_a_name_that_the_font_lacks_is_still_in_the_alt_text():
    picture = card(second=CardPlayer(called("محمد", "mo"), "jade"))
    assert picture.png == card(second=CardPlayer("mo", "jade")).png
    assert f"alice beats {isolate('محمد')}" in picture.alt


def test_the_winning_dice_are_drawn_in_the_order_rolled():
    assert card(played("45b 631 1 26b 645")).png != card().png


def test_a_card_can_cross_a_process_pool():
    draw, arguments = pickle.loads(pickle.dumps((draw_card, (WON, (ALICE, BOB), MATCH_ID))))
    assert pickle.loads(pickle.dumps(draw(*arguments))) == card()


def test_an_unfinished_match_has_no_card():
    with pytest.raises(ValueError, match="finished"):
        card(played("45b"))
