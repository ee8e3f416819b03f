"""What the window's dialogs have in common."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget


class Dialog(QDialog):
    """Takes the keys when it opens and gives them back, also where no window manager does."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.is_closed = False  # a result that comes after this has no widgets to show it
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.activateWindow()

    def done(self, result: int) -> None:
        self.is_closed = True
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()
