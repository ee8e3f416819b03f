"""Two catalogues as the first format stored them, with their folders. Never make them anew."""

import shutil
from pathlib import Path

import pytest

from tagger_app.domain.storage import Destination
from tagger_app.library import locking, saving, tuning
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.collection import read_table

FIXTURES = Path(__file__).with_name("format_1")


@pytest.fixture
def opened(tmp_path, tagger_home):
    """The folder is not where it was, so it has to be recognised by its photos too."""

    def open_copy(name):
        (tagger_home / "libraries/earlier").mkdir(parents=True)
        shutil.copy(FIXTURES / f"{name}.sqlite", tagger_home / "libraries/earlier/catalog.sqlite")
        return Library(shutil.copytree(FIXTURES / name, tmp_path / name))

    return open_copy


def decided(library):
    photos = library.catalog.photos.online()
    tags = library.catalog.pairs.of(photo.id for photo in photos)
    return {path: tuple(tags[photo]) for photo, path, _ in photos}


def test_a_table_with_every_kind_of_decision(opened):
    with opened("table") as library:
        catalog, found = library.catalog, scan(library)
        assert not library.restored and not found.warnings
        assert decided(library) == {
            "a.jpg": (["sea", "saved", "Places|Bari"], [], {"Places|Bari"}),
            "b.jpg": (["sea", "boat"], ["sky"], {"sky", "boat"}),
            "c.jpg": (["sky"], [], set()),
        }
        assert (locking.lock_query(library), catalog.photos.locked()) == (
            "split:test",
            {found.ids["c.jpg"]},
        )
        assert catalog.vocabulary.muted() == {"sky"}
        assert tuning.parameters_of(library).xi == 0.5
        assert catalog.pairs.confirming("boat") == [found.ids["b.jpg"]]
        assert [(entry.tag, entry.score) for entry in catalog.journal.log()][-1] == ("boat", 0.75)
        assert (catalog.photos.offline_count(), catalog.readings.offline_unsaved_count()) == (1, 1)

        assert catalog.journal.redo().name == "Add “undone”"
        saving.save(library, found, Destination.SOURCE)
        assert read_table(library.root)["a.jpg"] == ["sea", "saved", "Places|Bari", "undone"]
        catalog.journal.go_to(0)
        assert [tags[:2] for tags in decided(library).values()] == [
            (["sea"], []),
            (["sea", "sky"], []),
            (["sky"], []),
        ]


def test_keywords_with_a_removal_that_only_the_sidecar_knows(opened):
    with opened("keywords") as library:
        found = scan(library)
        assert library.destination is Destination.SIDECAR
        assert decided(library) == {
            "a.jpg": (["inside", "beside"], ["dropped"], set()),
            "b.png": (["inside", "unsaved"], [], {"unsaved"}),
        }
        assert b"dropped" in (library.root / "a.jpg").read_bytes()
        saving.save(library, found, Destination.EMBEDDED)
        photo = (library.root / "a.jpg").read_bytes()
        assert b"beside" in photo and b"dropped" not in photo
