"""One table on disk, with its rows matched to a library's photos."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import Listing
from tagger_app.domain.storage import Edit, Source
from tagger_app.tagfiles.photo_names import PhotoNames
from tagger_app.tagfiles.safe_write import safe_write
from tagger_app.tagfiles.tables.parse import SIZE_LIMIT, parse_table
from tagger_app.tagfiles.tables.separators import MARKS
from tagger_app.tagfiles.tables.table import Change, Row, Table
from tagger_app.tagfiles.text import decode, encode, encoding_refusal, read_bytes

_NO_ROW = Row("", (), (), {})


class TableFile:
    def __init__(self, listing: Listing, name: str, source: Source) -> None:
        self.name = name
        self.path = listing.root / name
        self._source = source
        self._names = PhotoNames(listing, name)
        self._content, self.stamp = read_bytes(self.path, name, SIZE_LIMIT)
        self._text = decode(self._content, name, source.encoding)
        self.table = parse_table(name, self._text, source)
        self.rows_of, self.strays = self._match(self.table)

    def row(self, photo: str) -> Row:
        rows = self.rows_of.get(photo)
        return self.table.merged(rows) if rows else _NO_ROW

    def separator_doubt(self) -> str:
        """A remark, if the remembered separator divides no cell and another one would."""
        table = self.table
        if self._source.separator not in MARKS:
            return ""
        if any(len(table.tags(row)) > 1 for row in range(len(table.files))):
            return ""
        fresh = self._parse_or_none(self._text, replace(self._source, separator=None))
        if fresh is None or _same_tags(fresh, table):
            return ""
        return (
            f"{self.name}: no cell has {table.separator!r} between tags, so each is read as one "
            f"tag. To divide them, use --separator {fresh.separator!r}"
        )

    def change_for(self, edit: Edit) -> tuple[Change | None, str]:
        """What of the edit the table lacks and can hold, and why the rest is refused."""
        photo = edit.photo.path
        rows, now = self.rows_of.get(photo, []), self.row(photo)
        if reason := self.table.row_refusal(rows):
            return None, f"the tags of {photo} were not saved: {reason}"
        added = [tag for tag in edit.added if tag not in now.tags]
        rejected = [tag for tag in edit.rejected if tag not in now.rejected]
        rejected = rejected if self.table.keeps_rejections else []
        refused = {
            tag: reason
            for tag in added + rejected
            if (reason := self.table.refusal(tag) or encoding_refusal(tag, self._source.encoding))
        }
        note = "; ".join(f"{tag!r} was not saved: {reason}" for tag, reason in refused.items())
        change = Change(
            now.file,
            rows,
            added=tuple(tag for tag in added if tag not in refused),
            removed=tuple(tag for tag in now.tags if tag in edit.removed or tag in rejected),
            rejected=tuple(tag for tag in rejected if tag not in refused),
            unrejected=tuple(tag for tag in now.rejected if tag in edit.unrejected or tag in added),
            columns=edit.last.columns,
        )
        if not (change.added or change.removed or change.rejected or change.unrejected):
            return None, note
        if rows:
            return change, note
        file = self._names.name_for(photo, self._example)
        if not file or encoding_refusal(file, self._source.encoding):
            return None, f"the name of {photo} can't be written in it"
        return change._replace(file=file), note

    def save(self, changes: dict[str, Change]) -> None:
        """Make the changes, given by photo. On FileError or OSError nothing is written."""
        expected = {photo: _outcome(self.row(photo), change) for photo, change in changes.items()}
        source = replace(self._source, separator=self.table.separator)
        text = self.table.changed(list(changes.values()))
        table = self._as_newcomers_read(text, source)
        rows_of, strays = self._match(table)
        for photo, wanted in expected.items():
            row = table.merged(rows_of[photo]) if photo in rows_of else _NO_ROW
            if (set(row.tags), set(row.rejected)) != wanted:
                raise FileError(self.name, f"the tags of {photo} would not read back the same")
        content = encode(text, self.name, source.encoding, self._content)
        self.stamp = safe_write(self.path, content, self.stamp)
        self.table, self.rows_of, self.strays = table, rows_of, strays

    def _as_newcomers_read(self, text: str, source: Source) -> Table:
        """Parse the new text, and check that it says the same when no separator is remembered."""
        unaided = replace(source, separator=None)
        fresh = self._parse_or_none(text, unaided)
        if type(fresh) is type(self.table) and source.separator in (None, fresh.separator):
            return fresh
        table = parse_table(self.name, text, source)
        if type(table) is type(self.table) and _same_tags(fresh, table):
            return table
        before = parse_table(self.name, self._text, source)
        if type(table) is type(before) and not _same_tags(
            self._parse_or_none(self._text, unaided), before
        ):
            return table  # it needed --separator before, too
        raise FileError(
            self.name,
            "after these edits it would no longer show how its tags are separated. "
            "Use `tagger export` for a table that can hold them",
        )

    def _parse_or_none(self, text: str, source: Source) -> Table | None:
        try:
            return parse_table(self.name, text, source)
        except FileError:
            return None

    def _match(self, table: Table) -> tuple[dict[str, list[int]], Sequence[str]]:
        """The rows of each photo, and the names in the rows that have none."""
        rows_of: dict[str, list[int]] = {}
        strays = []
        for row, photo in enumerate(self._names.resolve(table.files)):
            if photo:
                rows_of.setdefault(photo, []).append(row)
            elif table.files[row] or table.tags(row):
                strays.append(table.files[row])
        return rows_of, strays

    @cached_property
    def _example(self) -> tuple[str, str] | None:
        photo = next(reversed(self.rows_of), None)
        return (self.table.files[self.rows_of[photo][0]], photo) if photo else None


def _outcome(row: Row, change: Change) -> tuple[set[str], set[str]]:
    return (
        set(row.tags).difference(change.removed).union(change.added),
        set(row.rejected).difference(change.unrejected).union(change.rejected),
    )


def _same_tags(one: Table | None, other: Table) -> bool:
    rows = range(len(other.files))
    return one is not None and all(one.tags(row) == other.tags(row) for row in rows)
