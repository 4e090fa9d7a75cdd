import random
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.pictures import byline
from bot.pictures.frame import MARGIN, MAX_BYTES, WIDTH, Picture
from bot.pictures.palette import WELL
from tests.support.posts import LONGEST_HANDLE


def picture(image):
    image.save(file := BytesIO(), "PNG")
    return Picture(file.getvalue(), "A card")


@pytest.mark.parametrize("handle", ["dice.test", "w" * 18 + ".bsky.social", LONGEST_HANDLE])
def test_the_whole_handle_is_under_the_card_and_inside_its_margins(handle):
    assert f"@{handle}" in "".join(byline._lines(handle)[0])
    signed = byline.with_handle(picture(Image.new("RGB", (WIDTH, 20), "red")), handle)
    image = Image.open(BytesIO(signed.png))
    assert image.crop((0, 0, WIDTH, 20)).getcolors() == [(WIDTH * 20, (255, 0, 0))]
    strip = image.crop((0, 20, *image.size))
    left, top, right, bottom = ImageChops.difference(
        strip, Image.new("RGB", strip.size, WELL)
    ).getbbox()
    assert MARGIN - 2 <= left < right <= WIDTH - MARGIN + 2 and 0 < top < bottom < strip.height


def test_a_heavy_picture_stays_small_enough_to_post():
    noise = Image.frombytes("RGB", (WIDTH, 300), random.Random(1).randbytes(WIDTH * 900))
    assert len(picture(noise).png) > MAX_BYTES
    assert len(byline.with_handle(picture(noise), "dice.test").png) < MAX_BYTES
