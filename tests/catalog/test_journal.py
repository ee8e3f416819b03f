import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagger_app.catalog.catalog import Catalog
from tagger_app.domain.errors import FileError
from tagger_app.domain.files import PhotoFiles, Stamp
from tagger_app.domain.records import Decision
from tagger_app.domain.storage import Stored
from tagger_app.domain.tags import State

PHOTOS = (1, 2, 3)
decisions = st.builds(
    Decision, st.sampled_from(PHOTOS), st.sampled_from("abc"), st.sampled_from(State)
)
gestures = st.lists(decisions, max_size=4, unique_by=lambda decision: decision[:2])


def three_photos(path):
    catalog = Catalog(path)
    catalog.photos.put([(PhotoFiles(f"{number}.jpg"), Stamp(1, 1, 1)) for number in PHOTOS])
    return catalog


def states(catalog):
    return {
        (photo, tag): state
        for photo, tags in catalog.pairs.of(PHOTOS).items()
        for state, names in ((State.PRESENT, tags.present), (State.REJECTED, tags.rejected))
        for tag in names
    }


@given(st.lists(gestures | st.sampled_from(["undo", "redo", "restart"]), max_size=14))
def test_journal_matches_a_list_of_snapshots(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("catalog") / "catalog.sqlite"
    catalog, history, at = three_photos(path), [{}], 0
    for step in steps:
        if step == "undo":
            catalog.journal.undo()
            at = max(at - 1, 0)
        elif step == "redo":
            catalog.journal.redo()
            at = min(at + 1, len(history) - 1)
        elif step == "restart":
            catalog.close()
            catalog = Catalog(path)
        else:
            catalog.journal.record("gesture", step)
            merged = history[at] | {(photo, tag): state for photo, tag, state, *_ in step}
            after = {pair: state for pair, state in merged.items() if state}
            if after != history[at]:
                history, at = [*history[: at + 1], after], at + 1
        assert states(catalog) == history[at]
        present = sum(state == State.PRESENT for state in history[at].values())
        assert catalog.readings.unsaved_count(with_rejections=False) == present
    catalog.close()


def test_undo_during_a_save_becomes_an_unsaved_edit(tmp_path):
    with closing(three_photos(tmp_path / "catalog.sqlite")) as catalog:
        catalog.journal.record("add", [Decision(1, "a", State.PRESENT)])
        catalog.journal.undo()
        catalog.readings.take_over({1: Stored(tags=("a",))}, ours={1: {"a"}})
        assert catalog.pairs.of([1])[1] == ([], [], {"a"})


def test_newer_catalogue_is_refused_untouched(tmp_path):
    path = tmp_path / "catalog.sqlite"
    three_photos(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(FileError, match="newer version"):
        Catalog(path)
    assert path.read_bytes() == before
