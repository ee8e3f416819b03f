"""Tells a picture's format from its first bytes, and scans the small ones that are only read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from tagger_app.tagfiles.keywords import exif, iso_media, jpeg, png, tiff
from tagger_app.tagfiles.keywords.blocks import Block, Kind, Patch, Reader, Scan
from tagger_app.tagfiles.keywords.problems import Damaged

_GIF_XMP = b"\x21\xff\x0bXMP DataXMP"
_GIF_XMP_END = b"\x01\xff\xfe\xfd"
_GIF_WINDOW = 1 << 20


class Writer(Protocol):
    """A module that can put changed blocks back into its format."""

    def patches(self, reader: Reader, blocks: Sequence[Block]) -> list[Patch]:
        """How to replace these blocks, or add them. Reads headers only."""

    def check_whole(self, reader: Reader) -> None:
        """Raise if something beyond the headers forbids rewriting."""

    def other_content(self, reader: Reader) -> list[object]:
        """The structure around the blocks, which the patches must leave as it is."""


class Format(NamedTuple):
    scan: Callable[[Reader, Scan], None]
    writer: Writer | None = None


def format_of(reader: Reader) -> Format:
    head = reader.up_to(0, 16)
    if head.startswith(jpeg.SIGNATURE):
        return Format(jpeg.scan, jpeg)
    if head.startswith(png.SIGNATURE):
        return Format(png.scan, png)
    if head.startswith(tiff.SIGNATURES):
        return Format(tiff.scan, tiff)
    if head[4:8] == b"ftyp":
        return Format(iso_media.scan)
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return Format(_scan_webp)
    if head.startswith(b"GIF8"):
        return Format(_scan_gif)
    if head.startswith(b"FUJIFILM"):
        return Format(_scan_raf)
    return Format(_scan_unknown)


def _scan_webp(reader: Reader, found: Scan) -> None:
    at, end = 12, 8 + reader.number(4, 4, "little")
    while at + 8 <= end:
        header = reader.at(at, 8)
        length = int.from_bytes(header[4:], "little")
        if header.startswith(b"XMP"):
            found.add(Kind.XMP, reader.at(at + 8, length))
        elif header.startswith(b"EXIF"):
            found.add(Kind.EXIF, reader.at(at + 8, length).removeprefix(exif.HEADER))
        at += 8 + length + length % 2


def _scan_gif(reader: Reader, found: Scan) -> None:
    """The packet comes before or after the frames, which can only be skipped in tiny steps."""
    for start in sorted({0, max(0, reader.size - _GIF_WINDOW)}):
        if (at := reader.up_to(start, _GIF_WINDOW).find(_GIF_XMP)) >= 0:
            rest = reader.up_to(start + at + len(_GIF_XMP), _GIF_WINDOW)
            packet, end, _ = rest.partition(_GIF_XMP_END)
            if not end:
                raise Damaged("it is cut off")
            found.add(Kind.XMP, packet)
            return


def _scan_raf(reader: Reader, found: Scan) -> None:
    """Fujifilm keeps the metadata in the preview."""
    jpeg.scan(reader, found, start=reader.number(84, 4))


def _scan_unknown(reader: Reader, found: Scan) -> None:
    raise Damaged("its format has no place for keywords")
