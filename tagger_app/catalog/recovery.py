"""Rolling backups of a catalogue, and the way back from a damaged one."""

import time
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock

from tagger_app.catalog.catalog import Catalog
from tagger_app.catalog.database import set_aside
from tagger_app.domain.errors import DamagedError, FileError

_GENERATIONS = 3
_SECONDS_A_GENERATION = 3600
# A catalogue up to this size is checked whenever it is opened, and backed up whenever it is closed.
_SMALL_BYTES = 4 << 20
_SECONDS_BETWEEN_LARGE_BACKUPS = 600


def open_or_restore(path: Path) -> tuple[Catalog, str]:
    """The catalogue, and what the user must be told if it had to be restored."""
    with suppress(DamagedError):
        return _open_sound(path), ""
    with _lock(path):
        with suppress(DamagedError):  # another Tagger may have restored it meanwhile
            return _open_sound(path), ""
        kept = path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{path.name}")
        set_aside(path, kept)
        outcome = (
            "There is no backup: the tags are read from the files again, without unsaved edits"
        )
        for backup in _backups(path):
            with suppress(FileError), closing(Catalog(backup)) as old:
                old.database.check()
                if old.photos.revision:
                    old.database.copy_to(path)
                    made = time.strftime(
                        "%Y-%m-%d %H:%M", time.localtime(old.settings.get("backed up")[0])
                    )
                    outcome = f"It is restored as of {made}, without later unsaved edits"
                    break
        return Catalog(path), f"The catalogue was damaged, and is kept as {kept}. {outcome}."


def back_up(catalog: Catalog) -> None:
    """If it has changed, and it is time. A damaged catalogue never replaces a backup."""
    path, revision = catalog.database.path, catalog.photos.revision
    then, revision_then = catalog.settings.get("backed up", (0, 0))
    too_soon = not _is_small(path) and time.time() - then < _SECONDS_BETWEEN_LARGE_BACKUPS
    if revision == revision_then or too_soon:
        return
    with _lock(path):
        catalog.database.check()
        catalog.settings.set("backed up", (time.time(), revision))
        # Within one generation's time the backup is replaced, in one transaction.
        generation = int(time.time() // _SECONDS_A_GENERATION)
        catalog.database.copy_to(path.with_name(f"backup-{generation}.sqlite"))
        for outdated in _backups(path)[_GENERATIONS:]:
            set_aside(outdated, None)


def _open_sound(path: Path) -> Catalog:
    if not (path.exists() and path.stat().st_size) and _backups(path):
        raise DamagedError(str(path), "it is empty")  # SQLite would take that for a new one
    catalog = Catalog(path)
    try:
        if _is_small(path):
            catalog.database.check()
    except FileError:
        catalog.close()
        raise
    return catalog


def _backups(path: Path) -> list[Path]:
    """The newest first."""
    return sorted(path.parent.glob("backup-*.sqlite"), reverse=True)


def _is_small(path: Path) -> bool:
    return path.stat().st_size <= _SMALL_BYTES


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_name("backup.lock"))
