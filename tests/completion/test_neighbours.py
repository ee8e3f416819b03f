import numpy as np
import pytest

from tagger_app.completion.neighbours import Neighbours


@pytest.mark.parametrize(("share", "k"), [(1, 20), (1, 1), (0.3, 50), (0.02, 20)])
def test_search_equals_a_full_sort(share, k):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(6000, 16)).astype(np.float32)
    features = points / np.linalg.norm(points, axis=1, keepdims=True)
    index, eligible, queries = Neighbours(), rng.random(6000) < share, np.arange(0, 6000, 60)
    index.set_features(np.arange(6000), features)
    cosines = np.where(eligible, features[queries] @ features.T, -2)
    cosines[np.arange(len(queries)), queries] = -2
    found = index.search(features[queries], k, eligible, queries)
    best = -np.sort(-cosines)[:, :k]
    np.testing.assert_allclose(np.take_along_axis(cosines, found, 1), best, atol=1e-6)
