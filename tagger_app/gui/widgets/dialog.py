"""What the window's dialogs have in common."""

from collections.abc import Callable
from typing import ParamSpec

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QWidget

from tagger_app.gui.widgets.basics import STRETCH, button, row
from tagger_app.library.live.mailbox import Event

P = ParamSpec("P")


class Dialog(QDialog):
    """Takes the keys when it opens and gives them back, also where no window manager does."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.is_closed = False  # a result that comes after this has no widgets to show it
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def ending(self, verb: str, confirmed: Callable[[], object], *beside: QWidget) -> QBoxLayout:
        """The last row: Cancel, and the button that Enter presses."""
        self.confirm = button(verb, confirmed, "primary")
        self.confirm.setDefault(True)
        return row(*beside, STRETCH, button("Cancel", self.reject), self.confirm)

    def listen(self, event: Event[P], listener: Callable[P, object]) -> None:
        """For as long as the dialog is open."""
        event.connect(listener)
        self.finished.connect(lambda: event.disconnect(listener))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Qt allows for too many lines of wrapped text.
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized) and self.hasHeightForWidth():
            self.resize(self.width(), self.heightForWidth(self.width()))
        self.activateWindow()

    def done(self, result: int) -> None:
        self.is_closed = True
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()
