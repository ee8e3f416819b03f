import numpy as np
import pytest
from scipy.sparse import csr_array

from tagger_app.completion.candidates import chances_by_name, shortlist
from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.local_ridge import Neighbourhood, Pool, agreements, predict
from tagger_app.completion.self_test import B_without
from tagger_app.completion.signals import PLANE, SIGNALS, compress
from tagger_app.completion.suspects import chances_wrong
from tagger_app.completion.tagging import TaggingMatrix
from tests.benchmarks.scoring import answer, calibration_error
from tests.completion.worlds import TAGS, TAGS_A_THEME, THEMES, unit, world

DAY = 86_400
NOON = 20_000 * DAY + DAY // 2


def evidence_for(model, rows, states):
    B = B_without(model.views, rows, csr_array(states), lambda: None)
    return model.views.evidence(rows, states, B)


@pytest.mark.parametrize("row", [3, 17, 40])
def test_a_hidden_tag_reaches_no_signal(row):
    made = world(80)
    shown = made.truth[[row]].astype(np.int8)
    shown[0, shown.argmax()] = 0
    found = []
    for hidden in ([], [made.truth[row].argmax()], np.flatnonzero(shown[0] == 0)[-2:]):
        states = made.truth.copy()
        states[row] = shown
        states[row, hidden] = True
        model = made.fusion(states, trained=False)
        model.views.events.set_folders(made.rows, made.themes)
        model.views.events.set_times(made.rows, NOON + made.themes * DAY + made.rows)
        found.append(evidence_for(model, np.array([row]), shown))
    for other in found[1:]:
        for part, same in zip(found[0], other, strict=True):
            np.testing.assert_allclose(part, same, atol=2e-3)


def test_the_signals_include_dlsrs_image_view():
    made = world(300)
    model = made.fusion(trained=False)
    t1 = Dlsr(model.tagging.copy(), made.features).image_view.reconstruct_rows(made.rows[:9]).t1
    evidence = evidence_for(model, made.rows[:9], made.shown[:9].astype(np.int8))
    np.testing.assert_allclose(evidence.signals[PLANE["t1"]], compress("t1", t1), atol=5e-3)


def test_local_ridge_equals_a_direct_solve():
    made = world(60)
    model = made.fusion(trained=False)
    tagging, own = model.tagging, made.truth[0].astype(np.int8)
    rows = np.flatnonzero(tagging.tagged)[1:]
    rarity = np.linspace(1, 3, TAGS, dtype=np.float32)
    agreed = agreements(rows, tagging.spans, tagging.tags, tagging.values, own, rarity)
    pool, out = Pool(rows, made.features[rows] @ made.features[0], agreed), np.zeros((3, TAGS), "f")
    predict(
        Neighbourhood(99, 0.3, 0.2, 0.4, 0.7, 5.0), pool, tagging, model.views.index, rarity, out
    )

    looks, tags = made.features[[0, *rows]], unit(np.vstack([own, made.shown[rows]]) * rarity**0.5)
    K = (np.exp(2 * (looks @ looks.T - 1)) + 0.2) * (0.4 + 0.6 * tags @ tags.T)
    weights = np.linalg.solve(K[1:, 1:] + 0.7 * np.eye(len(rows)), K[0, 1:])
    np.testing.assert_allclose(out[0], weights @ made.shown[rows], atol=2e-3)


def test_after_edits_the_linear_view_equals_a_fit_without_the_photo():
    made = world(60)
    model = made.fusion(trained=False)
    states = made.shown.copy()
    states[:20], states[20:30] = made.truth[:20], False
    model.update(made.rows[:30], states[:30].astype(np.int8))
    features = np.vstack([made.features[:50], -made.features[50:]])
    model.set_features(made.rows[50:], features[50:])
    for row, tags in ((25, made.truth[25]), (5, False)):  # one photo joins, and one leaves
        model.scores([0])
        states[row] = tags
        model.update([row], states[[row]].astype(np.int8))
    explained = np.linspace(0, 0.2, features.shape[1] + 1)
    found = model.views.linear_view.regression(features[:1], states[:1].astype("f"), explained)

    X, others = np.column_stack([features, np.ones(60)]), np.flatnonzero(states.any(axis=1))[1:]
    gram = X[others].T @ X[others] + 2 * np.eye(X.shape[1])
    expected = np.array([X[0], X[0] - explained]) @ np.linalg.solve(
        gram, X[others].T @ states[others]
    )
    np.testing.assert_allclose(np.vstack(found), expected, atol=1e-5)


