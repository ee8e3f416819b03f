"""What a scan finds in a folder. Paths are relative to its root, with `/`, spelt as on disk."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

JPEG_SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif"})
HEIC_SUFFIXES = frozenset({".heic", ".heif", ".hif"})
RAW_SUFFIXES = frozenset(
    {".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".dng", ".erf", ".iiq", ".kdc", ".mef", ".mos"}
    | {".mrw", ".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".rwl", ".sr2", ".srf", ".srw"}
)
PICTURE_SUFFIXES = (
    JPEG_SUFFIXES
    | HEIC_SUFFIXES
    | RAW_SUFFIXES
    | {".png", ".tif", ".tiff", ".webp", ".gif", ".bmp", ".avif"}
)
# On Windows, `st_ctime` is the time of creation, and not the same by every way of asking.
_HAS_CHANGE_TIME = os.name != "nt"


def split_suffix(path: str) -> tuple[str, str]:
    """The path without its suffix, and the suffix in lower case. Ten times as fast as pathlib."""
    stem, dot, suffix = path.rpartition(".")
    return (stem, dot + suffix.lower()) if dot and "/" not in suffix else (path, "")


class Stamp(NamedTuple):
    """Tells that a file has changed without reading it."""

    size: int
    modified_ns: int
    # Photo managers can rewrite keywords and keep both the size and the modification time.
    changed_ns: int

    @classmethod
    def of(cls, status: os.stat_result) -> Self:
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns * _HAS_CHANGE_TIME)


class Fingerprint(NamedTuple):
    pixels: int  # the same after any edit of a JPEG's or PNG's metadata; finds a moved photo
    picture: int  # changes with the orientation and colour profile too; keys the caches


class PhotoFiles(NamedTuple):
    """One photo. Of a RAW+JPEG pair, `path` is the JPEG and the RAW is its companion."""

    path: str
    companions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listing:
    root: Path
    files: Mapping[str, Stamp]  # every file that is not hidden, pictures or not
    photos: Sequence[PhotoFiles]
    leftovers: Sequence[str] = ()  # our own temporary files, of a save that was killed
