"""Metadata in the first directory of a TIFF, which is also the layout of Exif and of most RAWs.

A TIFF is full of offsets, some in private structures, so no existing byte is ever moved: a value
is overwritten where it lies, or else added at the end.
"""

import bisect
import struct
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tagger_app.tagfiles.keywords import xmp_packet
from tagger_app.tagfiles.keywords.blocks import SIGNED, Block, ByteOrder, Kind, Patch, Reader, Scan
from tagger_app.tagfiles.keywords.problems import Damaged, Unusual

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+", b"IIRO", b"IIRS", b"MMOR", b"IIU\0")
IS_RAW = "it is a RAW file"

_TAGS = {Kind.XMP: 700, Kind.IPTC: 33723, Kind.PHOTOSHOP: 34377, Kind.XP_KEYWORDS: 40094}
_KINDS = {tag: kind for kind, tag in _TAGS.items()}
_SUBFILE_TYPE, _PHOTOMETRIC, _SUB_DIRECTORIES, _C2PA = 254, 262, 330, 52545
_RAW_TAGS = {33422, 50706, 50740}  # the sensor's pattern, DNG's version, a maker's private data
_RAW_PHOTOMETRICS = (32803, 34892)
_PIXEL_TAGS = ((273, 279), (324, 325))  # offsets and lengths of strips, and of tiles
_BYTE = 1
_TYPE_SIZES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}
_MAX_ENTRIES = 200_000  # of all pages together
_MAX_STRIPS = 1_000_000
_SPARE_BYTES = 2048  # lets later saves overwrite a packet, so that the file does not keep growing


class _Entry(NamedTuple):
    tag: int
    type: int
    position: int
    start: int  # of its value
    end: int


