from io import BytesIO

import pytest
from PIL import Image
from PIL.ImageColor import getrgb

from bot.games.strategy import Level
from bot.pictures.analysis_card import draw_analysis
from bot.pictures.frame import CardPlayer
from bot.pictures.palette import FELT
from tests.support.records import play_match


def card(seed, names=("alice", "bob"), **terms):
    sitters = CardPlayer(names[0], "marigold"), CardPlayer(names[1], "jade")
    return draw_analysis(play_match(seed, **terms).game, sitters, "3my5klkhg227s")


@pytest.mark.parametrize(
    "terms",
    [
        {"target": 1},
        {"target": 100, "bank_at": 2},
        {"target": 100, "bank_at": 100},
        {"level": Level.PERFECT},
        {"resign_after": 0},
        {"resign_after": 1},
        {"resign_after": 30},
    ],
    ids=str,
)
def test_any_match_fits(terms):
    picture = card(5, ("W" * 80, "🌼" * 80), **terms)
    assert len(picture.png) < 400_000
    assert len(picture.alt.encode("utf-16-le")) // 2 < 1000
    image = Image.open(BytesIO(picture.png))
    image.paste(FELT, (40, 40, image.width - 40, image.height - 40))
    assert image.getcolors(1) == [(image.width * image.height, getrgb(FELT))], "margin drawn on"


def test_alt_text_tells_what_the_card_shows():
    assert card(3, target=100).alt == (
        "Daisy to 100, analysed. alice wins. A chart follows the winner's chance over 25 turns. "
        "At its lowest it was 24%. Chance 50% to 100%: +76% by luck, -26% by choices. "
        "alice got 36 of 42 choices right. "
        "The costliest: Turn 23, at 76–84. Banked 18. Cost 32.5% of a win. "
        "bob got 28 of 33 choices right. "
        "The costliest: Turn 22, at 63–76. Banked 21. Cost 10.6% of a win."
    )


def test_a_forfeit_ends_where_play_stopped():
    assert "Chance 50% to 44%" in card(2, resign_after=1).alt
    assert card(2, resign_after=0).alt.endswith(
        "bob wins, as alice resigned. No die was rolled, so there is nothing to analyse."
    )
