"""One SQLite file, shared by threads and processes."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tagger_app.domain.errors import DamagedError, FileError, cause_of
from tagger_app.domain.tags import folded

# Matches the ids that `id_list` passes as one parameter, however many they are.
IN_LIST = "IN (SELECT value FROM json_each(?))"

_BUSY_SECONDS = 60
_DAMAGED = "-damaged"  # ends the name of a file that marks its database so


def id_list(ids: Iterable[int]) -> str:
    return json.dumps(list(ids), separators=(",", ":"), default=int)


def set_aside(path: Path, new: Path | None) -> None:
    """Rename a closed database with all its parts, or for None delete it."""
    for ending in ("-wal", "-shm", "", _DAMAGED):
        part = path.with_name(path.name + ending)
        if new and part.exists():
            part.replace(new.with_name(new.name + ending))
        part.unlink(missing_ok=True)


class Database:
    """Each thread gets a connection of its own. Readers never wait; writers take turns.

    Every failure of SQLite's is raised as a `FileError` that names the file. Once a database
    has proved damaged, it raises `DamagedError` on every opening until it is set aside.
    """

    def __init__(self, path: Path, schema: Sequence[str], version: int, durable: bool) -> None:
        self.path = path
        self._durable = durable
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        # SQLite would make a second thread sleep and retry, which an answer in the window feels.
        self._turn = threading.RLock()
        try:
            self._prepare(schema, version)
        except FileError:
            self.close()
            raise

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        with self._errors_named():
            return self._connection().execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        with self._errors_named():
            return [row[0] for row in self._connection().execute(sql, parameters)]

    def long_columns(self, width: int, sql: str, *parameters: Any) -> list[list[Any]]:
        """The columns of a long answer that holds only whole numbers and text.

        They travel as one value each, because every row costs a wait for the interpreter while
        another thread is busy.
        """
        names = [f"c{number}" for number in range(width)]
        packed = ", ".join(f"json_group_array({name})" for name in names)
        (row,) = self.rows(
            f"WITH answer({', '.join(names)}) AS ({sql}) SELECT {packed} FROM answer", *parameters
        )
        return [json.loads(column) for column in row]

    def numbers(self, sql: str, *parameters: Any) -> list[int]:
        """Like `column`, and quicker for many."""
        return self.long_columns(1, sql, *parameters)[0]

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, *parameters)), None)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, or a part of the one that this thread is already in."""
        with self._turn, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """All reads inside see the same moment."""
        with self._transaction("BEGIN"):
            yield

    def check(self) -> None:
        """Read every page. Raises `DamagedError`."""
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self._damaged()

    def copy_to(self, path: Path) -> None:
        """Replace the database at `path` with this one, in one transaction."""
        with self._errors_named():
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path)) as copy:
                self._connection().backup(copy)

    def close(self) -> None:
        """Call once no thread uses the database any more."""
        while self._connections:
            self._connections.pop().close()

    def _prepare(self, schema: Sequence[str], version: int) -> None:
        if self.path.with_name(self.path.name + _DAMAGED).exists():
            raise self._damaged()
        found = self.value("PRAGMA user_version")
        if found > version:
            raise FileError(str(self.path), "made by a newer version of Tagger; please upgrade")
        if found == 0:
            self.rows("PRAGMA journal_mode = WAL")
            with self.writing() as connection:
                if self.value("PRAGMA user_version") == 0:  # another process may have been first
                    for statement in (*schema, f"PRAGMA user_version = {version}"):
                        connection.execute(statement)

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            opened = sqlite3.connect(
                self.path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connections.append(opened)
            opened.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'NORMAL'}")
            opened.execute(f"PRAGMA fullfsync = {self._durable:d}")  # macOS needs it besides
            opened.execute("PRAGMA cache_size = -8000")
            opened.create_function("folded", 1, folded, deterministic=True)
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._errors_named():
            connection = self._connection()
            if connection.in_transaction:
                yield connection
            else:
                connection.execute(begin)
                with connection:
                    yield connection

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(
                ("SQLITE_CORRUPT", "SQLITE_NOTADB")
            ):
                raise self._damaged() from error
            raise FileError(str(self.path), cause_of(error)) from error

    def _damaged(self) -> DamagedError:
        with suppress(OSError):
            self.path.with_name(self.path.name + _DAMAGED).touch()
        return DamagedError(str(self.path), "it is damaged, and is mended at the next opening")
