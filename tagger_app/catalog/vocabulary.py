"""The library's tags. An id is the tag's column in the tagging matrix, and is never reused."""

import json
from collections.abc import Iterable

from tagger_app.catalog.database import Database
from tagger_app.catalog.settings import Settings
from tagger_app.domain.tags import folded_levels

# JSON can't carry a NUL, so a name with one is found only by the conflict.
_ENTER = """INSERT INTO tags (name, folded) VALUES (?, ?)
    ON CONFLICT (name) DO UPDATE SET folded = folded RETURNING id"""


class Vocabulary:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings

    def names(self, after: int = 0) -> dict[int, str]:
        """Every tag ever used, by id."""
        return dict(self._database.rows("SELECT id, name FROM tags WHERE id > ?", after))

    def counts(self) -> dict[str, int]:
        """How many online photos have each tag that is in use, the commonest first."""
        return dict(
            self._database.rows(
                """SELECT name, uses FROM tags JOIN (
                    SELECT tag, count(*) AS uses FROM pairs
                    WHERE state = 1 AND photo NOT IN (SELECT id FROM photos WHERE NOT online)
                    GROUP BY tag
                ) ON tag = id ORDER BY uses DESC, name"""
            )
        )

    def muted(self) -> set[str]:
        """The tags that are never to be suggested."""
        return set(self._database.column("SELECT name FROM tags WHERE muted"))

    def mute(self, name: str, muted: bool) -> None:
        with self._database.writing() as connection:
            tag = self.enter([name])[name]
            connection.execute("UPDATE tags SET muted = ? WHERE id = ?", (muted, tag))
            self._settings.count_up("revision")

    def enter(self, names: Iterable[str]) -> dict[str, int]:
        """The id of each name, made if need be."""
        wanted = dict.fromkeys(names)
        find = "SELECT name, id FROM tags WHERE name IN (SELECT value FROM json_each(?))"
        with self._database.writing():
            ids = dict(self._database.rows(find, json.dumps(list(wanted))))
            for name in wanted:
                if name not in ids:
                    ids[name] = self._database.value(_ENTER, name, folded_levels(name))
        return ids
