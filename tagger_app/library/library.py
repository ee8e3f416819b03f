"""An open folder of photos. Opening writes nothing into it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Self

from tagger_app.catalog.cache import Cache
from tagger_app.catalog.home import cache_folder
from tagger_app.catalog.recovery import back_up
from tagger_app.domain.errors import FileError, UsageError
from tagger_app.domain.file_lock import locked
from tagger_app.domain.progress import Report
from tagger_app.domain.records import Photo
from tagger_app.domain.storage import Destination
from tagger_app.domain.tags import nfc
from tagger_app.library.locate import catalog_for
from tagger_app.tagfiles.safe_write import is_writable


class Library:
    """The folder with its catalogue and cache. The other modules here act on one of these."""

    def __init__(self, folder: Path) -> None:
        self.root = Path(os.path.realpath(folder))
        if self.root.is_file():
            raise FileError(str(folder), "not a folder")
        if not self.root.is_dir():
            raise FileError(
                str(folder), "no such folder. If its drive is unplugged, nothing is forgotten"
            )
        self.catalog, self.restored = catalog_for(self.root)
        self.cache = Cache(cache_folder() / self.catalog.settings.get("identity"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with suppress(FileError):  # a full disk must not turn finished work into a failure
            back_up(self.catalog)
        self.cache.close()
        self.catalog.close()

    @property
    def keeps_rejections(self) -> bool:
        """Whether the tag files can hold a rejection, which is then an edit to be saved."""
        return bool(self.catalog.settings.get("keeps rejections"))

    @property
    def is_read_only(self) -> bool:
        return not is_writable(self.root)

    @property
    def destination(self) -> Destination:
        """Where the window last saved photo keywords."""
        return Destination(self.catalog.settings.get("destination", Destination.SOURCE))

    @destination.setter
    def destination(self, destination: Destination) -> None:
        self.catalog.settings.set("destination", destination)

    def unsaved_count(self) -> int:
        return self.catalog.readings.unsaved_count(self.keeps_rejections)

    def photos_named(self, names: Iterable[str]) -> list[Photo]:
        """Each name is relative to the folder, or a real path into it."""
        photos = {photo.id: photo for photo in self.catalog.photos.online()}
        by_path = {}
        for path, known in self.catalog.photos.inventory().items():
            for file in (path, *known.companions) if known.online else ():
                by_path[file] = photos[known.id]
                by_path.setdefault(nfc(file), photos[known.id])
        found = {}
        for name in names:
            photo = next((by_path[path] for path in self._readings(name) if path in by_path), None)
            if photo is None:
                raise UsageError(f"{name}: no such photo in {self.root}")
            found[photo.id] = photo
        return list(found.values())

    def tag_files_locked(self, report: Report) -> AbstractContextManager[None]:
        """Keep other Taggers from reading or saving this library's tag files meanwhile."""
        return locked(self.catalog.database.path.with_name("files.lock"), "this folder", report)

    def _readings(self, name: str) -> Iterator[str]:
        """The paths within the library that a typed name may mean."""
        for place in (self.root / name, Path(name).absolute()):
            for path in (Path(os.path.normpath(place)), place.parent.resolve() / place.name):
                if path.is_relative_to(self.root):
                    relative = path.relative_to(self.root).as_posix()
                    yield from (relative, nfc(relative))
