"""The tagging matrix, before and after completion."""

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from tagger_app.completion.arrays import Array
from tagger_app.gui.demo.figure import RIGHT, Figure, fill, paint_cells, write
from tagger_app.gui.demo.stage import Stage
from tagger_app.gui.theme import colours

_TAGS_SHOWN, _PHOTOS_SHOWN = 36, 80
_LABEL_WIDTH = 78
_BLANK, _KNOWN, _HIDDEN, _SUGGESTED, _RIGHT, _WRONG = range(6)
_MEANINGS = ("", "known", "hidden", "suggested", "right", "wrong")


class MatrixFigure(Figure):
    """Tags down, and a sample of the photos across, like beside like."""

    photo_clicked = Signal(int)

    def __init__(self, stage: Stage, after: bool) -> None:
        self._after = after
        super().__init__(stage)
        truth = stage.exhibit.truth
        in_order = np.lexsort(~truth[:, :_TAGS_SHOWN].T[::-1])
        self._photos = in_order[:: -(-len(truth) // _PHOTOS_SHOWN)]

    @property
    def title(self) -> str:
        frame, taken = self._stage.frame, self._stage.taken
        if not self._after:
            return (
                f"Before: {(frame.states > 0).sum():,} tags known, {frame.ranking.hidden:,} hidden"
            )
        if not (self._stage.truth_revealed and taken):
            return f"After: {taken:,} suggested"
        precision, recall = frame.ranking.precision_and_recall(taken)
        return f"After: {precision:.0%} of {taken:,} right, {recall:.0%} of the hidden found"

    def cells(self) -> Array:
        stage, frame = self._stage, self._stage.frame
        cells = np.where(frame.states > 0, _KNOWN, _BLANK)
        if stage.truth_revealed or not self._after:
            cells[frame.hidden] = _HIDDEN
        if self._after:
            taken = frame.ranking.photos[: stage.taken], frame.ranking.tags[: stage.taken]
            verdicts = np.where(frame.hidden[taken], _RIGHT, _WRONG)
            cells[taken] = verdicts if stage.truth_revealed else _SUGGESTED
        return cells

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, cells, grid = colours(), self.cells(), self._grid()
        palette = (theme.canvas, theme.muted, theme.unsaved, theme.accent, theme.good, theme.bad)
        shown = cells[self._photos, :_TAGS_SHOWN].T
        paint_cells(painter, grid, shown, [*map(QColor, palette)])
        height = grid.height() / len(shown)
        for row, tag in enumerate(self._stage.exhibit.tags[:_TAGS_SHOWN]):
            top = grid.top() + row * height
            painter.fillRect(QRectF(grid.left(), top - 1, grid.width(), 2), QColor(theme.panel))
            write(painter, QRectF(area.left(), top, _LABEL_WIDTH - 6, height), tag, RIGHT)
        for place, kind in enumerate(np.setdiff1d(cells, [_BLANK])):
            left = grid.left() + 92 * place
            fill(painter, QRectF(left, area.bottom() - 13, 11, 11), palette[kind])
            write(painter, QRectF(left + 16, area.bottom() - 16, 76, 16), _MEANINGS[kind])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (grid := self._grid()).contains(event.position()):
            across = (event.position().x() - grid.left()) / (grid.width() + 1)
            self.photo_clicked.emit(int(self._photos[int(across * len(self._photos))]))

    def _grid(self) -> QRectF:
        return self.area.adjusted(_LABEL_WIDTH, 0, 0, -24)
