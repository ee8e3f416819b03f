"""Metadata in a PNG's chunks, before or after the pixels."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tagger_app.tagfiles.keywords import exif
from tagger_app.tagfiles.keywords.blocks import (
    MAX_METADATA_BYTES,
    SIGNED,
    TOO_LARGE,
    Block,
    Kind,
    Patch,
    Reader,
    Scan,
)
from tagger_app.tagfiles.keywords.problems import Damaged, Malformed, Unusual

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_TEXT_TYPES = (b"iTXt", b"zTXt", b"tEXt")
_XMP_KEY = b"XML:com.adobe.xmp"
# ImageMagick and exiv2 keep blocks as hexadecimal text under these keys.
_PROFILE = b"Raw profile type "
_KINDS = {
    _XMP_KEY: Kind.XMP,
    _PROFILE + b"xmp": Kind.XMP,
    _PROFILE + b"iptc": Kind.PHOTOSHOP,
    _PROFILE + b"8bim": Kind.PHOTOSHOP,
    _PROFILE + b"exif": Kind.EXIF,
    _PROFILE + b"APP1": Kind.EXIF,
}
_PIECE = 1 << 20


class _Chunk(NamedTuple):
    type: bytes
    start: int
    end: int

    def payload(self, reader: Reader) -> bytes:
        return reader.at(self.start + 8, self.end - self.start - 12)

    def key(self, reader: Reader) -> bytes:
        is_text = self.type in _TEXT_TYPES
        return reader.up_to(self.start + 8, 32).partition(b"\0")[0] if is_text else b""


def scan(reader: Reader, found: Scan) -> None:
    for chunk in _chunks(reader):
        if chunk.type == b"eXIf":
            found.add(Kind.EXIF, chunk.payload(reader).removeprefix(exif.HEADER), chunk[1:])
        elif chunk.type == b"caBX":
            found.obstacle = SIGNED
        elif kind := _KINDS.get(key := chunk.key(reader)):
            data = _text(chunk.type, chunk.payload(reader))
            if key != _XMP_KEY:
                found.count(len(data) // 2)  # the other half is counted once it is decoded
                data = _from_profile(data).removeprefix(exif.HEADER)
            is_bare = kind is Kind.PHOTOSHOP and data.startswith(b"\x1c")
            found.add(Kind.IPTC if is_bare else kind, data, chunk[1:])


def patches(reader: Reader, blocks: Sequence[Block]) -> list[Patch]:
    header = next(_chunks(reader))
    if header.type != b"IHDR":
        raise Unusual("it does not start with a PNG header")
    result = []
    for kind, data, spans in blocks:
        start, end = spans[0] if spans else (header.end, header.end)
        key = _Chunk(reader.at(start + 4, 4), start, end).key(reader) if spans else _XMP_KEY
        if key == _XMP_KEY:
            chunk = _chunk(b"iTXt", key + bytes(5) + data)
        elif key:
            profile = _to_profile(key, exif.HEADER + data if kind is Kind.EXIF else data)
            chunk = _chunk(b"zTXt", key + bytes(2) + zlib.compress(profile))
        else:
            chunk = _chunk(b"eXIf", data)
        result.append(Patch(start, end, chunk))
    return result


def check_whole(reader: Reader) -> None:
    for chunk in _chunks(reader):
        checksum, end = 0, chunk.end - 4
        for at in range(chunk.start + 4, end, _PIECE):
            checksum = zlib.crc32(reader.at(at, min(_PIECE, end - at)), checksum)
        if checksum != reader.number(end, 4):
            raise Damaged("a PNG checksum is wrong")


def other_content(reader: Reader) -> list[object]:
    """The type, size and checksum of every chunk that holds no keywords."""
    return [
        (chunk.type, chunk.end - chunk.start, reader.at(chunk.end - 4, 4))
        for chunk in _chunks(reader)
        if chunk.type != b"eXIf" and chunk.key(reader) not in _KINDS
    ]


def _chunks(reader: Reader) -> Iterator[_Chunk]:
    at = len(SIGNATURE)
    while True:
        header = reader.at(at, 8)
        chunk = _Chunk(header[4:], at, at + 12 + int.from_bytes(header[:4]))
        if not chunk.type.isalpha():
            raise Damaged("its PNG chunks are broken")
        yield chunk
        if chunk.type == b"IEND":
            return
        at = chunk.end


def _chunk(type_: bytes, payload: bytes) -> bytes:
    return len(payload).to_bytes(4) + type_ + payload + zlib.crc32(type_ + payload).to_bytes(4)


def _text(type_: bytes, payload: bytes) -> bytes:
    rest = payload.partition(b"\0")[2]
    if type_ == b"tEXt":
        return rest
    if type_ == b"zTXt":
        return _inflated(rest[1:])
    text = rest[2:].split(b"\0", 2)[-1]  # after the language and the translated key
    return _inflated(text) if rest.startswith(b"\1") else text


def _inflated(data: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(data, MAX_METADATA_BYTES)
    except zlib.error:
        text = b""
    if not stream.eof:
        too_large = len(text) == MAX_METADATA_BYTES
        raise Malformed(TOO_LARGE if too_large else "its compressed metadata is broken")
    return text


def _from_profile(text: bytes) -> bytes:
    """A profile is its name on a line, its length on the next, and then hexadecimal digits."""
    try:
        _name, _length, digits = text.removeprefix(b"\n").split(b"\n", 2)
        return bytes.fromhex(digits.rstrip(b"\0").decode())
    except ValueError:
        raise Malformed("a raw profile in it is broken") from None


def _to_profile(key: bytes, data: bytes) -> bytes:
    digits = data.hex("\n", -36).encode()
    return b"\n%b\n%8d\n%b\n" % (key.removeprefix(_PROFILE), len(data), digits)
