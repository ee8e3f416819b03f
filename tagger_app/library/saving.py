"""Writes unsaved edits to the tag files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from tagger_app.domain.errors import Cancelled
from tagger_app.domain.files import Stamp
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.storage import Destination, Edit, Outcome, PlannedWrite, Stored
from tagger_app.domain.tags import State
from tagger_app.domain.wording import counted
from tagger_app.library.batches import batches
from tagger_app.library.fingerprint import fingerprint
from tagger_app.library.library import Library
from tagger_app.library.scan import Scan

_BATCH = 500


@dataclass
class Saved:
    photos: int = 0
    files: set[str] = field(default_factory=set)
    # Texts, each once and in order. The edits behind an error stay unsaved.
    errors: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)

    def count(self, outcome: Outcome, edited: bool) -> None:
        self.photos += bool(outcome.written and edited)
        self.files.update(outcome.written)
        for texts, text in ((self.errors, outcome.error), (self.notes, outcome.note)):
            if text:
                texts[text] = None

    @property
    def summary(self) -> str:
        if not self.files:
            return "Nothing was saved." if self.errors else "Nothing to save."
        done = f"Saved {counted(self.photos, 'photo')} to {counted(len(self.files), 'file')}."
        return f"{done} Some edits stay unsaved." if self.errors else done


def plan(library: Library, scan: Scan, destination: Destination) -> list[PlannedWrite]:
    """What `save` would write, and where."""
    edits = _edits(library, scan, destination)
    return scan.store.plan(edits, destination) if edits else []


def save(
    library: Library, scan: Scan, destination: Destination, report: Report = unreported
) -> Saved:
    """Save what can be saved. Stopping or dying midway leaves the rest for the next save."""
    saved, readings = Saved(), library.catalog.readings
    with library.tag_files_locked(report):
        for leftover in scan.store.listing.leftovers:
            with suppress(OSError):
                (library.root / leftover).unlink()
        with library.catalog.database.writing():
            edits = {edit.photo.path: edit for edit in _edits(library, scan, destination)}
            untouched = {scan.ids[path] for path in edits} - readings.begin_save()
        outcomes = scan.store.write(list(edits.values()), destination) if edits else ()
        done = 0
        # Not `finally`: after a failure, as after a kill, nobody knows which files were written.
        try:
            for batch in batches(outcomes, _BATCH):
                _enter(library, scan, edits, batch)
                for outcome in batch:
                    saved.count(outcome, edited=outcome.photo in edits)
                    if outcome.photo and outcome.written:
                        untouched.discard(scan.ids[outcome.photo])
                done += len(batch)
                report(Progress("Saving", min(done, len(edits)), len(edits)))
        except Cancelled:
            readings.end_save(untouched)
            raise
        readings.end_save(untouched)
    return saved


def _edits(library: Library, scan: Scan, destination: Destination) -> list[Edit]:
    readings = library.catalog.readings
    changes: defaultdict[int, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with_rejections = library.keeps_rejections
    for photo, tag, state, saved in readings.unsaved(with_rejections):
        if State.PRESENT in (state, saved):
            changes[photo]["added" if state == State.PRESENT else "removed"].append(tag)
        if with_rejections and State.REJECTED in (state, saved):
            changes[photo]["rejected" if state == State.REJECTED else "unrejected"].append(tag)

    last = readings.last(scan.ids.values())
    scan.store.learn_habit(last.values())
    edits = []
    for files in scan.store.listing.photos:
        photo = scan.ids[files.path]
        stored = last.get(photo) or Stored()
        if photo in changes or scan.store.left_behind(stored, destination):
            lists = {name: tuple(tags) for name, tags in changes[photo].items()}
            edits.append(Edit(files, stored, **lists))
    return edits


def _enter(
    library: Library, scan: Scan, edits: Mapping[str, Edit], outcomes: Iterable[Outcome]
) -> None:
    """Note in the catalogue what the files now say."""
    readings, ours = {}, {}
    with library.catalog.database.writing():
        for path, stored, written, *_ in outcomes:
            if path is None or stored is None:
                continue
            photo = scan.ids[path]
            readings[photo] = stored
            if edit := edits.get(path):
                ours[photo] = {*edit.added, *edit.removed, *edit.rejected, *edit.unrejected}
            if path in written and (content := fingerprint(library.root / path)) is not None:
                with suppress(OSError):
                    stamp = Stamp.of((library.root / path).stat())
                    library.catalog.photos.rewritten(photo, stamp, content.pixels)
        library.catalog.readings.take_over(readings, ours)
        library.catalog.readings.end_save(readings)
