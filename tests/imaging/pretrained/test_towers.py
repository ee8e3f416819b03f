import numpy as np
import pytest

from tagger_app.domain.progress import unreported
from tagger_app.imaging.pretrained import published, towers
from tagger_app.imaging.pretrained.encoders import ImageEncoder, TextEncoder
from tagger_app.imaging.pretrained.models import DINOV2, IMAGE_TOWER, SIGLIP
from tests.imaging.pretrained.built import built
from tests.imaging.pretrained.reference import RECORDED, TEXTS, cosine, house


def recorded(name):
    with np.load(RECORDED) as vectors:
        return vectors[name].astype(np.float32)


@pytest.mark.parametrize(
    ("model", "tower", "grid"),
    [(DINOV2, towers.dinov2_image, 16), (SIGLIP, towers.siglip_image, 14)],
)
def test_without_shortcuts_a_tower_is_the_published_one(tmp_path, model, tower, grid):
    checkpoint = towers.Checkpoint(published.obtain(model, None, True, unreported), unreported)
    recipe = towers.Recipe(grid, [grid**2] * towers.DEPTH, quantise=False)
    (tmp_path / IMAGE_TOWER).write_bytes(tower(checkpoint, recipe))
    assert cosine(ImageEncoder(tmp_path)(house()), recorded(model.name)) > 0.99999
    (tmp_path / IMAGE_TOWER).unlink()  # hundreds of megabytes


@pytest.mark.parametrize(("name", "least"), [("dinov2", 0.93), ("siglip", 0.98)])
def test_the_built_tower_stays_close_to_it(tmp_path_factory, name, least):
    vector = ImageEncoder(built(name, tmp_path_factory))(house())
    assert cosine(vector, recorded(name)) > least


def test_texts_are_read_as_published_and_match_their_picture(tmp_path_factory):
    folder = built("siglip", tmp_path_factory)
    read = TextEncoder(folder, threads=1)
    for text, expected in zip(TEXTS, recorded("texts"), strict=True):
        assert cosine(read(text), expected) > 0.995
    picture = ImageEncoder(folder)(house())
    names = ["a dog", "a house", "a boat", "", ":)", "家"]
    matches = [cosine(read(name), picture) for name in names]
    assert np.isfinite(matches).all()
    assert max(matches[0], *matches[2:5]) < matches[1]
