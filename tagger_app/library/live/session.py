"""An open library with its threads. All of this is called from one thread, and never blocks it."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from tagger_app.catalog.recovery import back_up
from tagger_app.domain.records import Photo, Step
from tagger_app.domain.storage import Destination, PlannedWrite, Source
from tagger_app.library.library import Library
from tagger_app.library.live.adviser import Adviser
from tagger_app.library.live.folder import Folder
from tagger_app.library.live.mailbox import Event, Mailbox
from tagger_app.library.live.worker import Worker

T = TypeVar("T")

# While indexing, the model takes in new features no more often than this.
_SECONDS_BETWEEN_FEATURES = 2
_SECONDS_BETWEEN_BACKUPS = 120
_SECONDS_OF_A_PAUSE = 3
_SLOW_SECONDS = 0.005
_SUMMARY_SHARE = 0.05  # of the time, at most, for each slow one


class Status(NamedTuple):
    revision: int = -1
    unsaved: int = 0
    undo: Step | None = None
    redo: Step | None = None


class Session:
    def __init__(self, library: Library, mailbox: Mailbox) -> None:
        self.library = library
        self.mailbox = mailbox
        self.failed = Event[[Exception]]()
        self.stepped = Event[[Step | None]]()
        self.photos_changed = Event[[]]()
        self.tags_changed = Event[[]]()
        self.status_changed = Event[[]]()
        self.vocabulary_changed = Event[[]]()
        self.photos: list[Photo] = []
        self.vocabulary: dict[str, int] = {}  # each tag's number of photos
        self.status = Status()

        self._next_turn: dict[str, float] = {}  # of each slow summary
        self._put_off: dict[str, Callable[[], None]] = {}
        self._workers: list[Worker] = []
        self._edits = self.new_worker("edits")
        self._lists = self.new_worker("lists")
        new_labourer = partial(self.new_worker, laborious=True)
        self.folder = Folder(library, self.mailbox, new_labourer)
        self.adviser = Adviser(library, self.mailbox, new_labourer, self.folder.indexing)
        self.folder.changed.connect(self.refresh)
        self.folder.analysed.connect(self._pass_on_features)
        self._list_revision = -1
        self._next_features = 0.0
        self._next_backup = time.monotonic() + _SECONDS_BETWEEN_BACKUPS

    def start(self, wanted: Source) -> None:
        """Show the photos that the catalogue knows before the scan competes with that."""
        self.refresh()
        self.after_edits(lambda: self.look_up("start", tuple, lambda _: self.folder.rescan(wanted)))

    @property
    def busy(self) -> bool:
        working = any(worker.busy for worker in self._workers)
        return working or self.mailbox.has_mail or bool(self._put_off)

    def new_worker(self, name: str, laborious: bool = False) -> Worker:
        """A thread that ends with the session."""
        self._workers.append(Worker(name, self.mailbox, self.failed.emit, laborious))
        return self._workers[-1]

    def edit(
        self,
        gesture: Callable[[Library], Step | None],
        then: Callable[[Step | None], object] | None = None,
    ) -> None:
        """Gestures are carried out in order, and all of them before the session closes."""
        self._edits.submit(lambda: gesture(self.library), then or self.stepped.emit)
        self.refresh()

    def after_edits(self, then: Callable[[], object]) -> None:
        """Wait for the gestures that are still on their way."""
        self._edits.submit(tuple, lambda _: then())

    def plan_save(
        self, destination: Destination, then: Callable[[list[PlannedWrite]], object]
    ) -> None:
        self.after_edits(lambda: self.folder.plan(destination, then))

    def with_files(self, work: Callable[[Library], T], then: Callable[[T], object]) -> None:
        """Run other work on the user's files, between scans and saves."""
        self.after_edits(lambda: self.folder.files.submit(lambda: work(self.library), then))

    def look_up(self, topic: str, question: Callable[[], T], then: Callable[[T], object]) -> None:
        """Read from the catalogue what is too slow to wait for. A topic's last question counts."""
        self.adviser.make_way()
        self._lists.submit(question, then, key=topic, urgent=True)

    def keep_current(
        self, topic: str, question: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        """Like `look_up`, for a summary of the whole library. One that has proved slow waits for
        a `watch`, so that it is not worked out again after every key."""

        def timed() -> T:
            started = time.thread_time()
            answer = question()
            if (cost := time.thread_time() - started) > _SLOW_SECONDS:
                self._next_turn[topic] = time.monotonic() + cost / _SUMMARY_SHARE
            else:
                self._next_turn.pop(topic, None)
            return answer

        self._put_off[topic] = lambda: self._lists.submit(timed, then, key=topic)
        if topic not in self._next_turn:
            self._put_off.pop(topic)()

    def refresh(self) -> None:
        """Find out what has changed in the catalogue, whoever changed it."""
        self._edits.submit(self._read_status, self._show_status)

    def watch(self) -> None:
        """Call every second or so."""
        self.refresh()
        self.folder.watch(user_is_busy=self.adviser.seconds_unasked < _SECONDS_OF_A_PAUSE)
        if time.monotonic() > self._next_backup:
            self._next_backup = time.monotonic() + _SECONDS_BETWEEN_BACKUPS
            self.folder.files.submit(lambda: back_up(self.library.catalog), key="backup")
        for topic in list(self._put_off):
            if time.monotonic() >= self._next_turn.get(topic, 0):
                self._put_off.pop(topic)()

    def close(self) -> None:
        """Refuse new work, cancel, finish the file being saved, and wait for the threads."""
        for worker in self._workers:
            worker.stop(finish_waiting=worker is self._edits)
        self.folder.cancel()
        self.adviser.training.cancel()
        for worker in self._workers:
            worker.join()
        self.mailbox.discard()
        self.library.close()

    def _read_status(self) -> Status:
        catalog = self.library.catalog
        with catalog.database.snapshot():
            steps = catalog.journal.next_undo(), catalog.journal.next_redo()
            return Status(catalog.photos.revision, self.library.unsaved_count(), *steps)

    def _show_status(self, status: Status) -> None:
        before, self.status = self.status, status
        if status != before:
            self.status_changed.emit()
        if status.revision == before.revision:
            return
        catalog = self.library.catalog
        if (revision := catalog.photos.list_revision) != self._list_revision:
            self._list_revision = revision
            if not (self.photos and self.folder.scanning.progress):  # else more changes follow
                self._next_turn.pop("photos", None)
            self.keep_current("photos", catalog.photos.online, self._show_photos)
        self.keep_current("vocabulary", catalog.vocabulary.counts, self._show_vocabulary)
        self.tags_changed.emit()
        if self.photos:
            self.adviser.work_ahead()

    def _show_photos(self, photos: list[Photo]) -> None:
        self.photos = photos
        self.photos_changed.emit()
        self._pass_on_features(still_indexing=True)

    def _show_vocabulary(self, counts: dict[str, int]) -> None:
        self.vocabulary = counts
        self.vocabulary_changed.emit()

    def _pass_on_features(self, still_indexing: bool) -> None:
        if not still_indexing or time.monotonic() > self._next_features:
            self._next_features = time.monotonic() + _SECONDS_BETWEEN_FEATURES
            self.adviser.take_features(still_indexing)