class _Tiff:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.header = reader.at(0, 8)
        if not self.header.startswith(SIGNATURES):
            raise Damaged("it has no TIFF header")
        self.order: ByteOrder = "little" if self.header.startswith(b"II") else "big"
        self.is_big = b"+" in self.header[2:4]
        self._width = 8 if self.is_big else 4
        self._layout = struct.Struct(
            ("<" if self.order == "little" else ">") + ("HHQQ" if self.is_big else "HHII")
        )
        self.first = reader.number(self._width, self._width, self.order)

    def directory(self, offset: int) -> list[_Entry]:
        width, size, count_width = self._width, self._layout.size, 8 if self.is_big else 2
        count = self.reader.number(offset, count_width, self.order)
        if count > 0xFFFF:
            raise Damaged("its directory is broken")
        position, entries = offset + count_width, []
        table = self.reader.at(position, count * size)
        for tag, type_, items, pointer in self._layout.iter_unpack(table):
            length = items * _TYPE_SIZES.get(type_, 1)
            start = pointer if length > width else position + size - width
            entries.append(_Entry(tag, type_, position, start, start + length))
            position += size
        return entries

    def pages(self) -> Iterator[list[_Entry]]:
        offset, seen, budget = self.first, set(), _MAX_ENTRIES
        while offset:
            entries = self.directory(offset)
            budget -= len(entries) + 1
            if offset in seen or budget < 0:
                raise Damaged("its pages never end")
            seen.add(offset)
            yield entries
            offset = self.reader.number(offset + 2 + 12 * len(entries), 4, self.order)

    def value(self, entry: _Entry) -> bytes:
        return self.reader.at(entry.start, entry.end - entry.start)

    def numbers(self, entry: _Entry) -> Iterator[int]:
        value, size = self.value(entry), _TYPE_SIZES.get(entry.type, 1)
        return (
            int.from_bytes(value[at : at + size], self.order) for at in range(0, len(value), size)
        )

    def pixels(self) -> Iterator[tuple[int, int]]:
        """Where each strip or tile of each page starts and ends."""
        budget = _MAX_STRIPS
        for page in self.pages():
            by_tag = {entry.tag: entry for entry in page}
            for offsets, lengths in _PIXEL_TAGS:
                if offsets in by_tag and lengths in by_tag:
                    starts, sizes = self.numbers(by_tag[offsets]), self.numbers(by_tag[lengths])
                    for start, size in zip(starts, sizes, strict=False):
                        if (budget := budget - 1) < 0:
                            raise Damaged("it has more parts than any picture")
                        yield start, start + size

    def entry(self, tag: int, type_: int, data: bytes, offset: int) -> bytes:
        if len(data) % _TYPE_SIZES.get(type_, 1):
            type_ = _BYTE
        packed = self._layout.pack(tag, type_, len(data) // _TYPE_SIZES.get(type_, 1), offset)
        return packed if len(data) > 4 else packed[:8] + data.ljust(4, b"\0")

    def is_raw(self, entries: dict[int, _Entry]) -> bool:
        def number(tag: int) -> int:
            return next(self.numbers(entries[tag]), 0) if tag in entries else 0

        return (
            b"*" not in self.header[2:4]
            or self.reader.up_to(8, 2) == b"CR"
            or not _RAW_TAGS.isdisjoint(entries)
            or number(_PHOTOMETRIC) in _RAW_PHOTOMETRICS
            # The first picture is only a preview of the sensor's data.
            or (_SUB_DIRECTORIES in entries and number(_SUBFILE_TYPE) == 1)
        )


def scan(reader: Reader, found: Scan) -> None:
    tiff = _Tiff(reader)
    entries = tiff.directory(tiff.first)
    for entry in entries:
        if kind := _KINDS.get(entry.tag):
            found.add(kind, tiff.value(entry), (entry.start, entry.end))
    by_tag = {entry.tag: entry for entry in entries}
    if tiff.is_big:
        found.obstacle = "it is a BigTIFF"
    elif tiff.is_raw(by_tag):
        found.obstacle = IS_RAW
    elif _C2PA in by_tag:
        found.obstacle = SIGNED


def patches(reader: Reader, blocks: Sequence[Block]) -> list[Patch]:
    changes = directory_patches(reader, blocks)
    inside = [patch for patch in changes if patch.start < patch.end]
    if any(
        start < p.end and p.start < end for start, end in _Tiff(reader).pixels() for p in inside
    ):
        raise Unusual("its metadata overlaps its pixels")
    return changes


def directory_patches(reader: Reader, blocks: Sequence[Block]) -> list[Patch]:
    """Also for Exif, where any word of pixels is a leftover from a TIFF that the photo once was."""
    tiff = _Tiff(reader)
    pages = list(tiff.pages())
    if not pages or tiff.is_big:
        raise Unusual("its directory is not that of a plain TIFF")
    everything = [entry for page in pages for entry in page]
    if any(entry.tag == _C2PA for entry in everything):
        raise Unusual(SIGNED)
    table = {entry: reader.at(entry.position, 12) for entry in pages[0]}
    result, added, tail = [], [], bytearray()

    def append(data: bytes) -> int:
        tail.extend(bytes((reader.size + len(tail)) % 2) + data)  # values start on even bytes
        return reader.size + len(tail) - len(data)

    for kind, data, spans in blocks:
        tag = _TAGS[kind]
        old = next((e for e in table if e.tag == tag and (e.start, e.end) in spans), None)
        room = old.end - old.start if old and _is_private(old, everything) else 0
        if kind is Kind.XMP and len(data := xmp_packet.padded(data, room)) > room:
            data = xmp_packet.padded(data, len(data) + _SPARE_BYTES)
        fits = 4 < len(data) <= room
        offset = old.start if old and fits else append(data) if len(data) > 4 else 0
        if old is None:
            added.append((tag, tiff.entry(tag, _BYTE, data, offset)))
            continue
        if room:  # wiped, so that no removed keyword lingers in the file
            result.append(Patch(old.start, old.end, (data if fits else b"").ljust(room, b"\0")))
        table[old] = tiff.entry(tag, old.type, data, offset)
        result.append(Patch(old.position, old.position + 12, table[old]))

    if added:
        rows = [(entry.tag, row) for entry, row in table.items()]
        for new in added:  # not by sorting: some programs write their entries out of order
            bisect.insort(rows, new)
        next_page = reader.at(tiff.first + 2 + 12 * len(table), 4)
        if len(rows) > 0xFFFF:
            raise Unusual("its directory is full")
        count = len(rows).to_bytes(2, tiff.order)
        offset = append(count + b"".join(row for _, row in rows) + next_page)
        result.append(Patch(4, 8, offset.to_bytes(4, tiff.order)))
    return [*result, Patch(reader.size, reader.size, bytes(tail))]


def check_whole(reader: Reader) -> None:
    """Bytes added to a file that is cut off would be taken for what it has lost."""
    tiff = _Tiff(reader)
    values = (entry.end for page in tiff.pages() for entry in page)
    if max(chain(values, (end for _, end in tiff.pixels())), default=0) > reader.size:
        raise Damaged("it is cut off")


def other_content(reader: Reader) -> list[object]:
    """Every directory entry besides those that can hold keywords."""
    pages = _Tiff(reader).pages()
    return [reader.at(e.position, 12) for page in pages for e in page if e.tag not in _KINDS]


def _is_private(entry: _Entry, everything: list[_Entry]) -> bool:
    """Whether a value has bytes of its own. Pages, and IPTC and its wrapper, may share theirs."""
    return entry.end - entry.start > 4 and not any(
        other != entry and other.start < entry.end and entry.start < other.end
        for other in everything
    )
