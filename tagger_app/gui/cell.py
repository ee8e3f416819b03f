"""Paints one photo of a grid."""

from typing import NamedTuple

from PySide6.QtCore import QMargins, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPixmapCache

from tagger_app.domain.wording import printable
from tagger_app.gui.icons import paint_icon
from tagger_app.gui.theme import colours

_CAPTION_HEIGHT = 22


class Caption(NamedTuple):
    text: str
    faint: bool = False
    unsaved: bool = False
    ticked: bool | None = None  # None where there is nothing to tick
    locked: bool = False


class Cell(NamedTuple):
    pixmap: QPixmap | None
    caption: Caption
    selected: bool
    current: bool


def paint_cell(painter: QPainter, area: QRect, cell: Cell) -> None:
    """Drawing a screenful takes 20 ms, and most repaints change few cells, so they are kept."""
    ratio = painter.device().devicePixelRatioF()
    looks = cell.pixmap and cell.pixmap.cacheKey(), cell[1:], colours().canvas
    key = repr((area.width(), area.height(), ratio, painter.font().key(), looks))
    if not QPixmapCache.find(key, face := QPixmap()):
        face = QPixmap(area.size() * ratio)
        face.setDevicePixelRatio(ratio)
        face.fill(QColor(colours().canvas))
        with QPainter(face) as own:
            own.setFont(painter.font())
            own.setRenderHint(QPainter.RenderHint.Antialiasing)
            own.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            _draw(own, QRect(QPoint(), area.size()), cell)
        QPixmapCache.insert(key, face)
    painter.drawPixmap(area.topLeft(), face)


def _draw(painter: QPainter, area: QRect, cell: Cell) -> None:
    pixmap, caption, selected, current = cell
    theme = colours()
    card = area - QMargins(3, 3, 3, 3)
    painter.setPen(QPen(QColor(theme.accent), 1 + current) if selected else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(
        QColor(
            theme.wash if (selected if caption.ticked is None else caption.ticked) else theme.panel
        )
    )
    painter.drawRoundedRect(card, 6, 6)
    paint_fitted(painter, QRectF(card - QMargins(5, 5, 5, _CAPTION_HEIGHT)), pixmap)

    line = QRect(
        card.left() + 7, card.bottom() - _CAPTION_HEIGHT, card.width() - 14, _CAPTION_HEIGHT
    )
    if caption.ticked is not None:
        _paint_tick(painter, QRectF(line.left(), line.center().y() - 6, 15, 15), caption.ticked)
        line.setLeft(line.left() + 21)
    if caption.locked:
        paint_icon(painter, "lock", theme.muted, QRectF(line.left(), line.center().y() - 6, 14, 14))
        line.setLeft(line.left() + 17)
    if caption.unsaved:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.unsaved))
        painter.drawEllipse(QPointF(line.left() + 3, line.center().y() + 2), 3, 3)
        line.setLeft(line.left() + 10)
    painter.setPen(QColor(theme.muted if caption.faint else theme.text))
    text = printable(caption.text[:200])
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)


def _paint_tick(painter: QPainter, box: QRectF, ticked: bool) -> None:
    painter.setPen(QColor(colours().accent if ticked else colours().handle))
    painter.setBrush(QColor(colours().accent if ticked else colours().panel))
    painter.drawRoundedRect(box, 4, 4)
    if ticked:
        paint_icon(painter, "accept", "white", box.adjusted(1, 1, -1, -1))


def paint_fitted(painter: QPainter, area: QRectF, pixmap: QPixmap | None) -> None:
    """The picture as large as it fits, or a sign that there is none."""
    if pixmap is None:
        target = QRectF(0, 0, 24, 24)
        target.moveCenter(area.center())
        paint_icon(painter, "picture", colours().line, target)
        return
    size = pixmap.size().toSizeF().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    target = QRectF(QPointF(), size)
    target.moveCenter(area.center())
    painter.drawPixmap(target.toRect(), pixmap)