@pytest.mark.parametrize(("photos", "noise"), [(50, 0.7), (240, 0.7), (240, 50)])
def test_it_is_no_worse_than_its_best_view(photos, noise):
    recalls = []
    for seed in range(3 if photos < 100 else 1):
        made = world(photos, noise, seed=seed)
        model = made.fusion()
        signals = evidence_for(model, made.rows, made.shown.astype(np.int8)).signals
        views = [signals[PLANE[name]] for name, signal in SIGNALS.items() if signal.view]
        recalls.append([made.recall(scores) for scores in (model.scores(made.rows), *views)])
    fused, *single = np.mean(recalls, axis=0)
    assert fused > max(single) - 0.03


def test_training_is_deterministic_and_keeps_edits_made_meanwhile():
    made = world(80)
    first, second = made.fusion(), made.fusion(trained=False)
    job = second.training()
    for model in (first, second):
        model.update([0], made.truth[:1].astype(np.int8))
    second.adopt(job(lambda done, total: None))
    first.settle()
    np.testing.assert_allclose(first.scores(made.rows), second.scores(made.rows), atol=1e-4)
    assert not second.is_training_due
    second.update(made.rows, made.truth.astype(np.int8))
    assert second.is_training_due


@pytest.mark.parametrize("shape", [(1, 1), (3, 1), (2, 4)])
@pytest.mark.parametrize("state", [-1, 0, 1])
def test_the_smallest_libraries_get_finite_scores(shape, state):
    states = np.zeros(shape, np.int8)
    states[0, 0] = state
    model = Fusion(TaggingMatrix.from_states(states))
    model.train()
    scores = model.scores(np.arange(shape[0]))
    is_open = (states == 0) & (states > 0).any(axis=0)
    assert ((scores > 0) & (scores < 1) == is_open).all()


@pytest.mark.parametrize("accepted", [True, False])
def test_an_answer_moves_look_alikes_more_than_others(accepted):
    made = world()
    model, tag = made.fusion(), 4
    alike = np.flatnonzero((made.themes == 0) & ~made.shown[:, tag])
    asked, unlike = int(alike[0]), np.flatnonzero((made.themes != 0) & ~made.shown[:, tag])
    before = model.scores(made.rows)[:, tag]
    answer(model, asked, tag, accepted)
    rise = (model.scores(made.rows)[:, tag] - before) * (1 if accepted else -1)
    assert (rise[alike[1:]] > 0).all()
    assert rise[alike[1:]].mean() > 5 * abs(rise[unlike].mean())


def test_an_undone_answer_counts_for_nothing():
    made = world(80)
    model = made.fusion()
    before = model.scores(made.rows)
    answer(model, 0, int(before[0].argmax()), False)
    model.update([0], made.shown[:1].astype(np.int8))
    model.settle()
    np.testing.assert_allclose(model.scores(made.rows), before, atol=1e-4)


def test_answers_calibrate_a_library_that_lacks_few_tags():
    made = world(400, missing=0.08)
    model = made.fusion()

    def error():
        scores = model.scores(made.rows[200:])
        return calibration_error(scores[scores > 0.1], made.hidden[200:][scores > 0.1])

    before = error()
    for row, tag in enumerate(model.scores(made.rows[:200]).argmax(axis=1).tolist()):
        answer(model, row, tag, bool(made.truth[row, tag]))
    assert error() < min(0.08, before / 2)


