"""Tags as removable chips that wrap like words."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from tagger_app.gui.widgets.basics import IconButton, Line, restyle, row
from tagger_app.gui.widgets.turns import Turns

_GAP = 5
_HEIGHT = 24


class ChipFace(NamedTuple):
    tag: str
    remark: str = ""  # such as "3/5"
    unsaved: bool = False
    faint: bool = False  # not, or not wholly, there


class Chip(QFrame):
    def __init__(self, parent: QWidget, purpose: str, clicked: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.tag = ""
        self._purpose = purpose
        self._text = Line()
        self.button = IconButton("reject", purpose, lambda: clicked(self.tag))
        self.button.setIconSize(QSize(11, 11))
        self.setProperty("role", "chip")
        self.setLayout(row(6, self._text, self.button, margin=(3, 0), gap=1))

    def show_face(self, face: ChipFace) -> None:
        self.tag = face.tag
        self._text.show_text(f"{face.tag}  {face.remark}".strip())
        self.button.describe(f"{self._purpose} “{face.tag}”")
        restyle(self, unsaved=face.unsaved, faint=face.faint)


class Chips(QWidget):
    def __init__(self, purpose: str, clicked: Callable[[str], object]) -> None:
        """`purpose` is the verb for what a chip's cross does."""
        super().__init__()
        self._purpose, self._clicked = purpose, clicked
        self._faces: list[ChipFace] = []
        self._pool: list[Chip] = []  # reused, since making widgets is what takes time
        self._shown = 0
        self._turns = Turns(self)
        self.setFixedHeight(0)

    @property
    def chips(self) -> list[Chip]:
        return self._pool[: self._shown]

    def show_faces(self, faces: Sequence[ChipFace]) -> None:
        if faces == self._faces:
            return
        self._faces = list(faces)
        self._turns.run(self._lay_out())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._turns.run(self._lay_out())

    def _lay_out(self) -> Iterator[None]:
        for chip in self._pool[len(self._faces) : self._shown]:
            chip.hide()
        self._shown = min(self._shown, len(self._faces))
        left = top = 0
        for number, face in enumerate(self._faces):
            if number == len(self._pool):
                self._pool.append(Chip(self, self._purpose, self._clicked))
            chip = self._pool[number]
            chip.show_face(face)
            chip.show()
            width = min(chip.sizeHint().width(), self.width())
            if left and left + width > self.width():
                left, top = 0, top + _HEIGHT + _GAP
            chip.setGeometry(left, top, width, _HEIGHT)
            left += width + _GAP
            self._shown = max(self._shown, number + 1)
            if top + _HEIGHT > self.height():
                self.setFixedHeight(top + _HEIGHT)
            yield
        self.setFixedHeight(top + _HEIGHT if self._faces else 0)
