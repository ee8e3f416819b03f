"""XMP in the files that are made of ISO boxes: HEIC, AVIF and Canon's CR3. Never written."""

from collections.abc import Iterator
from typing import NamedTuple

from tagger_app.tagfiles.keywords.blocks import Kind, Reader, Scan
from tagger_app.tagfiles.keywords.problems import Damaged

_XMP_UUID = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_MAX_EXTENTS = 200_000


class _Box(NamedTuple):
    type: bytes
    start: int  # of its content
    end: int

    def content(self, reader: Reader) -> bytes:
        return reader.at(self.start, self.end - self.start)


class _Numbers:
    """Takes big-endian numbers from a box's content, one after another."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, size: int) -> int:
        self._at += size
        if self._at > len(self._data):
            raise Damaged("its list of items is broken")
        return int.from_bytes(self._data[self._at - size : self._at])

    def version(self) -> int:
        return self.take(4) >> 24


def scan(reader: Reader, found: Scan) -> None:
    for box in _boxes(reader, 0, reader.size):
        if box.type == b"uuid" and reader.at(box.start, 16) == _XMP_UUID:
            found.add(Kind.XMP, box.content(reader)[16:])
        elif box.type == b"meta":
            _scan_items(reader, {b.type: b for b in _boxes(reader, box.start + 4, box.end)}, found)
            return


def _boxes(reader: Reader, at: int, end: int) -> Iterator[_Box]:
    while at + 8 <= end:
        header = reader.at(at, 8)
        size, start = int.from_bytes(header[:4]) or end - at, at + 8
        if size == 1:
            size, start = reader.number(start, 8), start + 8
        if at + size < start:
            raise Damaged("its boxes are broken")
        yield _Box(header[4:], start, at + size)
        at += size


def _scan_items(reader: Reader, boxes: dict[bytes, _Box], found: Scan) -> None:
    if b"iinf" not in boxes or b"iloc" not in boxes:
        return
    items = set(_xmp_items(reader, boxes[b"iinf"]))
    if items and b"pitm" in boxes and b"iref" in boxes:
        primary = int.from_bytes(boxes[b"pitm"].content(reader)[4:8])
        items -= set(_about_other_pictures(reader, boxes[b"iref"], primary))
    if not items:
        return
    for item, is_inline, extents in _locations(_Numbers(boxes[b"iloc"].content(reader))):
        if item in items:
            base = boxes[b"idat"].start if is_inline and b"idat" in boxes else 0
            pieces = Scan()
            for offset, length in extents:
                pieces.add(Kind.XMP, reader.at(base + offset, length))
            found.add(Kind.XMP, b"".join(piece.data for piece in pieces.blocks))


def _xmp_items(reader: Reader, info: _Box) -> Iterator[int]:
    first = info.start + (8 if reader.number(info.start, 1) else 6)
    for entry in _boxes(reader, first, info.end):
        content = entry.content(reader)
        if b"application/rdf+xml" in content:
            numbers = _Numbers(content)
            yield numbers.take(4 if numbers.version() > 2 else 2)


def _about_other_pictures(reader: Reader, references: _Box, primary: int) -> Iterator[int]:
    """Depth maps and gain maps have packets of their own."""
    width = 4 if reader.number(references.start, 1) else 2
    for reference in _boxes(reader, references.start + 4, references.end):
        if reference.type == b"cdsc":
            numbers = _Numbers(reference.content(reader))
            item = numbers.take(width)
            if primary not in [numbers.take(width) for _ in range(numbers.take(2))]:
                yield item


def _locations(numbers: _Numbers) -> Iterator[tuple[int, bool, list[tuple[int, int]]]]:
    version = numbers.version()
    offset_size, length_size = divmod(numbers.take(1), 16)
    base_size, index_size = divmod(numbers.take(1), 16)
    width, budget = 4 if version == 2 else 2, _MAX_EXTENTS
    for _ in range(numbers.take(width)):
        item = numbers.take(width)
        is_inline = version > 0 and numbers.take(2) & 15 == 1
        numbers.take(2)  # the data reference
        base, count = numbers.take(base_size), numbers.take(2)
        budget -= count + 1
        if budget < 0:
            raise Damaged("it has more parts than any picture")
        extents = []
        for _ in range(count):
            numbers.take(index_size if version else 0)
            extents.append((base + numbers.take(offset_size), numbers.take(length_size)))
        yield item, is_inline, extents
