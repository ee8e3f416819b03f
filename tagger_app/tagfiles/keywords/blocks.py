"""Finding blocks of metadata in a file without reading the rest, and replacing them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import BinaryIO, Literal, NamedTuple

from tagger_app.tagfiles.keywords.problems import Damaged, Malformed, Unusual

MAX_METADATA_BYTES = 32 << 20  # of one sidecar, and of all that is read from one picture
TOO_LARGE = f"the metadata is larger than {MAX_METADATA_BYTES >> 20} MB"
_LEAST_COUNTED = 4096  # for a piece, which bounds their number too
SIGNED = "it has a C2PA signature, which any change would break"

ByteOrder = Literal["big", "little"]


class Kind(Enum):
    XMP = auto()
    IPTC = auto()
    PHOTOSHOP = auto()  # image resources, with IPTC and its digest among them
    EXIF = auto()
    XP_KEYWORDS = auto()


class Block(NamedTuple):
    kind: Kind
    data: bytes
    # Where it lies in the file, with its wrapping. None yet for a block that is to be added.
    spans: tuple[tuple[int, int], ...] = ()


class Patch(NamedTuple):
    start: int
    end: int
    data: bytes


@dataclass
class Scan:
    """What a format's scanner has found so far. It outlasts the error that ends a scan."""

    blocks: list[Block] = field(default_factory=list)
    obstacle: str = ""  # why the file must not be rewritten
    _size: int = 0

    def add(self, kind: Kind, data: bytes, *spans: tuple[int, int]) -> None:
        self.count(len(data))
        self.blocks.append(Block(kind, data, spans))

    def count(self, size: int) -> None:
        """Stop a file whose metadata, in however many pieces, passes the limit."""
        self._size += max(size, _LEAST_COUNTED)
        if self._size > MAX_METADATA_BYTES:
            raise Malformed(TOO_LARGE)


class Reader:
    """Reads at offsets that come from the file itself, and so cannot be trusted."""

    # Parts of a file that a scan may visit: more than the chunks of a PNG of 4 GB.
    MAX_READS = 600_000

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._reads = 0
        self.size = file.seek(0, os.SEEK_END)

    def at(self, offset: int, length: int) -> bytes:
        self._reads += 1
        if self._reads > self.MAX_READS:
            raise Damaged("it has more parts than any picture")
        if offset < 0 or length < 0 or offset + length > self.size:
            raise Damaged("it is cut off")
        if length > MAX_METADATA_BYTES:
            raise Malformed(TOO_LARGE)
        self._file.seek(offset)
        data = self._file.read(length)
        if len(data) < length:
            raise Damaged("it is cut off")
        return data

    def up_to(self, offset: int, length: int) -> bytes:
        return self.at(offset, min(length, self.size - offset))

    def number(self, offset: int, length: int, order: ByteOrder = "big") -> int:
        return int.from_bytes(self.at(offset, length), order)


def patched(data: bytes, patches: Iterable[Patch]) -> bytes:
    view = memoryview(data)
    pieces: list[bytes | memoryview] = []
    at = 0
    for patch in sorted(patches, key=lambda patch: patch[:2]):
        if patch.start < at:
            raise Unusual("its blocks of metadata overlap")
        pieces += view[at : patch.start], patch.data
        at = patch.end
    return b"".join([*pieces, view[at:]])
