import random

import numpy as np
import pytest

from tagger_app.catalog.cache import PictureFacts
from tagger_app.completion import fusion
from tagger_app.domain.errors import Cancelled
from tagger_app.domain.records import Doubt
from tagger_app.library import editing, kept_correlations, lessons
from tagger_app.library.follower import Follower
from tagger_app.library.indexing import index
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tagger_app.library.suggester import Suggester


def all_scores(suggester, photos):
    suggester.sync_features()
    lists = suggester.suggest(photos, top=99, min_score=0)
    return {
        (photo, tag): score for photo, own in zip(photos, lists, strict=True) for tag, score in own
    }


def test_a_running_model_equals_a_fresh_one_after_any_edits(photos):
    rng = random.Random(0)
    with Library(photos) as library:
        ids = list(scan(library).ids.values())
        index(library)
        running = Suggester(library, "dlsr")
        for _ in range(25):
            all_scores(running, ids[:2])
            gesture = rng.choice([editing.add, editing.add, editing.remove, editing.reject])
            gesture(
                library, rng.sample(ids, 3), [rng.choice(["sea", "tree", "sun", "new", "newer"])]
            )
            if rng.random() < 0.3:
                library.catalog.journal.undo()
        (photos / "coast/05.jpg").unlink()
        scan(library)
        fresh = all_scores(Suggester(library, "dlsr"), ids[:5])
        assert all_scores(running, ids[:5]) == pytest.approx(fresh, abs=2e-3)


def test_tag_view_suggests_before_any_features(photos):
    with Library(photos) as library:
        photo = scan(library).ids["coast/00.jpg"]
        (found,) = Suggester(library).suggest([photo], top=2, min_score=0)
    assert {suggestion.tag for suggestion in found} == {"sky", "boat"}


def test_cancelled_indexing_keeps_what_it_has_done(photos):
    def stop_after_some(progress):
        if progress.done:
            raise Cancelled

    with Library(photos) as library:
        scan(library)
        with pytest.raises(Cancelled):
            index(library, stop_after_some)
        done = len(library.cache.described("classic"))
        assert done > 0
        assert index(library) == 36 - done


@pytest.fixture
def opened(photos):
    with Library(photos) as library:
        ids = scan(library).ids
        index(library)
        suggester = Suggester(library)
        suggester.prepare()
        yield library, ids, suggester


def scores_of(suggester, photo):
    return dict(suggester.suggest([photo], top=99, min_score=0)[0])


def candidates(suggester, tag, among, doubt=Doubt.MISSING):
    guessed = suggester.candidates.guess(tag, doubt, among)
    return list(suggester.candidates.score(tag, doubt, guessed).items())


def test_candidates_reasons_and_similar_photos_agree_with_the_suggestions(opened):
    _, ids, suggester = opened
    lacking, bare = ids["coast/00.jpg"], ids["coast/01.jpg"]
    coast = {photo for path, photo in ids.items() if path.startswith("coast")}
    expected = {photo: scores_of(suggester, photo)["boat"] for photo in (lacking, bare)}
    assert min(expected.values()) > 0.5
    assert dict(candidates(suggester, "boat", None)[:2]) == pytest.approx(expected, abs=1e-3)
    assert [photo for photo, _ in candidates(suggester, "boat", [bare])[:5]] == [bare]
    assert candidates(suggester, "never seen", None)[:5] == []

    why = suggester.explain(lacking, "boat")
    assert why.neighbours and {photo for photo, _ in why.neighbours} < coast
    assert {tag for tag, _ in why.implied_by} == {"sea", "beach"}
    assert sum(why.shares.values()) == pytest.approx(1)
    assert set(suggester.similar(lacking, 11)) == coast - {lacking}
    assert suggester.precision_by_tag()["sea"] > 0.8


def test_parents_and_muted_tags_are_not_offered(opened):
    library, ids, suggester = opened
    photo = ids["coast/00.jpg"]
    editing.add(library, [photo], ["sky|cloudy"])
    library.catalog.vocabulary.mute("boat", True)
    assert not {"sky", "boat"} & scores_of(suggester, photo).keys()
    assert photo not in dict(candidates(suggester, "sky", None)[:99])
    assert candidates(suggester, "boat", None)[:99] == []


