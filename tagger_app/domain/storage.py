"""Records that pass between a library and the files that hold its tags."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tagger_app.domain.files import PhotoFiles


@dataclass(frozen=True)
class Source:
    """The one kind of place where a library keeps its tags, and how to read it.

    A field left at None is still to be found out.
    """

    kind: str | None = None  # a name in `tagfiles.registry`
    file: str | None = None  # a table or the like, relative or absolute; of several, one a line
    separator: str | None = None  # between the tags in a table's cell
    encoding: str | None = None  # UTF-8 unless the user says otherwise
    column: str | None = None  # the title of a table's tag column, where it is an unusual one


class Destination(StrEnum):
    """Where photo keywords are saved."""

    SOURCE = "source"
    SIDECAR = "sidecar"
    EMBEDDED = "embedded"


class ExportShape(StrEnum):
    LIST = "list"
    ONEHOT = "onehot"
    LONG = "long"
    JSONL = "jsonl"
    CAPTIONS = "captions"
    REJECTED = "rejected"
    LOG = "log"


@dataclass(frozen=True)
class Stored:
    """What a photo's tag files said when they were last read or written."""

    tags: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()  # in the formats that can say so
    hidden: tuple[str, ...] = ()  # keywords inside the photo that its sidecar overrides
    orphaned: tuple[str, ...] = ()  # no longer in `tags`, but only because their file is gone
    columns: Mapping[str, str] = field(default_factory=dict)  # a table's other columns
    version: str = ""  # `TagStore.version` at that time
    memo: str = ""  # the store's own notes, handed back to it unchanged

    def says(self, other: "Stored") -> bool:
        """The same in all but the version."""
        return vars(self) | {"version": other.version} == vars(other)


class Edit(NamedTuple):
    """The difference between the user's decisions on a photo and what its files last said."""

    photo: PhotoFiles
    last: Stored
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()  # these two only for a store that `keeps_rejections`
    unrejected: tuple[str, ...] = ()

    @property
    def changes(self) -> list[str]:
        """The edit as the user is shown it."""
        signs = {
            "+": self.added,
            "−": self.removed,
            "not ": self.rejected,
            "maybe ": self.unrejected,
        }
        return [sign + tag for sign, tags in signs.items() for tag in tags]


class PlannedWrite(NamedTuple):
    """What saving one edit would do."""

    edit: Edit
    files: tuple[str, ...]  # those that would be written; none if the edit is refused
    note: str = ""  # why it is refused, or why it goes somewhere unexpected


class Outcome(NamedTuple):
    """The result of reading or saving one photo's tags, or a remark on the store as a whole."""

    photo: str | None
    stored: Stored | None = None  # what the files say now; None if that is not known
    written: tuple[str, ...] = ()
    error: str = ""  # names the file and the cause
    note: str = ""  # worth telling, though nothing failed

    @property
    def remarks(self) -> list[str]:
        return [text for text in (self.error, self.note) if text]
