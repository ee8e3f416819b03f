"""The bottom bar: what the library holds, what just happened, and what is running."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from tagger_app.domain.wording import counted
from tagger_app.gui.actions import Actions
from tagger_app.gui.widgets.basics import STRETCH, Line, button, label, row, unmarked
from tagger_app.library.live.activity import Activity
from tagger_app.library.live.session import Session

_NEWS_MILLISECONDS = 6000


class Footer(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        folder = session.folder
        self._activities = (folder.saving, folder.scanning, folder.indexing)
        self.summary = Line("muted")
        self.source = button("", actions["source"].trigger, "link")
        self.source.setToolTip("Where the tags are kept")
        self.news = Line()
        self.doing = label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(140)
        self._bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", self._cancel, "link")
        self.resume = button("Resume", folder.rescan, "link")
        self._news_timer = QTimer(self, singleShot=True, interval=_NEWS_MILLISECONDS)
        self._news_timer.timeout.connect(lambda: self.news.show_text(""))
        self.setProperty("role", "footer")
        self.setFixedHeight(30)
        work = row(self.doing, self._bar, self.cancel, self.resume, gap=10)
        self.setLayout(
            row(self.summary, self.source, 12, self.news, STRETCH, work, margin=(12, 0), gap=4)
        )
        for activity in self._activities:
            activity.changed.connect(self._show_work)
        for event in (session.photos_changed, session.vocabulary_changed, folder.scanned):
            event.connect(self._show_summary)

    def announce(self, text: str) -> None:
        self.news.show_text(text)
        self._news_timer.start()

    def _running(self) -> Activity | None:
        return next((activity for activity in self._activities if activity.progress), None)

    def _cancel(self) -> None:
        if running := self._running():
            running.cancel()

    def _show_work(self) -> None:
        running, folder = self._running(), self._session.folder
        stopped = not running and (folder.scanning.cancelled or folder.indexing.cancelled)
        self._bar.setVisible(bool(running))
        self.cancel.setVisible(bool(running))
        self.resume.setVisible(stopped)
        if running and running.progress:
            activity, done, total = running.progress
            self.doing.setText(f"{activity}: {done:,}" + (f" of {total:,}" if total else ""))
            self._bar.setRange(0, total or 0)
            self._bar.setValue(done)
        else:
            self.doing.setText("Stopped before all photos were analysed" if stopped else "")

    def _show_summary(self) -> None:
        session = self._session
        parts = [counted(len(session.photos), "photo"), counted(len(session.vocabulary), "tag")]
        if scan := session.folder.last_scan:
            parts[-1] += ", kept in"
            self.source.setText(unmarked(scan.store.description[:60]))
            if offline := len(scan.ids) - len(scan.store.listing.photos):
                parts.insert(1, f"{offline:,} offline")
        self.summary.show_text("  ·  ".join(parts))
