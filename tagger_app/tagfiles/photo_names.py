"""Which photo a label file means by a name. Only listed photos are ever the answer."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from tagger_app.domain.files import Listing, split_suffix
from tagger_app.domain.tags import nfc

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/|[a-z][a-z0-9]+:/")


class PhotoNames:
    """Resolves the names in one label file, given relative to the library or absolute."""

    def __init__(self, listing: Listing, label_file: str) -> None:
        self._listing = listing
        self._root = nfc(listing.root.absolute().as_posix()).rstrip("/") + "/"
        self._folder = (listing.root / label_file).absolute().parent
        self._prefix = nfc(posixpath.dirname(label_file) + "/").removeprefix("./")
        if self._prefix == "/":
            self._prefix = ""
        self._split = split_suffix(posixpath.basename(label_file))[0].casefold()
        self._paths = {nfc(photo.path): photo.path for photo in listing.photos}
        self._paths |= {
            nfc(raw): photo.path for photo in listing.photos for raw in photo.companions
        }

    def resolve(self, names: Sequence[str]) -> list[str | None]:
        """The photo for each name; None where there is none, or more than one.

        A name is a path from the label file or from the library. Failing that it may lack leading
        folders or the suffix, differ in case, or be a full path on another computer.
        """
        paths, prefix = self._paths, self._prefix
        found = [paths.get(prefix + name) or self._exact(name) for name in names]
        if all(found):
            return found
        taken = set(found)
        for index, name in enumerate(names):
            if name and not found[index]:
                photos = self._candidates(name)
                if len(photos) == 1 and photos[0] not in taken:
                    found[index] = photos[0]
        return found

    def _candidates(self, name: str) -> list[str]:
        """The photos that a name which is no exact path may mean."""
        name = _tidy(name).casefold()
        photos = self._endings.get(name, [])
        if len(photos) > 1:  # `1.jpg` in train.csv is the one under train/
            photos = self._in_own_split.get(name, photos)
        if photos:
            return photos
        parts = name.split("/")
        library = self._listing.root.name.casefold()
        for start in range(1, len(parts)):
            if _ABSOLUTE.match(name) or parts[start - 1] == library:
                rest = "/".join(parts[start:])
                if photos := self._endings.get(rest, []):
                    whole = photos[0].count("/") - self._prefix.count("/") <= rest.count("/")
                    if whole or "/" in rest:
                        return photos
        return []

    def name_for(self, photo: str, example: tuple[str, str] | None) -> str | None:
        """A name for a new row, in the style of an example (name, photo) where that is clear."""
        relative = Path(os.path.relpath(self._listing.root / photo, self._folder)).as_posix()
        for name in (*(_styled(photo, *example) if example else ()), relative, f"./{relative}"):
            if name == name.strip() and self.resolve([name]) == [photo]:
                return name
        return None

    def _exact(self, name: str) -> str | None:
        if not name:
            return None
        tidy = _tidy(name)
        beside = posixpath.normpath(posixpath.join(self._root, self._prefix, tidy))
        return self._paths.get(beside.removeprefix(self._root)) or self._paths.get(tidy)

    @cached_property
    def _endings(self) -> dict[str, list[str]]:
        # A file among photos speaks of those, not of their namesakes in another split.
        near = {key: photo for key, photo in self._paths.items() if key.startswith(self._prefix)}
        return _by_ending(near or self._paths)

    @cached_property
    def _in_own_split(self) -> dict[str, list[str]]:
        folder = re.compile(rf"(^|[/_-]){re.escape(self._split)}[^/]*/", re.IGNORECASE)
        return _by_ending({key: path for key, path in self._paths.items() if folder.search(key)})


def _tidy(name: str) -> str:
    return posixpath.normpath(nfc(name).replace("\\", "/"))


def _by_ending(paths: dict[str, str]) -> dict[str, list[str]]:
    endings: defaultdict[str, list[str]] = defaultdict(list)
    for key, photo in paths.items():
        rest = key.casefold()
        while rest:
            for ending in (rest, split_suffix(rest)[0]):
                if endings[ending][-1:] != [photo]:
                    endings[ending].append(photo)
            rest = rest.partition("/")[2]
    return dict(endings)


def _styled(photo: str, example_name: str, example_photo: str) -> Iterator[str]:
    name = example_name.replace("\\", "/")
    if split_suffix(name)[1] != split_suffix(example_photo)[1]:
        photo, example_photo = split_suffix(photo)[0], split_suffix(example_photo)[0]
    written, real = name.split("/"), example_photo.split("/")
    while written and real and nfc(written[-1]).casefold() == nfc(real[-1]).casefold():
        del written[-1], real[-1]
    slash = "\\" if "\\" in example_name else "/"
    yield slash.join(written + photo.split("/")[len(real) :])
