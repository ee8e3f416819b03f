import random

import pytest

from tagger_app.domain.errors import Cancelled
from tagger_app.library import editing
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
