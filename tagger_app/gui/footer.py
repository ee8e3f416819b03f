"""The bottom bar: what the library holds, what just happened, and what is running."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from tagger_app.domain.progress import Pace
from tagger_app.domain.wording import counted
from tagger_app.gui.context import Context
from tagger_app.gui.widgets.basics import STRETCH, Line, button, label, row, unmarked
from tagger_app.library.feature_sets import FEATURE_SETS, chosen
from tagger_app.library.live.activity import Activity

_NEWS_MILLISECONDS = 6000


class Footer(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._session = session = context.session
        actions = context.actions
        folder = session.folder
        self._activities = (folder.saving, folder.downloading, folder.scanning, folder.indexing)
        self._pace = Pace()
        self.summary = Line("muted")
        self.source = actions.button("source", "", "link")
        self.features = actions.button("features", "", "link")
        self._browser = context.browser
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
        work = row(self.doing, self._bar, self.cancel, self.resume, self.features, gap=10)
        self.setLayout(
            row(self.summary, self.source, 12, self.news, STRETCH, work, margin=(12, 0), gap=4)
        )
        for activity in self._activities:
            activity.changed.connect(self._show_work)
        for event in (context.browser.changed, session.vocabulary_changed, folder.scanned):
            event.connect(self._show_summary)
        context.announce.connect(self._announce)
        self._show_work()

    def _announce(self, text: str) -> None:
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
        self.features.setVisible(not (running or stopped))
        self.features.setText(
            f"Comparing {FEATURE_SETS[chosen(self._session.library)].title.lower()}"
        )
        if running and running.progress:
            _, done, total = running.progress
            self.doing.setText(self._pace.describe(running.progress, time.monotonic()))
            self._bar.setRange(0, total or 0)
            self._bar.setValue(done)
        else:
            self.doing.setText("Stopped before all photos were analysed" if stopped else "")

    def _show_summary(self) -> None:
        session = self._session
        parts = [counted(len(session.photos), "photo"), counted(len(session.vocabulary), "tag")]
        if self._browser.scope is not None:
            parts[0] = f"{len(self._browser.scope):,} of {parts[0]}"
        if locked := session.library.catalog.photos.locked_count():
            parts.insert(1, f"{locked:,} locked")
        if scan := session.folder.last_scan:
            encoding = scan.store.source.encoding
            parts[-1] += ", kept in"
            self.source.setText(
                unmarked(scan.store.description[:60] + f" ({encoding})" * bool(encoding))
            )
            if offline := len(scan.ids) - len(scan.store.listing.photos):
                edits = session.library.catalog.readings.offline_unsaved_count()
                waiting = f" with {counted(edits, 'unsaved edit')}" if edits else ""
                parts.insert(1, f"{offline:,} offline{waiting}")
        self.summary.show_text("  ·  ".join(parts))
