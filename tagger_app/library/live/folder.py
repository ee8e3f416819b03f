"""The threads that touch files: they scan, save, analyse pictures and fetch models."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tagger_app.domain.errors import DamagedError, FileError
from tagger_app.domain.storage import Destination, PlannedWrite, Source
from tagger_app.library import feature_sets, indexing, saving
from tagger_app.library.library import Library
from tagger_app.library.live.activity import Activity
from tagger_app.library.live.mailbox import Event, Mailbox
from tagger_app.library.live.worker import Worker
from tagger_app.library.scan import Scan, scan

_LEAST_PAUSE, _LONGEST_PAUSE = 2, 60  # seconds between two looks for outside changes
# Within those bounds, looking takes this share of the time.
_WATCHING_SHARE = 0.03


class Folder:
    def __init__(
        self, library: Library, mailbox: Mailbox, new_worker: Callable[[str], Worker]
    ) -> None:
        self.scanning = Activity(mailbox)
        self.indexing = Activity(mailbox)
        self.saving = Activity(mailbox)
        self.downloading = Activity(mailbox)
        self.changed = Event[[]]()  # the catalogue may have
        self.scanned = Event[[]]()
        self.analysed = Event[[bool]]()  # the cache has grown; True while more is to come
        self.last_scan: Scan | None = None
        self.problem: FileError | None = None  # why the tags can't be read
        self.warnings: dict[str, None] = {}  # of all scans since the user last asked for one
        self.pictures_in_view: Sequence[int] = ()
        self._library = library
        self._mailbox = mailbox
        self.files = new_worker("files")
        self._pictures = new_worker("pictures")
        self._downloads = new_worker("downloads")
        self.wanted = Source()
        self._indexed_revision: int | None = None
        self._early_revision = library.catalog.photos.list_revision
        self.changed.connect(self._index_early)
        self._last_look, self._pause = math.inf, 0.0  # the first look is `rescan`'s

    def rescan(self, wanted: Source | None = None) -> None:
        """At the user's request, so it also resumes what they stopped."""
        self.wanted = wanted or self.wanted
        self.warnings.clear()
        self._indexed_revision = None
        self.scanning.allow()
        self.indexing.allow()
        self._look(shown_after=0)

    def watch(self, soon: bool = False, user_is_busy: bool = False) -> None:
        """Call every second or so, to notice new photos and other programs' edits."""
        if user_is_busy and self._pause == _LONGEST_PAUSE:
            return  # looking through so large a folder would be felt in the keys
        due = time.monotonic() > self._last_look + (_LEAST_PAUSE if soon else self._pause)
        if due and not (self.files.busy or self.scanning.cancelled):
            self._look(shown_after=2)

    def plan(self, destination: Destination, then: Callable[[list[PlannedWrite]], object]) -> None:
        self.saving.allow()

        def work() -> list[PlannedWrite]:
            with self.saving.running(0.2) as report:
                return saving.plan(self._library, scan(self._library, report=report), destination)

        self.files.submit(work, then, key="plan")

    def save(self, destination: Destination, then: Callable[[saving.Saved], object]) -> None:
        self.saving.allow()

        def work() -> saving.Saved:
            self._library.destination = destination
            try:
                with self.saving.running(each=self.changed.emit) as report:
                    fresh = scan(self._library, report=report)
                    return saving.save(self._library, fresh, destination, report)
            finally:
                self._mailbox.post(self.changed.emit)

        self.files.submit(work, then)

    def choose_features(self, name: str, model_folder: Path | None) -> None:
        """Download the model if need be, then analyse with it. Until then all goes on as before."""
        self.downloading.allow()

        def work() -> None:
            with self.downloading.running() as report:
                feature_sets.choose(self._library, name, report, model_folder)
            self.indexing.interrupt()  # what it is doing now is for the earlier choice

        self._downloads.submit(work, lambda _: self._index_anew(), key="model")

    def _index_anew(self) -> None:
        self.indexing.allow()
        self._start_indexing()

    def cancel(self) -> None:
        for activity in (self.scanning, self.indexing, self.saving, self.downloading):
            activity.cancel()

    def _look(self, shown_after: float) -> None:
        wanted = self.wanted

        def work() -> Scan | FileError:
            started = time.monotonic()
            try:
                with self.scanning.running(shown_after, self.changed.emit) as report:
                    return scan(self._library, wanted, report)
            except DamagedError:
                raise
            except FileError as error:
                return error
            finally:
                self._last_look = time.monotonic()
                pause = (self._last_look - started) / _WATCHING_SHARE
                self._pause = min(max(pause, _LEAST_PAUSE), _LONGEST_PAUSE)
                self._mailbox.post(self.changed.emit)

        self.files.submit(work, lambda result: self._finish_look(wanted, result), key="scan")

    def _finish_look(self, wanted: Source, result: Scan | FileError) -> None:
        if isinstance(result, FileError):
            self.problem = result
        else:
            self.problem, self.last_scan = None, result
            if result.store.listing.photos:  # else the drive may only be unplugged
                self.warnings |= dict.fromkeys(result.warnings)
            if self.wanted is wanted:
                self.wanted = Source()  # the library remembers it now
        self.scanned.emit()
        self._index_if_needed()

    def _index_early(self) -> None:
        """During a long scan, the photos that it has identified so far."""
        revision = self._library.catalog.photos.list_revision
        if self.scanning.progress and revision not in (
            self._early_revision,
            self._indexed_revision,
        ):
            self._early_revision = revision
            self._start_indexing(more_to_come=True)

    def _index_if_needed(self) -> None:
        revision = self._library.catalog.photos.list_revision
        if revision != self._indexed_revision:
            self._indexed_revision = revision
            self._start_indexing()

    def _start_indexing(self, more_to_come: bool = False) -> None:
        if not self.indexing.cancelled:
            self._pictures.submit(lambda: self._index(more_to_come), key="index")

    def _index(self, more_to_come: bool) -> None:
        try:
            with self.indexing.running(each=lambda: self.analysed.emit(True)) as report:
                indexing.index(self._library, report, lambda: self.pictures_in_view)
        finally:
            self._mailbox.post(self.analysed.emit, more_to_come)
