"""Reads what each of a photo's files holds."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.files import Stamp, split_suffix
from tagger_app.tagfiles.keywords import xmp
from tagger_app.tagfiles.keywords.blocks import Block, Kind, Reader, Scan
from tagger_app.tagfiles.keywords.formats import Writer, format_of
from tagger_app.tagfiles.keywords.merging import visible
from tagger_app.tagfiles.keywords.metadata import keywords_in, keywords_of
from tagger_app.tagfiles.keywords.problems import Damaged, Malformed
from tagger_app.tagfiles.keywords.sidecars import Place
from tagger_app.tagfiles.keywords.xmp_packet import intended_suffix, is_blank


@dataclass(slots=True)
class Holder:
    """One file as it was just read: a picture or a sidecar."""

    place: Place
    stamp: Stamp
    blocks: Sequence[Block] = ()
    tags: tuple[str, ...] = ()
    has_field: bool = False
    is_whole: bool = True  # only then does a missing keyword mean that it was removed
    writer: Writer | None = None  # for a picture whose format can take keywords
    obstacle: str = ""  # why this one cannot all the same
    error: FileError | None = None  # for a picture whose metadata does not parse


class Picture(NamedTuple):
    """A picture file with its sidecars. A RAW+JPEG pair has two."""

    inside: Holder
    sidecars: list[Holder]

    @property
    def holders(self) -> list[Holder]:
        return [self.inside, *self.sidecars]

    @property
    def deciding(self) -> Holder:
        """The file that a first reading believes."""
        return max(
            (sidecar for sidecar in self.sidecars if sidecar.has_field),
            key=lambda s: (not s.place.rivals, s.stamp.modified_ns, "+" in s.place.role),
            default=self.inside,
        )


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Turn trouble with a file into the error that names it."""
    try:
        yield
    except (OSError, Malformed) as error:
        raise FileError(path, cause_of(error)) from error


def read_pictures(root: Path, places: list[list[Place]]) -> list[Picture]:
    return [
        Picture(
            _read_inside(root, picture),
            [_read_sidecar(root, each, picture.path) for each in sidecars],
        )
        for picture, *sidecars in places
    ]


def _read_inside(root: Path, place: Place) -> Holder:
    # Joining with pathlib would take as long as reading a photo without metadata.
    with blamed_on(place.path), open(f"{root}/{place.path}", "rb") as file:  # noqa: PTH123
        holder = Holder(place, Stamp.of(os.fstat(file.fileno())))
        reader, found = Reader(file), Scan()
        try:
            try:
                scan, holder.writer = format_of(reader)
                scan(reader, found)
            except Damaged as damage:
                holder.is_whole, found.obstacle = False, str(damage)
            holder.blocks, holder.obstacle = found.blocks, found.obstacle
            if found.blocks:
                tags, holder.has_field = keywords_in(found.blocks)
                holder.tags = visible(tags)
        except Malformed as error:
            holder.is_whole, holder.obstacle, holder.blocks = False, str(error), ()
            holder.error = FileError(place.path, str(error))
        return holder


def _read_sidecar(root: Path, place: Place, picture: str) -> Holder:
    with blamed_on(place.path), (root / place.path).open("rb") as file:
        stamp = Stamp.of(os.fstat(file.fileno()))
        packet = Reader(file).at(0, stamp.size)
        if is_blank(packet):  # as a crash leaves it, which is no sign that its tags were removed
            return Holder(place, stamp, is_whole=False)
        if place.rivals and (suffix := intended_suffix(packet)):
            meant = [path for path in (picture, *place.rivals) if split_suffix(path)[1] == suffix]
            if meant == [picture]:
                place = place._replace(rivals=())
            elif meant and picture not in meant:
                return Holder(place, stamp, is_whole=False)
        tags, has_field = keywords_of(xmp.read(packet))
        return Holder(place, stamp, [Block(Kind.XMP, packet)], visible(tags), has_field)