def holiday(meaningful):
    """Thirty days of twenty photos. On the last, five have the last tag, and the others none."""
    made = world(600)
    days, rng = made.rows // 20, np.random.default_rng(0)
    trips = (days[:, None] == np.arange(29)) & meaningful
    states = np.hstack([made.shown, trips, np.zeros((600, 1), bool)])
    states[(rng.random(600) > 1 / 2) | (days == 29)] = False
    states[580:585, -1] = True
    model = made.fusion(states, trained=False)
    model.views.events.set_times(made.rows, NOON + days * DAY + made.rows % 20 * 900)
    model.views.events.set_folders(made.rows, days // 3)
    model.train()
    return model.scores(made.rows)[:, -1]


@pytest.mark.parametrize("meaningful", [True, False])
def test_five_tagged_photos_get_the_rest_of_their_day_offered(meaningful):
    scores = holiday(meaningful)
    assert scores[585:].min() > 0.5 > scores[:580].max()


def test_meaningless_events_do_no_harm():
    made = world()
    model, rng = made.fusion(trained=False), np.random.default_rng(0)
    model.views.events.set_times(made.rows, NOON + rng.integers(30 * DAY, size=240))
    model.views.events.set_folders(made.rows, rng.integers(12, size=240))
    model.train()
    plain = made.fusion()
    assert made.recall(model.scores(made.rows)) > made.recall(plain.scores(made.rows)) - 0.02


@pytest.mark.parametrize("examples", [1, 3])
def test_a_new_tag_finds_its_photos_from_a_few_examples(examples):
    made = world()
    model, wanted = made.fusion(), np.flatnonzero(made.themes == 2)
    states = np.column_stack([made.shown[wanted[:examples]], np.ones(examples)])
    model.update(wanted[:examples], states.astype(np.int8))
    short = shortlist(model, TAGS, np.setdiff1d(made.rows, wanted[:examples]), 60)
    best = short[np.argsort(-model.scores(short)[:, TAGS])[:15]]
    assert np.isin(best, wanted).mean() > 0.8  # one in eight by chance


def test_names_find_photos_without_examples_and_lift_what_looks_cannot_tell():
    made = world(noise=50)
    rng = np.random.default_rng(1)
    meanings = unit(rng.normal(size=(TAGS, 64)))
    model = made.fusion()
    without = made.recall(model.scores(made.rows))
    model.views.names.set_photos(
        made.rows, unit(made.truth @ meanings + rng.normal(0, 0.1, (240, 64)))
    )
    best = np.argsort(-chances_by_name(model, meanings[0], made.rows))[:15]
    assert made.truth[best, 0].mean() > 0.9
    model.views.names.set_names(np.arange(TAGS), meanings)
    model.train()
    assert made.recall(model.scores(made.rows)) > without + 0.1


def test_planted_tags_are_the_suspects():
    made = world(missing=0)
    states = made.truth.copy()
    planted = (made.rows[:20], (made.themes[:20] + 1) % THEMES * TAGS_A_THEME)
    states[planted] = True
    rows, tags = states.nonzero()
    chances = np.zeros(states.shape)
    chances[rows, tags] = chances_wrong(made.fusion(states), rows, tags)
    in_theme = states & (np.arange(TAGS) // TAGS_A_THEME == made.themes[:, None])
    assert np.quantile(chances[planted], 0.1) > np.quantile(chances[in_theme], 0.99)


def test_one_days_tag_is_not_taken_for_the_whole_folders():
    rows = np.arange(200)
    states = np.zeros((200, 2), np.int8)
    states[:100, 0] = states[100:105, 1] = 1
    model = Fusion(TaggingMatrix.from_states(states))
    model.views.events.set_folders(rows, rows // 100)
    model.views.events.set_times(rows, NOON + rows // 10 * DAY + rows)
    same_day, other_day = model.scores([107, 117])[:, 1]
    assert same_day > 0.7 > 0.3 > other_day
