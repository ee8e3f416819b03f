"""Photos and sidecars as other programs wrote them."""

import shutil

from tests.tagfiles.keywords.photos import EMBEDDED, Folder


def test_every_photo_takes_an_edit_and_reads_back(shared_data, tmp_path):
    for path in (shared_data / "interop").glob("*/*"):
        shutil.copyfile(path, tmp_path / f"{path.parent.name} {path.name}")
    folder = Folder(tmp_path)
    before, store = folder.scan(), folder.store()
    assert [outcome.error for outcome in before.values() if outcome.error] == []
    edits = [
        folder.edit(store, name, add=["Städte|東京"], remove=outcome.stored.tags[:1])
        for name, outcome in before.items()
    ]
    assert [outcome.error for outcome in store.write(edits, EMBEDDED) if outcome.error] == []
    for name, outcome in Folder(tmp_path).scan().items():
        assert set(outcome.stored.tags) == {*before[name].stored.tags[1:], "Städte|東京"}
