import numpy as np
import pytest

from tagger_app.completion import cells, neighbours
from tagger_app.completion.neighbours import NOBODY, Neighbours


@pytest.fixture
def features(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 1000)
    monkeypatch.setattr(cells, "SCANNED", 1000)
    rng = np.random.default_rng(0)
    points = (
        rng.normal(size=(60, 32))[rng.integers(60, size=6000)] + rng.normal(size=(6000, 32)) / 2
    )
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)


def recall(index, features, queries, eligible):
    found = index.search(features[queries], 20, eligible, queries)
    cosines = np.where(eligible, features[queries] @ features.T, -2)
    cosines[np.arange(len(queries)), queries] = -2
    assert eligible[found].all()
    assert not (found == queries[:, None]).any()
    truth = np.argsort(-cosines)[:, :20]
    return np.mean([len({*ours} & {*best}) for ours, best in zip(found, truth, strict=True)]) / 20


@pytest.mark.parametrize("share", [1, 0.3, 0.02])
def test_most_true_neighbours_are_found_however_few_are_eligible(features, share):
    index = Neighbours()
    index.set_features(np.arange(6000), features)
    eligible = np.random.default_rng(1).random(6000) < share
    assert recall(index, features, np.arange(0, 6000, 60), eligible) > 0.93


def test_photos_that_arrive_later_are_found(features):
    index, everyone = Neighbours(), np.ones(6000, bool)
    index.set_features(np.arange(5000), features[:5000])
    before = index.snapshot()
    index.set_features(np.arange(5000, 6000), features[5000:])
    assert recall(index, features, np.arange(5000, 6000, 10), everyone) > 0.93
    earlier = before.search(features[5000:5100], 20, everyone, np.full(100, NOBODY))
    assert 0 <= earlier.min() <= earlier.max() < 5000
