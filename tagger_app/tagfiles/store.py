"""The interface that every tag format implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tagger_app.domain.files import Listing, PhotoFiles
from tagger_app.domain.storage import Destination, Edit, Outcome, PlannedWrite, Source, Stored


class TagStore(ABC):
    """The tags of one listed folder, in one format. Making a store reads nothing.

    Trouble with one photo's files is an `Outcome.error`. Trouble that concerns every photo, such
    as a table that is gone or does not parse, raises `FileError`. A missing or unreadable file
    is never taken to mean that its tags were removed.
    """

    keeps_rejections = False  # settled once `read` or `plan` has run

    def __init__(self, listing: Listing, source: Source) -> None:
        self.listing = listing
        self.source = source  # `read` fills in what it finds out, for the library to remember

    @property
    @abstractmethod
    def description(self) -> str:
        """Completes "Tags are kept in …"."""

    @abstractmethod
    def version(self, photo: PhotoFiles) -> str:
        """Text that changes whenever the photo's tags may have. From the listing alone."""

    @abstractmethod
    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        """An outcome for each photo. `last` has the earlier readings, by path, where any exist."""

    @abstractmethod
    def plan(self, edits: Sequence[Edit], destination: Destination) -> list[PlannedWrite]:
        """What `write` would do, without writing."""

    @abstractmethod
    def write(self, edits: Sequence[Edit], destination: Destination) -> Iterator[Outcome]:
        """Apply the edits to what the files say now, and yield each once it is safely on disk.

        An outcome's `stored` is what a fresh `read` would give, so it includes other programs'
        changes and lacks whatever was refused. The caller may stop between two outcomes.
        """

    def left_behind(self, last: Stored, destination: Destination) -> bool:
        """Whether a photo without unsaved edits still needs writing, to reach `destination`."""
        return False

    def learn_habit(self, readings: Iterable[Stored]) -> None:  # noqa: B027 (optional)
        """See how the whole library keeps its tags, before `plan` or `write`."""
