from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import zscore

from tagger_app.completion.combination import confidence
from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.parameters import DEFAULTS, VARIANTS, DlsrParameters
from tagger_app.completion.tagging import TaggingMatrix
from tests.completion.oracles import themed_library
from tests.completion.tag_tables import read_states

FEATURES, STATES = themed_library(150, 20)
STATES[np.arange(20), np.arange(20)] = 1  # every tag is in use
EVERYONE = range(150)


def model_of(states=STATES, features=FEATURES, **options):
    return Dlsr(TaggingMatrix.from_states(states), features, **options)


def test_scores_are_equation_10_for_unknown_pairs():
    model = model_of(parameters=replace(DEFAULTS, delta=0.3))
    rows = np.flatnonzero((STATES > 0).any(axis=1))
    t1, t2 = model.image_view.reconstruct_rows(rows).t1, model.tag_view.t2(STATES[rows])
    combined = 0.3 * zscore(t1, axis=1) + 0.7 * zscore(t2, axis=1)
    scores = model.scores(rows)
    assert scores.dtype == np.float32
    assert scores == pytest.approx(np.where(STATES[rows], -1, confidence(combined)), abs=1e-6)


@pytest.mark.parametrize("tags", [10, 2500])
def test_confidence_rises_strictly_over_all_that_equation_10_can_give(tags):
    combined = np.tile(np.linspace(-1, 1, 1001)[:, None] * np.sqrt(tags), tags)
    scores = confidence(combined)[:, 0].astype(np.float32)
    assert (np.diff(scores) > 0).all()
    assert 0 < scores[0] < scores[500] < 0.01
    assert 0.9 < scores[-1] < 1


def test_tags_that_no_photo_has_change_nothing():
    unused = np.zeros((150, 30), np.int8)
    unused[::3, 0] = -1
    scores = model_of(np.hstack([STATES, unused])).scores(EVERYONE)
    assert (scores[:, 20:] == -1).all()
    assert scores[:, :20] == pytest.approx(model_of().scores(EVERYONE), abs=1e-6)


@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_differ_and_prefer_tags_of_the_photos_theme(variant):
    hidden = (STATES > 0) & (np.random.default_rng(1).random(STATES.shape) < 0.3)
    shown = np.where(hidden, 0, STATES)
    scores = model_of(shown, variant=variant).scores(EVERYONE)
    assert scores[hidden].mean() > 1.3 * scores[(shown == 0) & ~hidden].mean()
    assert np.array_equal(scores, model_of(shown).scores(EVERYONE)) == (variant == "dlsr")


def test_inductive_scores_leave_the_photo_out():
    rest = model_of(STATES[:-1], FEATURES[:-1], variant="dlsr-i")
    inside = model_of(variant="dlsr-i").scores([149])
    assert rest.scores_for(FEATURES[-1:], STATES[-1:]) == pytest.approx(inside, abs=1e-5)
    assert rest.tagging.shape == (149, 20)


def test_photos_and_features_may_arrive_in_batches():
    model = Dlsr(TaggingMatrix())
    for rows in np.array_split(np.random.default_rng(0).permutation(150), 5):
        model.update(rows, STATES[rows])
    tag_view_alone = model.scores(EVERYONE)
    assert tag_view_alone == pytest.approx(model.scores_for(None, STATES))
    model.set_features(range(100), FEATURES[:100])
    assert model.scores(range(100, 150)) == pytest.approx(tag_view_alone[100:])
    model.set_features(range(100, 150), FEATURES[100:])
    assert model.scores(EVERYONE) == pytest.approx(model_of().scores(EVERYONE), abs=1e-6)


def test_no_evidence_scores_near_zero():
    scores = model_of().scores_for(None, np.zeros((1, 20)))
    assert 0 <= scores.min() == scores.max() < 0.01


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "states",
    [
        np.zeros((0, 0)),
        np.zeros((0, 3)),
        np.zeros((3, 0)),
        np.zeros((3, 2)),
        np.array([[1]]),
        np.array([[1], [0], [-1]]),
        np.array([[1, 1], [1, 1], [0, 0]]),
    ],
    ids=lambda states: str(states.tolist()),
)
def test_libraries_with_nothing_to_tell_tags_apart(states, variant):
    scores = model_of(states, FEATURES[: len(states)], variant=variant).scores(range(len(states)))
    candidates = (states == 0) & (states > 0).any(axis=0)
    assert (scores[~candidates] == -1).all()
    assert ((scores[candidates] >= 0) & (scores[candidates] < 0.01)).all()


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: model_of(variant="lsr"), "unknown variant"),
        (lambda: DlsrParameters(lam=-1), "lam must"),
        (lambda: DlsrParameters(delta=2), "delta must"),
        (lambda: model_of(features=FEATURES[:3]), "shape"),
        (lambda: model_of(features=FEATURES * np.nan), "finite"),
        (lambda: model_of().set_features([0], [[1.0]]), "shape"),
        (lambda: model_of().scores_for(None, np.zeros((1, 21))), "21 tags"),
    ],
)
def test_bad_input_is_named(misuse, cause):
    with pytest.raises(ValueError, match=cause):
        misuse()


def test_the_tag_view_reaches_the_papers_recall_on_corel5k(shared_data):
    _, truth = read_states(shared_data / "corel5k" / "tags.csv")
    truth = truth[truth.sum(axis=1) > 1]
    rng = np.random.default_rng(0)
    hidden = np.zeros_like(truth)
    for row, tags in enumerate(map(np.flatnonzero, truth)):
        count = np.clip(int(0.4 * len(tags) + rng.random()), 1, len(tags) - 1)
        hidden[row, rng.choice(tags, count, replace=False)] = 1
    scores = model_of(truth - hidden, None, variant="dlsr-t").scores(range(len(truth)))
    found = np.take_along_axis(hidden, np.argsort(-scores)[:, :2], axis=1).sum(axis=1)
    assert (found / hidden.sum(axis=1)).mean() == pytest.approx(0.41, abs=0.025)
