"""The named steps, and a way back or forward to any of them."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QHeaderView, QWidget

from tagger_app.gui.widgets.basics import column
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.table import TextTable
from tagger_app.library.live.session import Session

_MOST_STEPS = 2000


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, moved: Callable[[], object]) -> None:
        super().__init__(parent, "History")
        self._session, self._moved = session, moved
        steps = session.library.catalog.journal.history(_MOST_STEPS)
        self._ids = [step.id for step in steps]
        rows = [
            (
                step.name,
                f"{datetime.fromtimestamp(step.time):%Y-%m-%d %H:%M}",
                "undone" * bool(step.undone),
            )
            for step in steps
        ]
        if len(steps) < _MOST_STEPS:
            self._ids.append(0)
            rows.append(("Before any edit", "", ""))
        self.table = TextTable("Steps", ("Step", "When", ""))
        self.table.show_rows(rows)
        for narrow in (1, 2):
            self.table.horizontalHeader().setSectionResizeMode(
                narrow, QHeaderView.ResizeMode.ResizeToContents
            )
        self.table.selectRow(sum(step.undone for step in steps))
        self.table.doubleClicked.connect(self._go)
        self.setLayout(
            column(self.table, self.ending("Go to This Step", self._go), margin=16, gap=12)
        )
        self.resize(600, 440)

    def _go(self) -> None:
        step, moved = self._ids[self.table.currentIndex().row()], self._moved
        self._session.edit(lambda library: library.catalog.journal.go_to(step), lambda _: moved())
        self.accept()
