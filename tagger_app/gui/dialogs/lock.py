"""Sets the search whose photos are locked."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from tagger_app.domain.query import QueryError
from tagger_app.domain.wording import counted, printable
from tagger_app.gui.context import Context
from tagger_app.gui.widgets.basics import column, label
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.library import locking
from tagger_app.library.library import Library

_EXPLANATION = (
    "The photos that this search finds can't be edited, and Tagger learns nothing from their "
    "tags. Use it for a test split. Leave it empty to lock nothing."
)


class LockDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Lock photos")
        self._context, self._session = context, context.session
        self._present = locking.lock_query(self._session.library)
        text = self._present or context.browser.view.query
        self.query = QLineEdit(text, placeholderText="split:test")
        self.query.setAccessibleName("Search for the photos to lock")
        self.query.selectAll()
        self.query.textChanged.connect(self._count)
        self.summary = label(role="muted", wrap=True)
        ending = self.ending("Lock", self._apply)
        self.setLayout(
            column(
                label(_EXPLANATION, wrap=True), self.query, self.summary, ending, margin=16, gap=10
            )
        )
        self.setMinimumWidth(480)
        self._count()

    def _count(self) -> None:
        text, library = self.query.text(), self._session.library

        def count() -> int | QueryError:
            try:
                return len(locking.matching(library, text))
            except QueryError as error:
                return error

        self.confirm.setText("Unlock All" if self._present and not text.strip() else "Lock")
        self.confirm.setEnabled(bool(text.strip() or self._present))
        if text.strip():
            self._session.look_up("lock", count, partial(self._show, text))
        else:
            self.summary.clear()

    def _show(self, text: str, result: int | QueryError) -> None:
        if not self.is_closed and text == self.query.text():
            self.confirm.setEnabled(isinstance(result, int))
            found = (
                counted(result, "photo") + " will be locked."
                if isinstance(result, int)
                else result.cause
            )
            self.summary.setText(printable(found))

    def _apply(self) -> None:
        text = self.query.text()

        def lock(library: Library) -> None:
            locking.lock(library, text)

        self._session.edit(lock)
        self._session.after_edits(self._session.adviser.start_over)
        self.accept()
