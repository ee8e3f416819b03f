"""Recognises a picture by its content, without reading all of a large file."""

import hashlib
import os
from pathlib import Path
from typing import BinaryIO

from tagger_app.domain.files import Fingerprint, split_suffix

_SAMPLE_BYTES = 16 * 1024
_SAMPLES = 5
# Without compression, two pictures can be the same in size and in every sample.
_UNCOMPRESSED = {".bmp", ".tif", ".tiff"}
_MOST_SEGMENTS = 1000
_PNG = b"\x89PNG\r\n\x1a\n"
_KEYWORD_CHUNKS = (b"iTXt", b"tEXt", b"zTXt")
_KEYWORD_SEGMENTS = (b"http://ns.adobe.com/", b"Photoshop 3.0", b"MPF\0")  # MPF has the sizes


def fingerprint(path: Path | str) -> Fingerprint | None:
    """None if the file can't be read."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow)
            start, header = _header(file)
            size = os.fstat(file.fileno()).st_size - start
            file.seek(start)
            if size <= _SAMPLES * _SAMPLE_BYTES:
                digest = hashlib.sha256(file.read(size))
            elif split_suffix(str(path))[1] in _UNCOMPRESSED:
                digest = hashlib.file_digest(file, "sha256")
            else:
                digest = hashlib.sha256(str(size).encode())
                for sample in range(_SAMPLES):
                    file.seek(start + (size - _SAMPLE_BYTES) * sample // (_SAMPLES - 1))
                    digest.update(file.read(_SAMPLE_BYTES))
    except OSError:
        return None
    pixels = digest.digest()
    return Fingerprint(_number(pixels), _number(hashlib.sha256(pixels + header).digest()))


def _header(file: BinaryIO) -> tuple[int, bytes]:
    """Where the pixels of a JPEG or PNG begin, and the start of each part before them that holds
    no keywords. Any other file is all pixels."""
    magic, passed = file.read(8), list[bytes]()
    is_png, is_jpeg = magic == _PNG, magic.startswith(b"\xff\xd8\xff")
    at = 8 if is_png else 2
    for _ in range(_MOST_SEGMENTS if is_png or is_jpeg else 0):
        file.seek(at)
        part = file.read(1024)
        if part[4:8] == b"IDAT" if is_png else part.startswith(b"\xff\xda"):
            return at, b"".join(passed)
        if len(part) < 8:
            break
        length = int.from_bytes(part[:4]) + 12 if is_png else int.from_bytes(part[2:4]) + 2
        if not part[4:].startswith(_KEYWORD_CHUNKS if is_png else _KEYWORD_SEGMENTS):
            passed.append(part[:length])
        at += length
    return 0, b""


def _number(digest: bytes) -> int:
    """64 bits, as SQLite stores them."""
    return int.from_bytes(digest[:8], signed=True)
