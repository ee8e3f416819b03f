"""The names of the folders that a photo is in, as its tags."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence

from tagger_app.domain.files import PhotoFiles
from tagger_app.domain.storage import Outcome, Stored
from tagger_app.domain.wording import printable
from tagger_app.tagfiles.annotations.store import ReadOnlyStore


class FolderStore(ReadOnlyStore):
    description = "the folder names"

    def version(self, photo: PhotoFiles) -> str:
        return printable(posixpath.dirname(photo.path)) + "/"

    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        return (self._outcome(photo, self.version(photo).split("/"), last) for photo in photos)
