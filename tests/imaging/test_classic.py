import numpy as np
import pytest
from PIL import Image

from tagger_app.imaging.classic import FAMILY_SIZES, SIDE, describe


def families(pixels):
    vector = describe(Image.fromarray(pixels.astype(np.uint8)).convert("RGB"))
    return np.split(vector, np.cumsum(FAMILY_SIZES)[:-1])


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (300, 200)])
def test_any_shape_gives_bounded_families(shape):
    found = families(np.random.default_rng(0).integers(0, 2, (*shape, 3)) * 255)
    assert tuple(map(len, found)) == FAMILY_SIZES
    assert np.abs(np.concatenate(found)).max() <= 1.001


def test_colour_histogram_holds_roots_of_shares():
    pixels = np.full((SIDE, SIDE, 3), (255, 0, 0))
    pixels[: SIDE // 4] = (0, 0, 255)
    red, blue = 15, 8 * 16 + 15  # hues 0 and 8 of 12, at full saturation and value
    assert families(pixels)[0][[red, blue]] ** 2 == pytest.approx([0.75, 0.25])


def test_edges_have_the_direction_of_stripes():
    stripes = np.tile(np.arange(SIDE) // 8 % 2 * 255, (SIDE, 1))
    for pixels, direction in (stripes, 0), (stripes.T, 4):
        assert set(families(pixels)[6].reshape(-1, 8).argmax(axis=1)) == {direction}
