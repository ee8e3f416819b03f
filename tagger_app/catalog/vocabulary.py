"""The library's tags. An id is the tag's column in the tagging matrix, and is never reused."""

from collections.abc import Iterable

from tagger_app.catalog.database import Database


class Vocabulary:
    def __init__(self, database: Database) -> None:
        self._database = database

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

    def enter(self, names: Iterable[str]) -> dict[str, int]:
        """The id of each name, made if need be."""
        wanted = list(dict.fromkeys(names))
        with self._database.writing() as connection:
            connection.executemany("INSERT OR IGNORE INTO tags (name) VALUES (?)", zip(wanted))
            find = "SELECT id FROM tags WHERE name = ?"
            return {name: connection.execute(find, (name,)).fetchone()[0] for name in wanted}
