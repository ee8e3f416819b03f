"""The files that a `Source` names."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import TypeVar

from tagger_app.domain.errors import AmbiguousError
from tagger_app.domain.files import Listing, PhotoFiles, Stamp
from tagger_app.domain.storage import Source
from tagger_app.domain.wording import counted, printable

MOST_LOOKED_AT = 300  # of the files that might hold all the labels
_BETWEEN_FILES = "\n"
_SAMPLE_SIZE = 200

T = TypeVar("T")


def files_of(source: Source) -> list[str]:
    return source.file.split(_BETWEEN_FILES) if source.file else []


def as_one(files: Iterable[str]) -> str:
    """The `Source.file` for several files that together are one source."""
    return _BETWEEN_FILES.join(files)


def stamp_of(listing: Listing, name: str) -> Stamp | None:
    """Also of a file that is hidden, or outside the library. None if it is gone."""
    try:
        return listing.files.get(name) or Stamp.of((listing.root / name).stat())
    except OSError:
        return None


def digest(stamps: Sequence[Stamp | None]) -> str:
    return hashlib.blake2b(repr(stamps).encode(), digest_size=8).hexdigest()


def version_in(files_version: str, photo: PhotoFiles) -> str:
    """A photo's version where one file has all the labels: renamed, it has another row or none."""
    return files_version + printable(photo.path)


def without_photo(name: str, strays: Sequence[str]) -> str:
    examples = ", ".join(map(repr, list(dict.fromkeys(strays))[:3]))
    return f"{name}: kept {counted(len(strays), 'row')} naming no photo, or several: {examples}"


def sample_of(items: Sequence[T]) -> Sequence[T]:
    """Few enough to open, from all over the library."""
    return items[:: len(items) // _SAMPLE_SIZE + 1]


def head_of(listing: Listing, name: str, size: int = 1 << 16) -> str:
    """The start of a file, to tell what it is; never to take tags from. Empty if unreadable.

    Its ASCII comes through in any encoding, so that a label file in a wrong one is noticed too.
    """
    try:
        with (listing.root / name).open("rb") as file:
            return file.read(size).replace(b"\0", b"").decode(errors="ignore")
    except OSError:
        return ""


def choices_among(photos_by_file: Mapping[str, Set[str]]) -> list[str]:
    """Values for `Source.file`, the fullest first. Files without a photo in common go together."""
    groups: list[tuple[list[str], set[str]]] = []
    for name, photos in sorted(photos_by_file.items(), key=lambda item: -len(item[1])):
        group = next((group for group in groups if group[1].isdisjoint(photos)), None)
        if group:
            group[0].append(name)
            group[1].update(photos)
        else:
            groups.append(([name], set(photos)))
    return [as_one(sorted(names)) for names, _ in groups]


def only_choice(listing: Listing, choices: list[str]) -> str | None:
    """The one choice, if there is any. Raises AmbiguousError if there are rivals."""
    if len(choices) < 2:
        return choices[0] if choices else None
    firsts = [choice.partition(_BETWEEN_FILES)[0] for choice in choices]
    heads = (head_of(listing, name, 300) for name in firsts)
    raise AmbiguousError(
        firsts[0],
        f"it has labels for the same photos as {', '.join(firsts[1:])}. Choose with --labels FILE",
        "file",
        {c: "\n".join(head.splitlines()[:4]) for c, head in zip(choices, heads, strict=True)},
    )
