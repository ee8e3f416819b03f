"""Writes tags, rejections or the decision log to a new file, saved or not."""

from datetime import UTC, datetime
from pathlib import Path

from tagger_app.domain.storage import ExportShape
from tagger_app.domain.wording import counted
from tagger_app.library.library import Library
from tagger_app.library.sources import remember_choice
from tagger_app.tagfiles.export import export_records, export_tags

_LOG_COLUMNS = ("time", "file", "tag", "decision", "before", "score", "step")


def export(library: Library, path: Path, shape: ExportShape | None = None) -> str:
    """Without a shape, the suffix decides. Returns what was written, in words."""
    catalog = library.catalog
    if path.resolve().is_relative_to(library.root):
        remember_choice(library)  # or the next scan might take the export for the library's table
    if shape is ExportShape.LOG:
        entries = [
            (_iso(time), file, tag, after.name.lower(), before.name.lower(), score, step)
            for time, file, tag, after, before, score, step in catalog.journal.log()
        ]
        export_records(path, _LOG_COLUMNS, entries)
        return counted(len(entries), "decision")

    photos = catalog.photos.online()
    decided = catalog.pairs.of(photo.id for photo in photos)
    rows = [(file, decided[photo].present, decided[photo].rejected) for photo, file, _ in photos]
    if shape is ExportShape.REJECTED:
        negatives = [(file, (), rejected) for file, _, rejected in rows if rejected]
        export_tags(path, _by_suffix(path, ExportShape.LONG), negatives)
        return counted(sum(len(rejected) for *_, rejected in negatives), "rejection")
    export_tags(path, shape or _by_suffix(path, ExportShape.LIST), rows)
    return f"the tags of {counted(len(rows), 'photo')}"


def _by_suffix(path: Path, otherwise: ExportShape) -> ExportShape:
    return ExportShape.JSONL if path.suffix.lower() == ".jsonl" else otherwise


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
