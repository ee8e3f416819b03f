"""What the read-only formats have in common."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import Listing, PhotoFiles, split_suffix
from tagger_app.domain.storage import Destination, Edit, Outcome, PlannedWrite, Stored
from tagger_app.domain.tags import distinct, nfc
from tagger_app.tagfiles.label_files import digest, head_of, sample_of
from tagger_app.tagfiles.store import TagStore
from tagger_app.tagfiles.text import MEGABYTE, read_bytes

_SIZE_LIMIT = 64 * MEGABYTE
_PICTURE_FOLDERS = ("images", "jpegimages")
_LABEL_FOLDERS = ("labels", "annotations")


class ReadOnlyStore(TagStore):
    def plan(self, edits: Sequence[Edit], destination: Destination) -> list[PlannedWrite]:
        return [PlannedWrite(edit, (), self._refusal) for edit in edits]

    def write(self, edits: Sequence[Edit], destination: Destination) -> Iterator[Outcome]:
        return (Outcome(edit.photo.path, error=self._refusal) for edit in edits)

    @property
    def _refusal(self) -> str:
        return f"{self.description} are only read. Use `tagger export` to write the edited tags"

    def _outcome(
        self, photo: PhotoFiles, labels: Iterable[str] | None, last: Mapping[str, Stored]
    ) -> Outcome:
        """`labels` is None for a photo of which no file speaks."""
        orphaned = last[photo.path].tags if labels is None and photo.path in last else ()
        tags = distinct(labels or ())
        return Outcome(photo.path, Stored(tags, orphaned=orphaned, version=self.version(photo)))


class FilePerPhotoStore(ReadOnlyStore):
    @property
    @abstractmethod
    def files(self) -> Mapping[str, str]:
        """The label file of each photo that has one."""

    @abstractmethod
    def recognises(self, head: str) -> bool:
        """Whether a file that starts so is in this format."""

    @abstractmethod
    def labels(self, name: str, content: bytes) -> Iterable[str]: ...

    def is_present(self) -> bool:
        """Whether most of the files that could be in this format are."""
        heads = [head_of(self.listing, name, 2048) for name in sample_of([*self.files.values()])]
        filled = [head for head in heads if head.strip()]
        return 2 * sum(map(self.recognises, filled)) > len(filled)

    def version(self, photo: PhotoFiles) -> str:
        return digest([self.listing.files.get(self.files.get(photo.path, ""))])

    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        for photo in photos:
            try:
                labels = None
                if name := self.files.get(photo.path):
                    content, _ = read_bytes(self.listing.root / name, name, _SIZE_LIMIT)
                    labels = self.labels(name, content)
                yield self._outcome(photo, labels, last)
            except FileError as error:
                yield Outcome(photo.path, error=str(error))


def files_by_stem(listing: Listing, suffix: str) -> dict[str, str]:
    """For each photo, the file with its name: beside it, in a twin folder, or the only such."""
    by_place, by_name = {}, defaultdict(list)
    for name in sorted(name for name in listing.files if name.lower().endswith(suffix)):
        stem = nfc(split_suffix(name)[0])
        by_place[stem] = by_place[_place(stem, _LABEL_FOLDERS)] = name
        by_name[stem.rpartition("/")[2]].append(name)
    if not by_place:
        return {}
    stems = {photo.path: nfc(split_suffix(photo.path)[0]) for photo in listing.photos}
    namesakes = Counter(stem.rpartition("/")[2] for stem in stems.values())
    files = {}
    for photo, stem in stems.items():
        bare = stem.rpartition("/")[2]
        if found := by_place.get(_place(stem, _PICTURE_FOLDERS)) or by_place.get(stem):
            files[photo] = found
        elif len(by_name[bare]) == namesakes[bare] == 1:
            files[photo] = by_name[bare][0]
    return files


def _place(stem: str, folders: Sequence[str]) -> str:
    return "/".join("*" if part.lower() in folders else part for part in stem.split("/"))
