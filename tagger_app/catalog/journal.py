"""The user's decisions, one step per gesture. A step and its effect commit together."""

import os
import time
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from tagger_app.catalog.database import Database
from tagger_app.catalog.photos import Photos
from tagger_app.catalog.vocabulary import Vocabulary
from tagger_app.domain.errors import TaggerError
from tagger_app.domain.records import Decision, Step
from tagger_app.domain.tags import State
from tagger_app.domain.wording import counted

_STATE_NOW = "ifnull((SELECT state FROM pairs WHERE photo = ?2 AND tag = ?3), 0)"
# An added tag sorts after those from the file and after those of earlier steps.
_POSITIONS_PER_STEP = 1 << 24


class LogEntry(NamedTuple):
    time: float
    file: str
    tag: str
    after: State
    before: State
    score: float | None
    step: str


class Journal:
    def __init__(self, database: Database, photos: Photos, vocabulary: Vocabulary) -> None:
        self._database = database
        self._photos = photos
        self._vocabulary = vocabulary

    def record(
        self, name: str, decisions: Sequence[Decision], even_unchanged: bool = False
    ) -> Step | None:
        """Carry out the decisions as one step. None, and no step, if they change nothing.

        With `even_unchanged`, a decision to leave things as they are is recorded too.
        """
        with self._database.writing() as connection:
            ids = self._vocabulary.enter(decision.tag for decision in decisions)
            step = 1 + (self._database.value("SELECT max(id) FROM steps") or 0)
            first = step * _POSITIONS_PER_STEP
            changes = connection.executemany(
                f"""INSERT OR IGNORE INTO changes
                SELECT ?1, ?2, ?3, {_STATE_NOW}, ?4, ?5, ?6, ?7 WHERE ?8 OR {_STATE_NOW} != ?4""",
                [
                    (step, photo, ids[tag], int(state), score, position, confirms, even_unchanged)
                    for position, (photo, tag, state, score, confirms) in enumerate(
                        decisions, first
                    )
                ],
            ).rowcount
            if changes <= 0:
                return None
            # A new step ends the chance to redo.
            connection.execute(
                "DELETE FROM changes WHERE step IN (SELECT id FROM steps WHERE undone = 1)"
            )
            connection.execute("DELETE FROM steps WHERE undone = 1")
            connection.execute(
                """INSERT INTO steps SELECT ?1, ?2, ?3, ?4,
                iif(min(photo) = max(photo), min(photo), NULL), 0 FROM changes WHERE step = ?1""",
                (step, name, time.time(), changes),
            )
            self._apply(connection, step, "before", "after")
            return self.next_undo()

    def next_undo(self) -> Step | None:
        return next(iter(self._steps("undone = 0 ORDER BY id DESC LIMIT 1")), None)

    def next_redo(self) -> Step | None:
        return next(iter(self._steps("undone = 1 ORDER BY id LIMIT 1")), None)

    def log(self) -> list[LogEntry]:
        """Every change that has not been undone, the oldest first."""
        rows = self._database.rows(
            """SELECT time, path, tags.name, after, before, score, steps.name FROM changes
            JOIN steps ON steps.id = step JOIN photos ON photos.id = changes.photo
            JOIN tags ON tags.id = tag WHERE NOT undone ORDER BY position"""
        )
        return [
            LogEntry(time, os.fsdecode(path), tag, State(after), State(before), *rest)
            for time, path, tag, after, before, *rest in rows
        ]

    def decisions(self) -> int:
        return int(self._database.value("SELECT total(changes) FROM steps WHERE NOT undone"))

    def history(self, most: int) -> list[Step]:
        """The latest steps, undone ones too, the newest first."""
        return self._steps(f"1 ORDER BY id DESC LIMIT {most:d}")

    def go_to(self, step: int) -> None:
        """Undo or redo until this step is the last one made; all of them or none."""
        with self._database.writing():
            while (last := self.next_undo()) and last.id > step:
                self.undo()
            while (following := self.next_redo()) and following.id <= step:
                self.redo()

    def answers(self, after_step: int, most: int) -> list[tuple[int, int, int, bool]]:
        """The latest answers to suggestions, the oldest first: step, photo, tag id, accepted."""
        rows = self._database.rows(
            """SELECT step, changes.photo, tag, after FROM changes JOIN steps ON steps.id = step
            WHERE step > ? AND NOT undone AND score IS NOT NULL AND before = 0
            ORDER BY position DESC LIMIT ?""",
            after_step,
            most,
        )
        return [(step, photo, tag, after > 0) for step, photo, tag, after in reversed(rows)]

    def undo(self) -> Step | None:
        with self._database.writing() as connection:
            if step := self.next_undo():
                self._apply(connection, step.id, "after", "before")
                connection.execute("UPDATE steps SET undone = 1 WHERE id = ?", (step.id,))
            return step

    def redo(self) -> Step | None:
        with self._database.writing() as connection:
            if step := self.next_redo():
                self._apply(connection, step.id, "before", "after")
                connection.execute("UPDATE steps SET undone = 0 WHERE id = ?", (step.id,))
            return step

    def _apply(self, connection: Connection, step: int, old: str, new: str) -> None:
        """Turn the step's pairs from one of its states to the other.

        A pair that another program has changed since is left as that program wants it.
        """
        photos = self._database.numbers("SELECT DISTINCT photo FROM changes WHERE step = ?", step)
        if locked := self._photos.locked().intersection(photos):
            raise TaggerError(f"That step changed {counted(len(locked), 'photo')} now locked")
        connection.execute(
            f"""INSERT INTO pairs SELECT photo, tag, {new}, 0, changes.position
            FROM changes LEFT JOIN pairs USING (photo, tag)
            WHERE step = ? AND ifnull(state, 0) = {old}
            ON CONFLICT (photo, tag) DO UPDATE SET
                state = excluded.state, position = iif(saved = 1, position, excluded.position)""",
            (step,),
        )
        self._photos.touch(photos)

    def _steps(self, condition: str) -> list[Step]:
        rows = self._database.rows(f"SELECT * FROM steps WHERE {condition}")
        return [Step(*row) for row in rows]
