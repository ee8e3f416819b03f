from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from tagger_app.completion import nlmc
from tagger_app.completion.kernel import WIDTH
from tagger_app.completion.nlmc import KERNEL_WEIGHT, LAMBDA, Factors, Nlmc
from tagger_app.completion.tagging import TaggingMatrix

PHOTOS, THEMES, RANK = 90, 3, 12


def themed(untagged=0):
    """Features, tags and true tags. A theme has three tags, and a photo shows two of them."""
    rng = np.random.default_rng(0)
    theme = np.arange(PHOTOS) % THEMES
    features = normalize(rng.normal(size=(THEMES, 30))[theme] + rng.normal(size=(PHOTOS, 30)) / 2)
    truth = np.repeat(np.eye(THEMES, dtype=np.int8), 3, axis=1)[theme]
    tags = truth.copy()
    tags[np.arange(PHOTOS), 3 * theme + rng.integers(3, size=PHOTOS)] = 0
    tags[:untagged] = 0
    return features.astype(np.float32), tags, truth


def model_of(tags, features=None):
    return Nlmc(TaggingMatrix.from_states(tags), features)


def dense_terms(features, tags):
    """Which photos are tagged, and the paper's Y and K, with K weighted."""
    tagged = tags.any(axis=1)
    weight = KERNEL_WEIGHT * tags.sum() / tagged.sum()
    return (
        tagged,
        tags[tagged].T.astype(float),
        weight * np.exp(WIDTH * (features @ features.T - 1)),
    )


def equation_12(q, tagged, y, k):
    q0 = q[tagged]
    inverse = np.linalg.inv(q0.T @ q0 + LAMBDA * np.eye(q.shape[1]))
    return -np.trace(q0.T @ y.T @ y @ q0 @ inverse) - np.trace(q.T @ k @ q) / (LAMBDA + 1)


@pytest.fixture
def all_eigenvectors(monkeypatch):
    monkeypatch.setattr(nlmc, "PHOTOS_PER_EIGENVECTOR", 1 / PHOTOS)


def iterates(features, tags):
    """The solver's values of Q, each with the objective that it believes Q to have."""
    factors = Factors(features, csr_array(tags))
    u = factors.basis.transform(features) @ factors.to_u
    return [(u @ a, factors.problem.objective(a)) for a in factors.problem.descent(RANK)]


@pytest.mark.parametrize("untagged", [20, 60])
def test_every_step_lowers_equation_12_and_keeps_q_orthonormal(untagged, all_eigenvectors):
    features, tags, _ = themed(untagged)
    qs, believed = zip(*iterates(features, tags), strict=True)
    values = [equation_12(q, *dense_terms(features, tags)) for q in qs]
    assert believed == pytest.approx(values, rel=1e-3)
    assert all(later < earlier for earlier, later in pairwise(values))
    assert values[-1] < values[0] - 0.5
    for q in qs:
        assert q.T @ q == pytest.approx(np.eye(RANK), abs=1e-4)


def test_with_every_photo_tagged_the_optimum_is_reached(all_eigenvectors):
    features, tags, _ = themed()
    tagged, y, k = dense_terms(features, tags)
    optimum = -np.linalg.eigvalsh((y.T @ y + k) / (LAMBDA + 1))[-RANK:].sum()
    q, _ = iterates(features, tags)[-1]
    assert equation_12(q, tagged, y, k) == pytest.approx(optimum, rel=1e-5)


def test_q_is_orthonormal_with_few_landmarks_and_many_blocks(monkeypatch):
    monkeypatch.setattr(nlmc, "LANDMARKS", 25)
    monkeypatch.setattr(nlmc, "_BLOCK_ROWS", 16)
    features, tags, _ = themed(30)
    factors = Factors(features, csr_array(tags))
    q = factors.q(features)
    assert q.T @ q == pytest.approx(np.eye(q.shape[1]), abs=1e-4)
    q0 = q[30:]
    equation_11 = tags[30:].T @ q0 @ np.linalg.inv(q0.T @ q0 + LAMBDA * np.eye(q.shape[1]))
    assert factors.loadings == pytest.approx(equation_11, abs=1e-4)


def test_tagged_and_untagged_photos_get_their_themes_tags():
    features, tags, truth = themed(30)
    best = model_of(tags, features).scores(np.arange(PHOTOS)).argmax(axis=1)
    right = (truth - tags)[np.arange(PHOTOS), best]
    assert right[:30].mean() > 0.9 and right[30:].mean() > 0.9


def test_new_photos_are_scored_without_joining():
    features, tags, truth = themed()
    model = model_of(tags[:60], features[:60])
    best = model.scores_for(features[60:], np.zeros((30, 0))).argmax(axis=1)
    assert truth[np.arange(60, 90), best].all()
    assert model.tagging.shape == (60, 9)


def test_scores_follow_changes():
    features, tags, _ = themed()
    rows = np.arange(PHOTOS)
    model = model_of(tags[:40, :6], features[:40])
    model.scores(rows[:40])
    model.update(rows, tags)
    assert model.scores(rows[:40])[:, 6:].max() > 0.3
    model.set_features(rows[40:], features[40:])
    assert model.scores(rows) == pytest.approx(model_of(tags, features).scores(rows))


def test_a_photo_without_features_gets_the_commonest_tags():
    tags = [[1, 1, 0], [0, 1, 1], [0, 1, 1], [0, 0, 0]]
    for features in (None, np.diag([1, 1, 1, 0])):
        assert np.argsort(-model_of(tags, features).scores([3])[0]).tolist() == [1, 2, 0]


@pytest.mark.parametrize("look", [None, "none yet", "alike", "unlike"])
@pytest.mark.parametrize(
    "states",
    [[[1, 0]], [[], []], [[0, -1], [0, 0]], [[1, 1, 0], [0, 0, 0], [0, -1, 0], [0, 0, 0]]],
)
def test_only_candidates_get_a_score_in_the_smallest_libraries(states, look):
    states = np.array(states, np.int8)
    count = len(states)
    looks = {"none yet": np.zeros((count, 4)), "alike": np.full((count, 4), 0.5)}
    features = (looks | {"unlike": np.eye(count, 4)}).get(look)
    scores = model_of(states, features).scores(np.arange(count))
    candidates = (states == 0) & (states > 0).any(axis=0)
    assert scores.dtype == np.float32
    assert (scores[~candidates] == -1).all()
    assert ((scores[candidates] > 0) & (scores[candidates] < 1)).all()
