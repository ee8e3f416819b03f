"""Line icons, drawn at any size in the theme's colours."""

from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from tagger_app.gui.theme import RESOURCES

# SVG path data on a square of 16.
_STROKES = {
    "accept": "M3 8.5l3.2 3.2L13 4.5",
    "reject": "M4 4l8 8M12 4l-8 8",
    "undo": "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6",
    "redo": "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h4",
    "folder": "M2 4.5a1 1 0 0 1 1-1h3.2l1.5 1.7H13a1 1 0 0 1 1 1V12a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z",
    "history": "M8 2.5a5.5 5.5 0 1 0 .01 0zM8 5v3.2l2.2 1.3",
    "previous": "M10 3.5L5.5 8l4.5 4.5",
    "next": "M6 3.5L10.5 8 6 12.5",
    "lock": "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
    "picture": "M2.5 3h11v10h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3M10.5 6h.01",
}


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "tagger.svg"))


def paint_icon(painter: QPainter, name: str, colour: str, area: QRectF) -> None:
    _renderer(name, colour).render(painter, area)


def icon(name: str, colour: str) -> QIcon:
    made = QIcon()
    for side in (16, 32, 48):
        pixmap = QPixmap(QSize(side, side))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_icon(painter, name, colour, QRectF(pixmap.rect()))
        made.addPixmap(pixmap)
    return made


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(
        f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="{_STROKES[name]}"
        fill="none" stroke="{colour}" stroke-width="1.5" stroke-linecap="round"
        stroke-linejoin="round"/></svg>""".encode()
    )
