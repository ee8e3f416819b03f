"""The search field. It searches as the user types, and complains only on Enter."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tagger_app.gui.context import Context
from tagger_app.gui.widgets.basics import restyle, tooltip

_PAUSE_MILLISECONDS = 250
_EXAMPLES = """beach sunset       both tags
"blue sky" OR sea*  either; * is anything
-people            without this tag
untagged   unsaved   tags:<3
path:2024   name:IMG_1*   split:test
suggested:boat   rejected:boat"""


class SearchField(QLineEdit):
    finished = Signal()  # the keys should go back to the photos
    complaint = Signal(str)  # empty when there is none any more

    def __init__(self, context: Context) -> None:
        super().__init__(clearButtonEnabled=True)
        self._browser = context.browser
        self._entered = False
        self._asked = ""
        self.setPlaceholderText(context.actions.with_key("Search", "search"))
        self.setAccessibleName("Search")
        self.setMinimumWidth(120)
        self.setToolTip(tooltip(_EXAMPLES))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._search)
        self.textEdited.connect(lambda: self._pause.start())
        self._browser.changed.connect(self._show_result)

    def take_keys(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            event.accept()  # a digit or an arrow here is never meant for the photos
            return
        self._search()
        self._entered = True

    def _search(self) -> None:
        self._pause.stop()
        self._asked, self._entered = self.text(), False
        self._browser.show(self._browser.view._replace(query=self.text(), like=None))

    def _show_result(self) -> None:
        error, query = self._browser.error, self._browser.view.query
        if query != self._asked:  # set from elsewhere
            self._asked = query
            self.setText(query)
        if not error:
            self.complaint.emit("")
            if self._entered:
                self.finished.emit()
        elif self._entered:
            self.setCursorPosition(error.at)
            self.cursorWordForward(True)
            self.complaint.emit(f"{error.cause}, at character {error.at + 1}")
        restyle(self, broken=bool(error))
        self._entered = False
