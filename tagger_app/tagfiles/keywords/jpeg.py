"""Metadata in the segments that come before a JPEG's picture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tagger_app.tagfiles.keywords import exif, xmp_packet
from tagger_app.tagfiles.keywords.blocks import SIGNED, Block, ByteOrder, Kind, Patch, Reader, Scan
from tagger_app.tagfiles.keywords.problems import Damaged, Unusual

SIGNATURE = b"\xff\xd8\xff"

_APP0, _APP1, _APP2, _APP11, _APP13 = 0xE0, 0xE1, 0xE2, 0xEB, 0xED
_START_OF_SCAN, _END_OF_IMAGE = 0xDA, 0xD9
_WRAPPING = {
    Kind.XMP: (_APP1, b"http://ns.adobe.com/xap/1.0/\0"),
    Kind.EXIF: (_APP1, exif.HEADER),
    Kind.PHOTOSHOP: (_APP13, b"Photoshop 3.0\0"),
}
_MAX_PAYLOAD = 0xFFFF - 2
_MPF, _MP_ENTRIES = b"MPF\0", 0xB002
_PIECE = 1 << 20


class _Segment(NamedTuple):
    marker: int
    start: int
    end: int

    def begins(self, reader: Reader, marker: int, header: bytes) -> bool:
        return self.marker == marker and reader.up_to(self.start + 4, len(header)) == header

    def payload(self, reader: Reader) -> bytes:
        return reader.at(self.start + 4, self.end - self.start - 4)


def scan(reader: Reader, found: Scan, start: int = 0) -> None:
    resources = Scan()  # one block, which may be spread over several segments
    for segment in _segments(reader, start):
        if segment.marker in (_APP1, _APP13):
            payload = segment.payload(reader)
            for kind, (marker, header) in _WRAPPING.items():
                if marker == segment.marker and payload.startswith(header):
                    into = resources if kind is Kind.PHOTOSHOP else found
                    into.add(kind, payload[len(header) :], segment[1:])
        elif segment.marker == _APP11 and b"c2pa" in reader.up_to(segment.start, 64):
            found.obstacle = SIGNED
    if pieces := resources.blocks:
        data = b"".join(piece.data for piece in pieces)
        found.add(Kind.PHOTOSHOP, data, *(piece.spans[0] for piece in pieces))


def patches(reader: Reader, blocks: Sequence[Block]) -> list[Patch]:
    if reader.up_to(max(0, reader.size - 12), 4) in (b"AXS!", b"AXS*"):
        raise Unusual("it has an AFCP trailer, which would lose its place")
    segments = list(_segments(reader))
    result = []
    for block in blocks:
        first, *rest = block.spans or [(at := _place_for_xmp(reader, segments), at)]
        result += [Patch(*first, _wrapped(block)), *(Patch(*span, b"") for span in rest)]
    indexes = [segment for segment in segments if segment.begins(reader, _APP2, _MPF)]
    return result + [fix for index in indexes for fix in _index_patches(reader, index, result)]


def check_whole(reader: Reader) -> None:
    segments = list(_segments(reader))
    end = _find(reader, b"\xff\xd9", segments[-1].end)
    if end is None:
        raise Damaged("it is cut off")
    # Older cameras put a preview after the picture, and its offset into their private notes.
    # Multi-picture files and Samsung's trailer have an index that stays right.
    if (
        _find(reader, SIGNATURE, end) is not None
        and reader.at(reader.size - 4, 4) != b"SEFT"
        and not any(segment.begins(reader, _APP2, _MPF) for segment in segments)
        and any(_has_maker_note(reader, segment) for segment in segments)
        and _find(reader, b"ftyp", end) is None  # a motion photo's film, found from the end
    ):
        raise Unusual("the camera's preview at its end would lose its place")


def other_content(reader: Reader) -> list[object]:
    """Every segment that holds no keywords, and the length of all that follows them."""
    segments = list(_segments(reader))
    ours = [*_WRAPPING.values(), (_APP2, _MPF)]
    others = [each for each in segments if not any(each.begins(reader, *kind) for kind in ours)]
    return [reader.size - segments[-1].end, *((s.marker, s.payload(reader)) for s in others)]


def _segments(reader: Reader, start: int = 0) -> Iterator[_Segment]:
    """Up to and with the one that starts the picture."""
    at = start + 2
    while True:
        lead, marker, high, low = reader.at(at, 4)
        if lead == marker == 0xFF:  # fill
            at += 1
            continue
        length = high << 8 | low
        if lead != 0xFF or length < 2 or marker in (0, _END_OF_IMAGE):
            raise Damaged("its JPEG segments are broken")
        yield _Segment(marker, at, at + 2 + length)
        if marker == _START_OF_SCAN:
            return
        at += 2 + length


def _place_for_xmp(reader: Reader, segments: list[_Segment]) -> int:
    """After JFIF and Exif, which readers expect first."""
    return next(
        segment.start
        for segment in segments
        if segment.marker != _APP0 and not segment.begins(reader, *_WRAPPING[Kind.EXIF])
    )


def _wrapped(block: Block) -> bytes:
    marker, header = _WRAPPING[block.kind]
    data, room = block.data, _MAX_PAYLOAD - len(header)
    if len(data) > room and block.kind is Kind.XMP:
        data = xmp_packet.padded(data, room)
    if len(data) > room and block.kind is not Kind.PHOTOSHOP:
        raise Unusual(f"its {block.kind.name} would pass the 64 KB that a JPEG has room for")
    payloads = [header + data[at : at + room] for at in range(0, len(data), room)]
    return b"".join(bytes([0xFF, marker]) + (len(each) + 2).to_bytes(2) + each for each in payloads)


def _index_patches(reader: Reader, index: _Segment, changes: list[Patch]) -> Iterator[Patch]:
    """Keep a multi-picture index true: the first picture's size, and where the others are."""
    base = index.start + 4 + len(_MPF)
    order: ByteOrder = "little" if reader.at(base, 2) == b"II" else "big"

    def number(at: int, length: int = 4) -> int:
        if at + length > index.end:
            raise Unusual("its multi-picture index is broken")
        return reader.number(at, length, order)

    def shifted(at: int, since: int) -> Patch:
        growth = sum(len(c.data) - (c.end - c.start) for c in changes if c.start > since)
        if not 0 <= number(at) + growth < 1 << 32:
            raise Unusual("its multi-picture index is broken")
        return Patch(at, at + 4, (number(at) + growth).to_bytes(4, order))

    directory = base + number(base + 4)
    for entry in range(directory + 2, directory + 2 + 12 * number(directory, 2), 12):
        if number(entry, 2) == _MP_ENTRIES:
            table = base + number(entry + 8)
            for picture in range(table, table + number(entry + 4), 16):
                if number(picture + 8):
                    yield shifted(picture + 8, since=base)
                elif picture == table and number(picture + 4):
                    yield shifted(picture + 4, since=0)


def _has_maker_note(reader: Reader, segment: _Segment) -> bool:
    entries = (b"\x92\x7c\0\x07", b"\x7c\x92\x07\0")  # its tag and type, in either byte order
    return segment.begins(reader, *_WRAPPING[Kind.EXIF]) and any(
        entry in segment.payload(reader) for entry in entries
    )


def _find(reader: Reader, needle: bytes, start: int) -> int | None:
    for at in range(start, reader.size, _PIECE):
        if (found := reader.up_to(at, _PIECE + len(needle)).find(needle)) >= 0:
            return at + found
    return None