def test_answers_outlast_a_restart_but_not_an_undo(opened):
    library, ids, suggester = opened
    asked, other = ids["coast/00.jpg"], ids["woods/00.jpg"]
    before = scores_of(suggester, other)["deer"]
    for tag in ("sky", "boat"):
        editing.answer(library, tag, {asked: False}, {asked: 0.9})
    humbled = scores_of(suggester, other)["deer"]
    restarted = Suggester(library)
    restarted.prepare()
    assert max(humbled, scores_of(restarted, other)["deer"]) < before - 0.02
    library.catalog.journal.go_to(0)
    assert scores_of(suggester, other)["deer"] == pytest.approx(before, abs=1e-3)


def test_a_models_features_take_over_once_nearly_all_are_there(opened):
    library, ids, suggester = opened
    library.catalog.settings.set("features", "dinov2")
    photo, twin = ids["coast/00.jpg"], ids["dunes/05.jpg"]
    rng = np.random.default_rng(0)
    vectors = {
        own.id: rng.normal(size=768).astype("<f2") for own in library.catalog.photos.online()
    }
    vectors[twin] = vectors[photo]
    nearest = []
    for own in library.catalog.photos.online():
        library.cache.put(own.picture, PictureFacts(), b"", {"dinov2": vectors[own.id].tobytes()})
        suggester.sync_features(still_indexing=True)
        nearest += suggester.similar(photo, 1)
    assert twin not in nearest[:32] and set(nearest[32:]) == {twin}
    assert suggester.training()


def test_self_test_is_remembered_until_much_has_changed(photos, monkeypatch):
    monkeypatch.setattr(lessons, "_FEWEST_PHOTOS", 1)
    taken, self_test = [], fusion.self_test
    monkeypatch.setattr(fusion, "self_test", lambda *given: taken.append(1) or self_test(*given))

    def scores_after_a_start():
        suggester = Suggester(library)
        suggester.prepare()
        return suggester.suggest(ids[:3], 9, 0)

    with Library(photos) as library:
        ids = list(scan(library).ids.values())
        index(library)
        assert scores_after_a_start() == scores_after_a_start()
        assert len(taken) == 1
        editing.add(library, ids, ["new"])
        scores_after_a_start()
        assert len(taken) == 2


def test_a_tags_doubtful_photos_agree_with_the_suspects(opened):
    library, ids, suggester = opened
    slip, kept = ids["woods/02.jpg"], ids["woods/03.jpg"]
    editing.accept_all(library, [(slip, "boat")])
    editing.add(library, [kept], ["boat"])
    doubtful = dict(candidates(suggester, "boat", None, Doubt.WRONG))
    assert next(iter(doubtful)) == slip and kept not in doubtful
    assert doubtful[slip] == pytest.approx(dict(suggester.suspects([slip], 9, 0)[0])["boat"], 1e-3)


def test_B_is_kept_between_starts_and_follows_later_edits(opened, monkeypatch):
    library, ids, _ = opened
    monkeypatch.setattr(kept_correlations, "_FEWEST_PAIRS", 0)

    def started():
        follower = Follower(library, "auto")
        follower.sync_tags()
        was_settled = follower.settle(limit=0)
        follower.settle()
        return was_settled, follower.model.views.tag_view.B.toarray()

    (cold, first), (warm, second) = started(), started()
    assert (cold, warm) == (False, True) and first.any() and (first == second).all()

    editing.add(library, [ids["woods/02.jpg"], ids["coast/03.jpg"]], ["boat", "mist"])
    settled, continued = started()
    library.cache.put_fitted("B", b"")
    assert not settled and continued == pytest.approx(started()[1], abs=1e-6)


def test_a_bulk_accept_leaves_a_rejection_made_since(opened):
    library, ids, _ = opened
    photo = ids["coast/00.jpg"]
    editing.reject(library, [photo], ["boat"])
    assert editing.accept_all(library, [(photo, "boat"), (photo, "sky")]).changes == 1
    assert library.catalog.pairs.of([photo])[photo].rejected == ["boat"]
