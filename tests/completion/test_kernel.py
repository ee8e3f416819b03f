import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import normalize

from tagger_app.completion.kernel import KernelBasis


def unit_rows(count, dimensions=6):
    return normalize(np.random.default_rng(0).normal(size=(count, dimensions))).astype(np.float32)


def error(features, width=1.5, **options):
    coordinates = KernelBasis(features, width, **options).transform(features)
    # Between unit vectors, the squared distance is 2 - 2 cos.
    return np.abs(coordinates @ coordinates.T - rbf_kernel(features, gamma=width / 2)).max()


@pytest.mark.parametrize("width", [0.5, 1.5, 4.0])
def test_the_kernel_is_exact_when_every_photo_is_a_landmark(width):
    assert error(unit_rows(80), width) < 1e-3


def test_more_landmarks_come_closer():
    features = unit_rows(400)
    assert error(features, landmarks=150) < error(features, landmarks=15) / 4


def test_identical_photos_are_no_obstacle():
    assert error(np.repeat(unit_rows(2, 400), 300, axis=0)) < 1e-3


def test_a_photo_without_features_is_no_landmark_and_like_no_other():
    features = unit_rows(10)
    features[::2] = 0
    coordinates = KernelBasis(features).transform(features)
    assert coordinates.shape == (10, 5)
    assert coordinates.any(axis=1).tolist() == [False, True] * 5


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (3, 4)])
def test_no_features_give_no_coordinates(shape):
    features = np.zeros(shape, np.float32)
    assert KernelBasis(features).transform(features).shape == (shape[0], 0)
