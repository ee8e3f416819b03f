"""A grid of photos that paints only what shows, so a million cost no more than a hundred."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from tagger_app.domain.records import Photo
from tagger_app.domain.wording import printable
from tagger_app.gui import preferences
from tagger_app.gui.actions import Handlers
from tagger_app.gui.cell import Caption, Cell, paint_cell
from tagger_app.gui.theme import colours
from tagger_app.gui.thumbnails import Thumbnails
from tagger_app.library.live.selection import Selection

_MARGIN = 6
_CELL_WIDTHS = range(100, 301, 25)


class _Layout(NamedTuple):
    columns: int
    width: int
    height: int


class PhotoGrid(QAbstractScrollArea):
    clicked = Signal()
    opened = Signal()  # by a double click
    shown = Signal(list)  # the ids of the photos whose pictures have just been painted in view

    def __init__(
        self,
        name: str,
        selection: Selection,
        thumbnails: Thumbnails,
        captions: Callable[[Sequence[Photo]], list[Caption]],
        cell_width: int,
    ) -> None:
        super().__init__()
        # At least: cells grow to fill the row.
        self.cell_width: int = preferences.recall(f"cells/{name}", cell_width)
        self.placeholder = ""  # shown while there are no photos
        self._name = name
        self._selection = selection
        self._thumbnails = thumbnails
        self._captions = captions
        self._revealed: int | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumHeight(90)
        selection.listed.connect(self._fit_scroll_bar)
        selection.changed.connect(self._follow_selection)
        thumbnails.arrived.connect(self.viewport().update)

    def handlers(self) -> Handlers:
        return {"larger": lambda: self._resize_cells(1), "smaller": lambda: self._resize_cells(-1)}

    def _resize_cells(self, steps: int) -> None:
        wanted = self.cell_width + steps * _CELL_WIDTHS.step
        self.cell_width = min(max(wanted, _CELL_WIDTHS[0]), _CELL_WIDTHS[-1])
        preferences.remember(f"cells/{self._name}", self.cell_width)
        self._fit_scroll_bar()
        self._reveal_current()

    def cell_rect(self, row: int) -> QRect:
        columns, width, height = self._layout()
        top = _MARGIN + row // columns * height - self.verticalScrollBar().value()
        return QRect(_MARGIN + row % columns * width, top, width, height)

    def visible_rows(self) -> range:
        columns, _, height = self._layout()
        top = max(self.verticalScrollBar().value() - _MARGIN, 0)
        end = ((top + self.viewport().height()) // height + 1) * columns
        return range(top // height * columns, min(end, len(self._selection.photos)))

    def row_at(self, point: QPoint) -> int | None:
        return next(
            (row for row in self.visible_rows() if self.cell_rect(row).contains(point)), None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, selection = self.visible_rows(), self._selection
        photos = selection.photos[rows.start : rows.stop]
        next_page = selection.photos[rows.stop : rows.stop + len(rows)]
        self._thumbnails.want(self._name, [*photos, *next_page])
        in_view = []
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours().canvas))
            for row, photo, caption in zip(rows, photos, self._captions(photos), strict=True):
                pixmap = self._thumbnails.get(photo)
                marks = photo.id in selection.selected, row == selection.row
                paint_cell(painter, cell := self.cell_rect(row), Cell(pixmap, caption, *marks))
                if pixmap and self.viewport().rect().contains(cell.center()):
                    in_view.append(photo.id)
            if not photos:
                painter.setPen(QColor(colours().muted))
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.placeholder
                )
        self.shown.emit(in_view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()
        self._reveal_current()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self.row_at(event.position().toPoint())) is None:
            return
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._selection.toggle(row)
        else:
            self._selection.move_to(row, _extends(event))
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        columns, _, height = self._layout()
        page = columns * max(self.viewport().height() // height, 1)
        moves: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -columns if self._selection.row >= columns else 0,
            Qt.Key.Key_Down: columns,
            Qt.Key.Key_PageUp: -page,
            Qt.Key.Key_PageDown: page,
            Qt.Key.Key_Home: -len(self._selection.photos),
            Qt.Key.Key_End: len(self._selection.photos),
        }
        if event.key() in moves:
            self._selection.move_to(self._selection.row + moves[event.key()], _extends(event))
        else:
            event.ignore()

    def _layout(self) -> _Layout:
        room = max(self.viewport().width() - 2 * _MARGIN, 1)
        columns = max(room // self.cell_width, 1)
        return _Layout(columns, room // columns, self.cell_width * 3 // 4 + 24)

    def _fit_scroll_bar(self) -> None:
        columns, _, height = self._layout()
        lines = -(-len(self._selection.photos) // columns)
        bar = self.verticalScrollBar()
        bar.setRange(0, max(lines * height + 2 * _MARGIN - self.viewport().height(), 0))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(height // 4)
        self.viewport().update()

    def _follow_selection(self) -> None:
        current = self._selection.current
        # A list that merely grew must not pull the user back from where they have scrolled to.
        if current and current.id != self._revealed:
            self._revealed = current.id
            self._reveal_current()
            place = f"{self._selection.row + 1} of {len(self._selection.photos)}"
            self.setAccessibleDescription(f"{printable(current.path)}, {place}")
        self.viewport().update()

    def _reveal_current(self) -> None:
        cell, bar = self.cell_rect(self._selection.row), self.verticalScrollBar()
        below = cell.bottom() + _MARGIN - self.viewport().height()
        bar.setValue(bar.value() + min(cell.top() - _MARGIN, max(below, 0)))


def _extends(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
