"""Recognises a file by its content, without reading all of a large one."""

import hashlib
import os
from pathlib import Path

from tagger_app.domain.files import split_suffix

_SAMPLE_BYTES = 16 * 1024
_SAMPLES = 5
# Without compression, two pictures can be the same in size and in every sample.
_UNCOMPRESSED = {".bmp", ".tif", ".tiff"}


def fingerprint(path: Path) -> int | None:
    """64 bits, as SQLite stores them. None if the file can't be read."""
    try:
        with path.open("rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            if size <= _SAMPLES * _SAMPLE_BYTES:
                digest = hashlib.sha256(file.read())
            elif split_suffix(path.name)[1] in _UNCOMPRESSED:
                digest = hashlib.file_digest(file, "sha256")
            else:
                digest = hashlib.sha256(str(size).encode())
                for sample in range(_SAMPLES):
                    file.seek((size - _SAMPLE_BYTES) * sample // (_SAMPLES - 1))
                    digest.update(file.read(_SAMPLE_BYTES))
    except OSError:
        return None
    return int.from_bytes(digest.digest()[:8], signed=True)
