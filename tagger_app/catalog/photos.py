"""Which photos a library has, and what their files looked like at the last scan."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tagger_app.catalog.database import IN_LIST, Database, id_list
from tagger_app.catalog.settings import Settings
from tagger_app.domain.files import Fingerprint, PhotoFiles, Stamp
from tagger_app.domain.records import Photo
from tagger_app.domain.tags import folded
from tagger_app.domain.wording import printable

_NAMES = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()  # os.fsdecode, but quicker


class KnownPhoto(NamedTuple):
    id: int
    companions: tuple[str, ...]
    online: bool
    size: int
    modified_ns: int
    fingerprint: int | None

    def looks_like(self, stamp: Stamp) -> bool:
        return (self.size, self.modified_ns) == (stamp.size, stamp.modified_ns)


class Photos:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings

    @property
    def revision(self) -> int:
        """Grows with every change to a photo or its tags, by any thread or process."""
        return int(self._settings.get("revision", 0))

    @property
    def list_revision(self) -> int:
        """Grows whenever `online` would answer differently."""
        return int(self._settings.get("list revision", 0))

    def online(self, since: int = -1) -> list[Photo]:
        """The photos that the last scan found, by path. With `since`, those changed after it."""
        # The plus keeps SQLite from walking all paths in order to find a few changed photos.
        return self._select(f"online AND revision > ? ORDER BY {'+' * (since > 0)}path", since)

    def get(self, photos: Iterable[int]) -> list[Photo]:
        return self._select(f"id {IN_LIST} ORDER BY path", id_list(photos))

    def in_order(self, photos: Sequence[int]) -> list[Photo]:
        found = {photo.id: photo for photo in self.get(photos)}
        return [found[photo] for photo in dict.fromkeys(photos)]

    def pictures(self) -> set[int]:
        """Those of the online photos."""
        return set(
            self._database.numbers(
                "SELECT picture FROM photos WHERE online AND picture IS NOT NULL"
            )
        )

    def showing(self, pictures: Iterable[int]) -> list[Photo]:
        return self._select(f"online AND picture {IN_LIST} ORDER BY +path", id_list(pictures))

    def unreadable(self) -> list[Photo]:
        return self._select("online AND picture IS NULL ORDER BY +path")

    def offline_count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM photos WHERE NOT online"))

    def inventory(self, limit: int = -1) -> dict[str, KnownPhoto]:
        """Every photo ever seen, by path; or a sample of at most `limit` online ones."""
        paths, ids, companions, *facts = self._database.long_columns(
            7,
            """SELECT hex(path), id, hex(companions), online, size, modified_ns,
            fingerprint FROM photos"""
            + ("" if limit < 0 else " WHERE online ORDER BY fingerprint")
            + " LIMIT ?",
            limit,
        )
        known = zip(
            map(_name, paths), zip(ids, map(_split, companions), *facts, strict=True), strict=True
        )
        return {path: KnownPhoto._make(photo) for path, photo in known}

    def put(self, found: Sequence[tuple[PhotoFiles, Stamp]]) -> None:
        """Enter new photos, and changed ones. A changed file is to be fingerprinted again."""
        with self._database.writing() as connection:
            revision = self._next_list_revision()
            connection.executemany(
                """INSERT INTO photos
                (path, companions, online, size, modified_ns, revision, folded_path, folded_name)
                VALUES (?1, ?2, 1, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (path) DO UPDATE SET
                    companions = ?2, online = 1, size = ?3, modified_ns = ?4, revision = ?5,
                    fingerprint = iif(size = ?3 AND modified_ns = ?4, fingerprint, NULL)""",
                [
                    (
                        os.fsencode(photo.path),
                        _join(photo.companions),
                        *stamp[:2],
                        revision,
                        *_searchable(photo.path),
                    )
                    for photo, stamp in found
                ],
            )

    def move(self, paths: Mapping[int, str]) -> None:
        """Give photos new paths. Whichever photo had one of them before is set aside."""
        with self._database.writing() as connection:
            revision = self._next_list_revision()
            # No scan finds a path that starts with a slash, so that photo goes offline.
            connection.executemany(
                "UPDATE photos SET path = CAST('/' || id || '/' || path AS BLOB) WHERE path = ?",
                [(os.fsencode(path),) for path in paths.values()],
            )
            connection.executemany(
                """UPDATE photos SET path = ?, folded_path = ?, folded_name = ?, revision = ?
                WHERE id = ?""",
                [
                    (os.fsencode(path), *_searchable(path), revision, photo)
                    for photo, path in paths.items()
                ],
            )

    def set_offline(self, photos: Iterable[int]) -> None:
        with self._database.writing() as connection:
            connection.execute(
                f"UPDATE photos SET online = 0, revision = ? WHERE id {IN_LIST}",
                (self._next_list_revision(), id_list(photos)),
            )

    def locked(self) -> set[int]:
        return set(self._database.numbers("SELECT id FROM photos WHERE locked"))

    def open_to_edits(self, since: int) -> dict[int, bool]:
        """For each photo changed after that revision, whether it is online and not locked."""
        sql = "SELECT id, online AND NOT locked FROM photos WHERE revision > ? ORDER BY +id"
        return dict(zip(*self._database.long_columns(2, sql, since), strict=True))

    def modified(self) -> dict[int, float]:
        return dict(self._database.rows("SELECT id, modified_ns / 1e9 FROM photos"))

    def locked_count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM photos WHERE locked"))

    def is_locked(self, photo: int) -> bool:
        return bool(self._database.value("SELECT locked FROM photos WHERE id = ?", photo))

    def lock_only(self, photos: Iterable[int]) -> None:
        with self._database.writing() as connection:
            if flipped := self.locked().symmetric_difference(photos):
                connection.execute(
                    f"UPDATE photos SET locked = NOT locked, revision = ? WHERE id {IN_LIST}",
                    (self._next_list_revision(), id_list(flipped)),
                )

    def unidentified(self, most: int = -1) -> list[Photo]:
        return self._select("online AND fingerprint IS NULL ORDER BY path LIMIT ?", most)

    def identify(self, fingerprints: Mapping[int, Fingerprint]) -> None:
        with self._database.writing() as connection:
            revision = self._next_list_revision()
            connection.executemany(
                """UPDATE photos SET fingerprint = ?, picture = ?, revision = ? WHERE id = ?""",
                [(*fingerprint, revision, photo) for photo, fingerprint in fingerprints.items()],
            )

    def rewritten(self, photo: int, stamp: Stamp, fingerprint: int) -> None:
        """We saved keywords into this photo's file. Its picture is still the same."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE photos SET size = ?, modified_ns = ?, fingerprint = ? WHERE id = ?",
                (stamp.size, stamp.modified_ns, fingerprint, photo),
            )

    def touch(self, photos: Iterable[int]) -> None:
        """Note that these photos' tags have changed."""
        with self._database.writing() as connection:
            connection.execute(
                f"UPDATE photos SET revision = ? WHERE id {IN_LIST}",
                (self._settings.count_up("revision"), id_list(photos)),
            )

    def _next_list_revision(self) -> int:
        self._settings.count_up("list revision")
        return self._settings.count_up("revision")

    def _select(self, condition: str, *parameters: object) -> list[Photo]:
        sql = f"SELECT id, hex(path), picture FROM photos WHERE {condition}"
        ids, paths, pictures = self._database.long_columns(3, sql, *parameters)
        return [Photo._make(photo) for photo in zip(ids, map(_name, paths), pictures, strict=True)]


def _name(hexadecimal: str) -> str:
    return bytes.fromhex(hexadecimal).decode(*_NAMES)


def _searchable(path: str) -> tuple[str, str]:
    text = folded(printable(path))
    return text, text.rpartition("/")[2]


def _join(companions: Sequence[str]) -> bytes:
    return os.fsencode("\0".join(companions))


def _split(companions: str) -> tuple[str, ...]:
    return tuple(_name(companions).split("\0")) if companions else ()
