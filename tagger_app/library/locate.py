"""Finds the catalogue that belongs to a folder, also after the folder has moved."""

import hashlib
import os
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

from tagger_app.catalog.catalog import Catalog
from tagger_app.catalog.home import data_folder
from tagger_app.catalog.recovery import open_or_restore
from tagger_app.domain.errors import FileError
from tagger_app.library.fingerprint import fingerprint

_SAMPLE = 24


def catalog_for(root: Path) -> tuple[Catalog, str]:
    """The catalogue of `root`: its own, that of a library which has moved here, or a new one. With
    it comes what the user must be told, if it had to be restored.

    A move can't be told from a copy whose original is on an unplugged drive. So the catalogue is
    copied and the old one only marked as moved: opened at its old place, it is all still there.
    """
    name = hashlib.sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:24]
    path = data_folder() / "libraries" / name / "catalog.sqlite"
    catalog, restored = open_or_restore(path)
    try:
        settings = catalog.settings
        if catalog.photos.revision == 0:  # it has never seen a photo
            _adopt_moved(root, path, only=None)
        elif settings.get("moved"):
            _adopt_moved(root, path, only=settings.get("identity"))
        with catalog.database.writing():
            settings.set("root", str(root))
            settings.set("moved", False)
            settings.set("opened", time.time())
            settings.set("identity", settings.get("identity") or uuid.uuid4().hex)
    except FileError:
        catalog.close()
        raise
    return catalog, restored


def _adopt_moved(root: Path, own: Path, only: str | None) -> None:
    """Copy to `own` the latest catalogue whose photos have left their folder and are in `root`."""
    candidates = []
    for path in own.parents[1].glob(f"*/{own.name}"):
        # Another library's damaged catalogue is no reason not to open this one.
        with suppress(FileError), closing(Catalog(path)) as other:
            settings = other.settings
            if path == own or settings.get("moved") or only not in (None, settings.get("identity")):
                continue
            if _holds_photos(root, other) and not _holds_photos(Path(settings.get("root")), other):
                candidates.append((settings.get("opened"), path))
    if candidates:
        with closing(Catalog(max(candidates)[1])) as moved:
            moved.database.copy_to(own)
            moved.settings.set("moved", True)


def _holds_photos(folder: Path, catalog: Catalog) -> bool:
    sample = catalog.photos.inventory(_SAMPLE)
    same = sum(
        found.pixels == known.fingerprint
        for path, known in sample.items()
        if (found := fingerprint(folder / path))
    )
    return same > 0 and 2 * same >= len(sample)
