"""What the demonstration's views show, and the threads that keep it up to date."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from PySide6.QtGui import QPixmap

from tagger_app.evaluation.demo.demonstration import (
    Answer,
    Demonstration,
    Frame,
    Ranking,
    Settings,
)
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.worker import Worker

RIVALS = {
    "auto": "Tagger's fusion",
    "knn": "Vote of neighbours",
    "darktable": "darktable's rule",
    "popular": "Commonest tags",
}


class Stage:
    def __init__(
        self, demonstration: Demonstration, first: Frame, model: Worker, rivals: Worker
    ) -> None:
        self.exhibit = demonstration.exhibit
        self.settings = first.settings  # as asked for; `frame` follows
        self.frame = first
        self.photo = 0
        self.taken = 0  # how many suggestions have come back, the surest first
        self.truth_revealed = False
        self.rivals: dict[str, Ranking] = {}
        self.changed = Event[[]]()
        self.picture: Callable[[int], QPixmap] = cache(self._picture)
        self._demonstration = demonstration
        self._model, self._rivals = model, rivals
        self._rivals_for: Frame | None = None

    def set(self, settings: Settings) -> None:
        if settings.share != self.settings.share:
            settings = replace(settings, answers=())  # they were about other hidden tags
        self.settings = settings
        self._model.submit(partial(self._demonstration.frame, settings), self._show, key="frame")

    def answer(self, tag: int, accepted: bool) -> None:
        answers = (*self.settings.answers, Answer(self.photo, tag, accepted))
        self.set(replace(self.settings, answers=answers))

    def look_at(self, photo: int) -> None:
        self.photo = photo % len(self.exhibit.files)
        self.changed.emit()

    def take(self, count: int) -> None:
        self.taken = count
        self.changed.emit()

    def reveal(self, revealed: bool) -> None:
        self.truth_revealed = revealed
        self.changed.emit()

    def reset(self) -> None:
        self.photo, self.taken, self.truth_revealed = 0, 0, False
        self.set(Settings())
        self.changed.emit()

    def want_rivals(self) -> None:
        if self._rivals_for is None:
            frame = self._rivals_for = self.frame
            for method in reversed(RIVALS):  # the quick ones first
                rank = partial(self._demonstration.rival, frame, method)
                self._rivals.submit(rank, partial(self._show_rival, frame, method), key=method)

    def _show(self, frame: Frame) -> None:
        if (frame.states != self.frame.states).any():
            self.rivals, self._rivals_for = {}, None
        self.frame = frame
        self.changed.emit()

    def _show_rival(self, frame: Frame, method: str, ranking: Ranking) -> None:
        if frame is self._rivals_for:
            self.rivals[method] = ranking
            self.changed.emit()

    def _picture(self, photo: int) -> QPixmap:
        pixmap = QPixmap()
        pixmap.loadFromData(self.exhibit.thumbnails[photo])
        return pixmap
