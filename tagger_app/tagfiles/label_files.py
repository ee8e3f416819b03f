"""The files that a `Source` names."""

from collections.abc import Iterable, Mapping, Set

from tagger_app.domain.errors import AmbiguousError
from tagger_app.domain.files import Listing, Stamp
from tagger_app.domain.storage import Source

_BETWEEN_FILES = "\n"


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


def head_of(listing: Listing, name: str, size: int = 1 << 16) -> bytes:
    """The start of a file, to tell what it is. Empty if it can't be read."""
    try:
        with (listing.root / name).open("rb") as file:
            return file.read(size)
    except OSError:
        return b""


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
    heads = (head_of(listing, name, 300).decode(errors="replace") for name in firsts)
    raise AmbiguousError(
        firsts[0],
        f"it has labels for the same photos as {', '.join(firsts[1:])}. Choose with --labels FILE",
        "file",
        {c: "\n".join(head.splitlines()[:4]) for c, head in zip(choices, heads, strict=True)},
    )
