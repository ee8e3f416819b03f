"""Lists a folder: its files with their stamps, and which of them are photos."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.files import (
    HEIC_SUFFIXES,
    JPEG_SUFFIXES,
    PICTURE_SUFFIXES,
    RAW_SUFFIXES,
    Listing,
    PhotoFiles,
    Stamp,
    split_suffix,
)
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.tags import nfc
from tagger_app.tagfiles.safe_write import TEMPORARY_SUFFIX

# Thumbnails and rubbish that other systems leave among photos.
_SKIPPED_FOLDERS = {"@eaDir", "__MACOSX", "$RECYCLE.BIN", "#recycle", "System Volume Information"}
_REPORT_EVERY = 1000


def walk(root: Path, report: Report = unreported) -> tuple[Listing, list[FileError]]:
    """List `root`, and say what could not be listed. Links are followed, each folder once."""
    files: dict[str, Stamp] = {}
    problems: list[FileError] = []
    leftovers: list[str] = []
    visited: set[str] = set()
    # Real folders go before linked ones, so that a photo is known by its real path.
    folders, linked = [""], list[str]()
    while folders or linked:
        prefix = (folders or linked).pop()
        real = os.path.realpath(root / prefix)
        if real in visited:
            continue
        visited.add(real)
        report(Progress("Looking for photos", len(files), None))
        try:
            with os.scandir(real) as entries:
                for entry in entries:
                    if entry.name.startswith(".") or entry.name in _SKIPPED_FOLDERS:
                        if entry.name.endswith(TEMPORARY_SUFFIX):
                            leftovers.append(prefix + entry.name)
                        continue
                    try:
                        if entry.is_file():
                            files[prefix + entry.name] = Stamp.of(entry.stat())
                            if len(files) % _REPORT_EVERY == 0:
                                report(Progress("Looking for photos", len(files), None))
                        elif entry.is_dir() and not root.is_relative_to(Path(entry).resolve()):
                            pending = linked if entry.is_symlink() else folders
                            pending.append(f"{prefix}{entry.name}/")
                    except OSError as error:
                        problems.append(FileError(prefix + entry.name, cause_of(error)))
        except OSError as error:
            problems.append(FileError(prefix or str(root), cause_of(error)))
    return Listing(root, files, photos_among(files), leftovers), problems


def photos_among(paths: Iterable[str]) -> list[PhotoFiles]:
    """The photos, by path. A RAW and a JPEG or HEIC with one stem are one photo."""
    raws: defaultdict[str, list[str]] = defaultdict(list)
    others = []
    for path in sorted(paths):
        stem, suffix = split_suffix(path)
        if suffix in RAW_SUFFIXES:
            raws[nfc(stem)].append(path)
        elif suffix in PICTURE_SUFFIXES:
            others.append((path, stem, suffix))
    developed = JPEG_SUFFIXES | HEIC_SUFFIXES
    photos = [
        PhotoFiles(path, tuple(raws.pop(nfc(stem), ())) if raws and suffix in developed else ())
        for path, stem, suffix in others
    ]
    return sorted(photos + [PhotoFiles(path) for alone in raws.values() for path in alone])
