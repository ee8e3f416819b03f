import numpy as np
import pytest

from tagger_app.completion.projection import DIMENSIONS, Projection

SIZES = (300, 200)


def rows(count):
    return np.random.default_rng(count).random((count, sum(SIZES))).astype(np.float16)


@pytest.mark.parametrize("raw", [rows(1), rows(2), rows(1).repeat(9, axis=0), rows(5000)])
def test_unit_vectors_that_survive_storage(raw):
    projection = Projection.fit(raw, SIZES)
    vectors = projection.transform(raw)
    assert (vectors.shape, vectors.dtype) == ((len(raw), DIMENSIONS), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    restored = Projection.from_bytes(projection.to_bytes())
    assert restored.fitted_on == len(raw)
    assert np.array_equal(restored.transform(raw), vectors)


def test_a_tiny_library_keeps_its_look_alikes():
    raw = rows(5)
    raw[1] = 0.8 * raw[0] + 0.2 * raw[1]
    vectors = Projection.fit(raw, SIZES).transform(raw)
    similarities = vectors @ vectors[0]
    assert similarities[1] > similarities[2:].max() + 0.5


def test_the_scale_of_a_family_does_not_matter():
    raw = rows(50).astype(np.float32)
    scaled = raw * np.repeat([1, 100], SIZES)
    plain, other = (Projection.fit(x, SIZES).transform(x) for x in (raw, scaled))
    assert np.allclose(plain @ plain.T, other @ other.T, atol=1e-3)
