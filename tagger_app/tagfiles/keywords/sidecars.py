"""Which sidecar belongs to which picture, from the names alone."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tagger_app.domain.files import PICTURE_SUFFIXES, RAW_SUFFIXES, PhotoFiles, split_suffix
from tagger_app.domain.tags import nfc

SUFFIX = ".xmp"
DEVELOPED, RAW = "p", "r"


class Place(NamedTuple):
    """A file that can hold a photo's keywords.

    Its `role` stays the same when the photo is renamed: `p` for the picture or `r` for a RAW,
    then `+` for its `photo.ext.xmp` or `-` for its `photo.xmp`. A `'` marks each further one.
    """

    path: str
    role: str
    rivals: tuple[str, ...] = ()  # other pictures that would get whatever we wrote there


def is_raw(path: str) -> bool:
    return split_suffix(path)[1] in RAW_SUFFIXES


def picture_role(role: str) -> str:
    """The role of the picture to which the file with this role belongs."""
    return role.partition("+")[0].partition("-")[0]


class SidecarIndex:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        self._sidecars: defaultdict[str, list[tuple[str, str, list[str]]]] = defaultdict(list)
        sidecars = []
        for path in paths:
            stem, suffix = split_suffix(path)
            if suffix == SUFFIX:
                sidecars.append(path)
            elif suffix in PICTURE_SUFFIXES:
                self._by_stem[nfc(stem)].append(path)
        for sidecar in sidecars:
            self.add(sidecar)

    def add(self, sidecar: str) -> None:
        mark, owners = self._owners(sidecar)
        for owner in owners:
            self._sidecars[owner].append((sidecar, mark, owners))

    def places(self, photo: PhotoFiles) -> list[list[Place]]:
        """For each of the photo's pictures: the picture, and then its sidecars."""
        pictures = (photo.path, *photo.companions)
        groups = []
        roles: list[str] = []

        def unique(role: str) -> str:
            while role in roles:
                role += "'"
            roles.append(role)
            return role

        for picture in pictures:
            role = unique(RAW if is_raw(picture) else DEVELOPED)
            group = [Place(picture, role)]
            for sidecar, mark, owners in sorted(self._sidecars.get(picture, ())):
                rivals = tuple(owner for owner in owners if owner != picture)
                group.append(Place(sidecar, unique(role + mark), rivals))
            groups.append(group)
        return groups

    def name_for_new(self, picture: str) -> str:
        """Adobe's name for a RAW, unless another picture would take that for its own."""
        short = split_suffix(picture)[0] + SUFFIX
        if is_raw(picture) and self._owners(short)[1] == [picture]:
            return short
        return picture + SUFFIX

    def _owners(self, sidecar: str) -> tuple[str, list[str]]:
        name = sidecar[: -len(SUFFIX)]
        stem, suffix = split_suffix(name)
        if suffix in PICTURE_SUFFIXES:
            alike = [p for p in self._by_stem.get(nfc(stem), ()) if split_suffix(p)[1] == suffix]
            if alike:
                return "+", [name] if name in alike else alike
        pictures = self._by_stem.get(nfc(name), [])
        return "-", [picture for picture in pictures if is_raw(picture)] or pictures
