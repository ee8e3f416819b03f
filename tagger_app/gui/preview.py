"""The current photo, large. It zooms and pans at full resolution."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMargins, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import JPEG_SUFFIXES, split_suffix
from tagger_app.domain.records import Photo
from tagger_app.gui.actions import Handlers
from tagger_app.gui.theme import colours
from tagger_app.gui.thumbnails import Thumbnails
from tagger_app.library.live.session import Session

_WELL_TRIED = JPEG_SUFFIXES | {".png"}
_MARGIN = QMargins(12, 12, 12, 12)
_MOST_SCREEN_PIXELS_PER_PIXEL = 8
_MOST_ENLARGED_TO_FIT = 3


class _Loaded(NamedTuple):
    image: QImage
    full_size: QSizeF


class Preview(QWidget):
    def __init__(self, session: Session, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.loaded: _Loaded | None = None
        self.problem = ""
        self.zoom = 1.0  # 1 fits the widget
        self._root = session.library.root
        self._cache = session.library.cache
        self._worker = session.new_worker("preview")
        self._thumbnails = thumbnails
        self._photo: Photo | None = None
        self._shift = QPointF()  # of the picture's centre from the widget's
        self._grip = QPointF()
        self._asked_edge: int | None = 0
        session.folder.analysed.connect(lambda _: self._load())
        self.setAccessibleName("Preview")
        self.setToolTip("Double-click or scroll to zoom, and drag to pan")
        self.setMinimumSize(160, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_photo(self, photo: Photo | None) -> None:
        if photo != self._photo:
            self._photo, self.loaded, self.problem, self._asked_edge = photo, None, "", 0
            self._zoom_to(1, QPointF())

    def handlers(self) -> Handlers:
        def pan(across: int, down: int) -> None:
            self._pan_to(self._shift - QPointF(across * self.width(), down * self.height()) / 3)

        return {
            "zoom": self.toggle_zoom,
            "pan_left": lambda: pan(-1, 0),
            "pan_right": lambda: pan(1, 0),
            "pan_up": lambda: pan(0, -1),
            "pan_down": lambda: pan(0, 1),
        }

    def toggle_zoom(self, around: QPointF | None = None) -> None:
        """Between fitting and a pixel per screen pixel, or twice the size for a small picture."""
        self._zoom_to(1 if self.zoom > 1 else max(self._actual_size(), 2), around or QPointF())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().canvas))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self.loaded:
                painter.drawImage(self._target(), self.loaded.image)
            elif self.problem:
                painter.setPen(QColor(colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect() - _MARGIN, flags, f"Can't be shown: {self.problem}")
            elif self._photo and (thumbnail := self._thumbnails.get(self._photo)):
                target = self._placed(thumbnail.size().toSizeF(), _MOST_ENLARGED_TO_FIT**2)
                painter.drawPixmap(target.toRect(), thumbnail)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._zoom_to(self.zoom, QPointF())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_to(self.zoom * 1.25 ** (event.angleDelta().y() / 120), self._offset(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_zoom(self._offset(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position() - self._shift

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pan_to(event.position() - self._grip)

    def _offset(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() - QRectF(self.rect()).center()

    def _placed(self, size: QSizeF, most_enlarged: float) -> QRectF:
        room = QRectF(self.rect() - _MARGIN)
        limit = room.size().boundedTo(size * most_enlarged)
        area = QRectF(QPointF(), size.scaled(limit, Qt.AspectRatioMode.KeepAspectRatio) * self.zoom)
        area.moveCenter(room.center() + self._shift)
        return area

    def _target(self) -> QRectF:
        return (
            self._placed(self.loaded.full_size, _MOST_ENLARGED_TO_FIT) if self.loaded else QRectF()
        )

    def _actual_size(self) -> float:
        """The zoom at which a pixel of the photo is a pixel of the screen."""
        shown = self._target().width() * self.devicePixelRatioF() / self.zoom
        return self.loaded.full_size.width() / shown if self.loaded and shown > 0 else 1

    def _zoom_to(self, zoom: float, around: QPointF) -> None:
        zoom = max(1, min(zoom, self._actual_size() * _MOST_SCREEN_PIXELS_PER_PIXEL))
        shift = around + (self._shift - around) * (zoom / self.zoom)
        self.zoom = zoom
        self._pan_to(shift)
        self.setCursor(Qt.CursorShape.OpenHandCursor if zoom > 1 else Qt.CursorShape.ArrowCursor)
        self._load()

    def _pan_to(self, shift: QPointF) -> None:
        spare = (self._target().size() - self.size().toSizeF()).expandedTo(QSizeF(0, 0)) / 2
        across = max(-spare.width(), min(shift.x(), spare.width()))
        self._shift = QPointF(across, max(-spare.height(), min(shift.y(), spare.height())))
        self.update()

    def _load(self) -> None:
        """Decode no more pixels than the screen shows, until the user zooms in."""
        fitting = round(min(self.width(), self.height()) * self.devicePixelRatioF())
        edge = fitting if self.zoom == 1 else None
        enough = self._asked_edge is None or (edge is not None and edge <= self._asked_edge)
        if not (photo := self._photo) or enough:
            return
        # A decoder that crashes here takes the window along, so rarer formats must first have
        # passed through a worker process.
        facts = self._cache.facts(photo.picture)
        if facts.problem:
            self._receive(photo, facts.problem)
        elif facts.width or split_suffix(photo.path)[1] in _WELL_TRIED:
            self._asked_edge = edge
            self._worker.submit(
                lambda: _decoded(self._root / photo.path, edge),
                lambda result: self._receive(photo, result),
                key="preview",
            )

    def _receive(self, photo: Photo, result: _Loaded | str) -> None:
        if photo == self._photo:
            self.loaded, self.problem = (None, result) if isinstance(result, str) else (result, "")
            self.update()


def _decoded(path: Path, edge: int | None) -> _Loaded | str:
    from tagger_app.imaging.decode import decode

    try:
        picture = decode(path, edge)
    except FileError as error:
        return error.cause
    pixels, (width, height) = picture.image.tobytes(), picture.image.size
    borrowed = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888)
    # Converting copies the pixels, which `borrowed` does not own, into the form quickest to paint.
    return _Loaded(borrowed.convertToFormat(QImage.Format.Format_RGB32), QSizeF(*picture.size))
