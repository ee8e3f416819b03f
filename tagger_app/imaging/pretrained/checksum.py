"""Tells a published file from any other."""

import hashlib
from pathlib import Path

from tagger_app.domain.progress import Progress, Report
from tagger_app.imaging.pretrained.models import PublishedFile

_MEGABYTE = 1_000_000


def matches(path: Path, file: PublishedFile, report: Report) -> bool:
    if path.stat().st_size != file.size:
        return False
    digest = hashlib.sha256()
    with path.open("rb") as content:
        while piece := content.read(8 * _MEGABYTE):
            digest.update(piece)
            report(in_megabytes("Checking the model", content.tell(), file.size))
    return digest.hexdigest() == file.sha256


def in_megabytes(activity: str, done: int, total: int) -> Progress:
    return Progress(f"{activity} (MB)", done // _MEGABYTE, total // _MEGABYTE)
