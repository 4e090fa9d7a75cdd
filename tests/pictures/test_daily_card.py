from datetime import date
from io import BytesIO

import pytest
from PIL import Image
from PIL.ImageColor import getrgb

from bot.pictures.daily_card import DayCard, draw_day
from bot.pictures.palette import FELT

DAY = date(2027, 1, 4)
TURNS = (4, 6, 1), (1,), (2, 5, 5, 6, 3, 1), (6,) * 17, (3, 1)


def test_the_longest_day_fits():
    picture = draw_day(DayCard(9999, DAY, ((2,) * 50,) * 5, 10_000, 500, 9000, ["W" * 80] * 9))
    assert len(picture.png) < 900_000
    assert len(picture.alt) < 2000
    image = Image.open(BytesIO(picture.png))
    image.paste(FELT, (40, 40, image.width - 40, image.height - 40))
    assert image.getcolors(1) == [(image.width * image.height, getrgb(FELT))], "margin drawn on"


@pytest.mark.parametrize(
    ("standing", "told"),
    [
        ((7, 64, 1, ["alice"]), "alice wins with 64."),
        ((7, 64, 3, ["alice", "bob"]), "3 tie on 64: alice, bob and 1 more."),
        ((2, 0, 2, ["alice", "bob"]), "Nobody scored."),
        ((), "Nobody entered."),
    ],
)
def test_alt_text_tells_what_the_picture_shows(standing, told):
    assert draw_day(DayCard(12, DAY, TURNS, *standing)).alt == (
        f"Daisy daily #12, 4 Jan 2027. {told} Turn 1: 4 6, making 10, then a 1. "
        "Turn 2: a 1 at once. Turn 3: 2 5 5 6 3, making 21, then a 1. "
        f"Turn 4: {'6 ' * 16}6, making 102, with no 1. Turn 5: 3, making 3, then a 1. "
        "The best possible score was 136."
    )
