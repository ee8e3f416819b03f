"""Thumbnails and features by picture. Deleting the file loses nothing but time."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tagger_app.catalog.database import IN_LIST, Database, id_list, set_aside
from tagger_app.domain.errors import DamagedError

# Part of the file's name. Raise it when these tables or the features themselves change.
_VERSION = 2
_TABLES = (
    """CREATE TABLE pictures (
        picture INTEGER PRIMARY KEY, width INTEGER, height INTEGER, taken REAL, problem TEXT
    )""",
    "CREATE TABLE thumbnails (picture INTEGER NOT NULL UNIQUE, jpeg BLOB NOT NULL)",
    """CREATE TABLE features (
        name TEXT NOT NULL, picture INTEGER NOT NULL, vector BLOB NOT NULL, UNIQUE (name, picture)
    )""",
    """CREATE TABLE phrases (
        name TEXT NOT NULL, phrase TEXT NOT NULL, vector BLOB NOT NULL, UNIQUE (name, phrase)
    )""",
    "CREATE TABLE fitted (name TEXT PRIMARY KEY, content BLOB NOT NULL)",
)


class PictureFacts(NamedTuple):
    width: int | None = None
    height: int | None = None
    taken: float | None = None
    problem: str | None = None  # why it can't be decoded


class Cache:
    def __init__(self, folder: Path) -> None:
        path = folder / f"pictures-{_VERSION}.sqlite"
        try:
            self.database = Database(path, _TABLES, _VERSION, durable=False)
        except DamagedError:
            set_aside(path, None)
            self.database = Database(path, _TABLES, _VERSION, durable=False)

    def put(
        self,
        picture: int,
        facts: PictureFacts,
        thumbnail: bytes = b"",
        features: Mapping[str, bytes] | None = None,
    ) -> None:
        with self.database.writing() as connection:
            connection.execute("REPLACE INTO pictures VALUES (?, ?, ?, ?, ?)", (picture, *facts))
            if thumbnail:
                connection.execute(
                    "INSERT OR IGNORE INTO thumbnails VALUES (?, ?)", (picture, thumbnail)
                )
            connection.executemany(
                "INSERT OR IGNORE INTO features VALUES (?, ?, ?)",
                [(name, picture, vector) for name, vector in (features or {}).items()],
            )

    def facts(self, picture: int | None) -> PictureFacts:
        rows = self.database.rows("SELECT * FROM pictures WHERE picture = ?", picture)
        return PictureFacts(*rows[0][1:]) if rows else PictureFacts()

    def capture_times(self) -> dict[int, float]:
        return dict(self.database.rows("SELECT picture, taken FROM pictures WHERE taken"))

    def problems(self) -> dict[int, str]:
        sql = "SELECT picture, problem FROM pictures WHERE problem IS NOT NULL"
        return dict(self.database.rows(sql))

    def thumbnail(self, picture: int) -> bytes | None:
        jpeg: bytes | None = self.database.value(
            "SELECT jpeg FROM thumbnails WHERE picture = ?", picture
        )
        return jpeg

    def described(self, name: str) -> set[int]:
        """The pictures that have the features of this name."""
        return set(self.database.numbers("SELECT picture FROM features WHERE name = ?", name))

    def features(self, name: str, pictures: Iterable[int]) -> dict[int, bytes]:
        sql = f"SELECT picture, vector FROM features WHERE name = ? AND picture {IN_LIST}"
        return dict(self.database.rows(sql, name, id_list(pictures)))

    def phrases(self, name: str, phrases: Iterable[str]) -> dict[str, bytes]:
        """What the model of this name made of each phrase that it has read."""
        sql = f"SELECT phrase, vector FROM phrases WHERE name = ? AND phrase {IN_LIST}"
        return dict(self.database.rows(sql, name, json.dumps(list(phrases))))

    def put_phrase(self, name: str, phrase: str, vector: bytes) -> None:
        with self.database.writing() as connection:
            connection.execute("REPLACE INTO phrases VALUES (?, ?, ?)", (name, phrase, vector))

    def fitted(self, name: str) -> bytes | None:
        """Something learnt from the features, such as their projection."""
        content: bytes | None = self.database.value(
            "SELECT content FROM fitted WHERE name = ?", name
        )
        return content

    def put_fitted(self, name: str, content: bytes) -> None:
        with self.database.writing() as connection:
            connection.execute("REPLACE INTO fitted VALUES (?, ?)", (name, content))

    def close(self) -> None:
        self.database.close()
