import pytest

from bot.games.glazes import GLAZES
from bot.pictures.palette import FELT, WELL, accent, contrast, ink


def test_contrast_agrees_with_wcag():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#FFFFFF", "#767676") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("glaze", GLAZES.values(), ids=GLAZES)
def test_every_glaze_is_readable(glaze):
    assert contrast(accent(glaze), FELT) >= 4.5
    assert contrast(accent(glaze), WELL) >= 4.5
    assert contrast(ink(glaze), glaze.face) >= 4.5
