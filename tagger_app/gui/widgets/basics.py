"""Labels, buttons and boxes. Whatever text they are given shows as plain text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from tagger_app.domain.wording import printable
from tagger_app.gui.icons import icon
from tagger_app.gui.theme import colours

STRETCH = None  # in a row or column: the free space goes here
Item = QWidget | QLayout | int | None  # a number is a gap


def tooltip(text: str) -> str:
    """Qt takes a tooltip for HTML whenever it looks like HTML."""
    lines = "<br>".join(html.escape(printable(line)) for line in text.split("\n"))
    return f"<p style='white-space: pre'>{lines}</p>"


def unmarked(text: str) -> str:
    """For a button or a menu, where `&` would underline the next letter."""
    return printable(text).replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


class Line(QLabel):
    """One line of the user's text, shortened where it doesn't fit."""

    def __init__(self, role: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__()
        self._cut = cut
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def show_text(self, text: str) -> None:
        if printable(text) != self.text():
            self.setText(printable(text))
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), self._cut, area.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


def button(text: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    """A click leaves the focus where it is, so the keys stay live."""
    made = QPushButton(unmarked(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


class IconButton(QToolButton):
    def __init__(
        self, name: str, purpose: str, clicked: Callable[[], object], colour: str = "muted"
    ) -> None:
        """`colour` names a field of the theme's colours."""
        super().__init__()
        self._name, self._colour, self._drawn_in = name, colour, ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe(purpose)
        self.clicked.connect(lambda: clicked())
        self._recolour()

    def describe(self, purpose: str) -> None:
        self.setAccessibleName(printable(purpose))
        self.setToolTip(tooltip(purpose))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._recolour()
        super().changeEvent(event)

    def _recolour(self) -> None:
        if (colour := getattr(colours(), self._colour)) != self._drawn_in:
            self._drawn_in = colour
            self.setIcon(icon(self._name, colour))


class ScrollingPanel(QScrollArea):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidget(frame(layout, "panel"))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(260)


def row(*items: Item, margin: int | tuple[int, int] = 0, gap: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, gap)


def column(*items: Item, margin: int | tuple[int, int] = 0, gap: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, gap)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def restyle(widget: QWidget, **properties: object) -> None:
    """Change properties that the style sheet selects by."""
    if any(widget.property(name) != value for name, value in properties.items()):
        for name, value in properties.items():
            widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _box(
    direction: QBoxLayout.Direction,
    items: tuple[Item, ...],
    margin: int | tuple[int, int],
    gap: int,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    across, down = margin if isinstance(margin, tuple) else (margin, margin)
    box.setContentsMargins(across, down, across, down)
    box.setSpacing(gap)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box
