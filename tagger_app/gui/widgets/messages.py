"""Ways of telling the user something: a strip above the work, a whole page, or a dialog."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMessageBox, QPushButton, QWidget

from tagger_app.domain.wording import printable
from tagger_app.gui.widgets.basics import STRETCH, IconButton, button, column, label, row, unmarked


class Message(NamedTuple):
    title: str
    text: str
    remedy: str = ""  # on the button
    act: Callable[[], object] = tuple
    dismissed: Callable[[], object] = tuple


class _MessageFrame(QFrame):
    def __init__(self, title_role: str, button_role: str) -> None:
        super().__init__()
        self.message: Message | None = None
        self._title = label(role=title_role)
        self._text = label(wrap=True)
        self.remedy: QPushButton = button("", self._act, button_role)

    def show_message(self, message: Message) -> None:
        self.message = message
        self._title.setText(printable(message.title))
        self._text.setText(printable(message.text))
        self.remedy.setText(unmarked(message.remedy))
        self.remedy.setVisible(bool(message.remedy))

    def _act(self) -> None:
        if self.message:
            self.message.act()


class MessagePage(_MessageFrame):
    """Stands in for the photos when there are none to show."""

    def __init__(self) -> None:
        super().__init__("title", "primary")
        for text in (self._title, self._text):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        action = row(STRETCH, self.remedy, STRETCH)
        self.setLayout(column(STRETCH, self._title, self._text, 8, action, STRETCH, margin=60))


class Notice(_MessageFrame):
    """Shows the first of some messages that the user has not dismissed."""

    def __init__(self) -> None:
        super().__init__("name", "")
        self._messages: Sequence[Message] = ()
        self._dismissed: set[tuple[str, str]] = set()
        close = IconButton("reject", "Dismiss", self._dismiss)
        layout = row(self._title, self._text, self.remedy, close, margin=(12, 5))
        layout.setStretchFactor(self._text, 1)
        self.setLayout(layout)
        self.setProperty("role", "notice")
        self.hide()

    def offer(self, messages: Sequence[Message]) -> None:
        self._messages = messages
        self.message = next((new for new in messages if new[:2] not in self._dismissed), None)
        if self.message:
            self.show_message(self.message)
        self.setVisible(self.message is not None)

    def _dismiss(self) -> None:
        if self.message:
            self._dismissed.add(self.message[:2])
            self.message.dismissed()
        self.offer(self._messages)


def tell(parent: QWidget, title: str, text: str, details: Sequence[str] = ()) -> None:
    """A dialog that waits for nobody. The first few details are in plain view."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(map(printable, [text, *details[:3]])))
    if len(details) > 3:
        box.setDetailedText("\n".join(map(printable, details)))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
