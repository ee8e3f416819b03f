"""Tags kept in one table, or in several that cover different photos."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.files import PhotoFiles
from tagger_app.domain.storage import Destination, Edit, Outcome, PlannedWrite, Stored
from tagger_app.domain.wording import printable
from tagger_app.tagfiles.label_files import digest, files_of, stamp_of, version_in, without_photo
from tagger_app.tagfiles.safe_write import check_writable
from tagger_app.tagfiles.store import TagStore
from tagger_app.tagfiles.tables.discovery import tables_in
from tagger_app.tagfiles.tables.separators import ROWS
from tagger_app.tagfiles.tables.table import Change
from tagger_app.tagfiles.tables.table_file import TableFile


class TableStore(TagStore):
    """`Stored.memo` is the photo's path while it is in a table with a row for each tag."""

    @property
    def description(self) -> str:
        return ", ".join(files_of(self.source))

    def version(self, photo: PhotoFiles) -> str:
        return version_in(self._tables_version, photo)

    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        tables = self._load()
        self._note_state(tables)
        owners = _owners(tables)
        notes = [without_photo(file.name, file.strays) for file in tables if file.strays]
        notes += filter(None, (file.separator_doubt() for file in tables))
        notes += dict.fromkeys(self._kept_elsewhere(photos, owners).values())
        if notes:
            yield Outcome(None, note="; ".join(notes))
        for photo in photos:
            table = owners.get(photo.path)
            stored = self._stored(photo, table)
            if not table and photo.path in last:
                # It may only have been renamed: it stays in its split, and so stays locked.
                before = last[photo.path]
                stored = replace(stored, orphaned=_orphaned(photo, before), columns=before.columns)
            yield Outcome(photo.path, stored)

    def plan(self, edits: Sequence[Edit], destination: Destination) -> list[PlannedWrite]:
        return [
            PlannedWrite(edit, (table.name,) if change else (), note and f"{table.name}: {note}")
            for edit, table, change, note in self._changes(self._load(), edits)
        ]

    def write(self, edits: Sequence[Edit], destination: Destination) -> Iterator[Outcome]:
        tables = self._load()
        listed = _owners(tables)
        changes = self._changes(tables, edits)
        failures = {}
        for table in tables:
            own = {e.photo.path: change for e, t, change, _ in changes if change and t is table}
            try:
                if own:
                    table.save(own)
            except (FileError, OSError) as error:
                failures[table] = f"{table.name}: {cause_of(error)}"
        self._note_state(tables)
        for edit, table, change, note in changes:
            photo = edit.photo
            if table in failures:
                yield Outcome(photo.path, error=failures[table])
                continue
            stored = self._stored(photo, table if photo.path in table.rows_of else None)
            if photo.path not in table.rows_of:
                stored = replace(stored, columns=edit.last.columns)
            if photo.path not in listed:
                settled = {*edit.removed, *stored.tags}
                orphaned = tuple(tag for tag in _orphaned(photo, edit.last) if tag not in settled)
                stored = replace(stored, orphaned=orphaned)
            written = (table.name,) if change else ()
            yield Outcome(photo.path, stored, written, error=note and f"{table.name}: {note}")

    def _load(self) -> list[TableFile]:
        names = files_of(self.source)
        if gone := [name for name in names if not stamp_of(self.listing, name)]:
            raise FileError(gone[0], "it is gone. Put it back, or name another with --labels")
        tables = [TableFile(self.listing, name, self.source) for name in names]
        self.keeps_rejections = all(file.table.keeps_rejections for file in tables)
        return tables

    def _kept_elsewhere(
        self, photos: Iterable[PhotoFiles], owners: Mapping[str, TableFile]
    ) -> dict[str, str]:
        """A remark for each photo whose row is in an unused table, such as a later split's."""
        rowless = {photo.path for photo in photos} - owners.keys()
        if not rowless:
            return {}
        used = files_of(self.source)
        unused = {name: stamp for name, stamp in self.listing.files.items() if name not in used}
        others, _ = tables_in(replace(self.listing, files=unused), self.source)
        return {
            photo: f"{name} is not among the tables in use. Take it in with --labels table"
            for name, named in others.items()
            if named.isdisjoint(owners)
            for photo in named & rowless
        }

    def _changes(
        self, tables: Sequence[TableFile], edits: Sequence[Edit]
    ) -> list[tuple[Edit, TableFile, Change | None, str]]:
        owners = _owners(tables)
        elsewhere = self._kept_elsewhere((edit.photo for edit in edits), owners)
        by_folder = {posixpath.dirname(photo): table for photo, table in owners.items()}
        by_folder = {posixpath.dirname(table.name): table for table in reversed(tables)} | by_folder
        locked = {}
        for table in tables:
            try:
                check_writable(table.path)
            except OSError as error:
                locked[table] = cause_of(error)
        changes = []
        for edit in edits:
            folder = posixpath.dirname(edit.photo.path)
            while folder and folder not in by_folder:
                folder = posixpath.dirname(folder)
            table = owners.get(edit.photo.path) or by_folder.get(folder, tables[0])
            change, note = table.change_for(edit)
            if change and (obstacle := elsewhere.get(edit.photo.path) or locked.get(table)):
                change, note = None, obstacle
            changes.append((edit, table, change, note))
        return changes

    def _note_state(self, tables: Sequence[TableFile]) -> None:
        self._tables_version = digest([file.stamp for file in tables])
        separators = {file.table.separator for file in tables}
        if len(separators) == 1:
            self.source = replace(self.source, separator=self.source.separator or separators.pop())

    @cached_property
    def _tables_version(self) -> str:
        return digest([stamp_of(self.listing, name) for name in files_of(self.source)])

    def _stored(self, photo: PhotoFiles, file: TableFile | None) -> Stored:
        if not file:
            return Stored(version=self.version(photo))
        _, tags, rejected, columns = file.row(photo.path)
        memo = printable(photo.path) if file.table.separator == ROWS else ""
        return Stored(tags, rejected, columns=columns, version=self.version(photo), memo=memo)


def _owners(tables: Sequence[TableFile]) -> dict[str, TableFile]:
    owners: dict[str, TableFile] = {}
    for table in tables:
        if photo := next(filter(owners.__contains__, table.rows_of), None):
            raise FileError(
                table.name,
                f"{photo} is in {owners[photo].name} too. Remove one of its rows, or choose one "
                "table with --labels",
            )
        owners |= dict.fromkeys(table.rows_of, table)
    return owners


def _orphaned(photo: PhotoFiles, last: Stored) -> tuple[str, ...]:
    """Where a tag is a row, deleting a photo's last row is how its last tag is removed."""
    return () if last.memo == printable(photo.path) else last.tags
