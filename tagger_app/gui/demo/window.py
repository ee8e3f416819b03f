"""The demonstration's window: progress while the photos are prepared, then the show."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from tagger_app.domain.errors import TaggerError
from tagger_app.domain.storage import Source
from tagger_app.gui.postman import Postman
from tagger_app.gui.widgets.messages import Message, MessagePage
from tagger_app.library.live.activity import Activity
from tagger_app.library.live.worker import Worker

if TYPE_CHECKING:
    from tagger_app.evaluation.demo.demonstration import Demonstration, Frame
    from tagger_app.gui.demo.show import Show


class DemoWindow(QMainWindow):
    def __init__(self, folder: Path | None, source: Source, seed: int) -> None:
        super().__init__()
        self.performance: Show | None = None
        self.waiting = MessagePage()
        self._mailbox = Postman(self).mailbox
        self._model, self._rivals = (
            Worker(name, self._mailbox, self._fail) for name in ("model", "rivals")
        )
        self._preparing = Activity(self._mailbox)
        self._preparing.changed.connect(self._show_progress)
        self.setWindowTitle("Tagger – demonstration")
        self.setCentralWidget(self.waiting)
        self.resize(1280, 720)
        self._show_progress()
        self._model.submit(lambda: self._prepare(folder, source, seed), self._begin)

    @property
    def busy(self) -> bool:
        return self._model.busy or self._rivals.busy or self._mailbox.has_mail

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self._preparing.cancel()
        for worker in (self._model, self._rivals):
            worker.stop()
            worker.join()
        self._mailbox.discard()

    def _prepare(
        self, folder: Path | None, source: Source, seed: int
    ) -> tuple["Demonstration", "Frame"]:
        # The window is up before these load.
        from tagger_app.evaluation.demo import exhibit

        with self._preparing.running() as report:
            shown = (
                exhibit.from_folder(folder, source, seed, report)
                if folder
                else exhibit.drawn(seed, report)
            )
        from tagger_app.evaluation.demo.demonstration import Demonstration, Settings

        demonstration = Demonstration(shown, seed)
        return demonstration, demonstration.frame(Settings())

    def _begin(self, prepared: tuple["Demonstration", "Frame"]) -> None:
        from tagger_app.gui.demo.show import Show
        from tagger_app.gui.demo.stage import Stage

        self.performance = Show(Stage(*prepared, self._model, self._rivals))
        self.setCentralWidget(self.performance)
        self.performance.setFocus()

    def _show_progress(self) -> None:
        if not self.performance:
            activity, done, total = self._preparing.progress or ("One moment", 0, None)
            self.waiting.show_message(Message(activity, f"{done:,} of {total:,}" if total else ""))

    def _fail(self, error: Exception) -> None:
        if self.performance or not isinstance(error, TaggerError):
            raise error
        self.waiting.show_message(
            Message("Nothing to demonstrate", str(error), "Close", self.close)
        )
