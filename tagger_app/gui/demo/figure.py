"""A titled card that paints itself from the stage."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tagger_app.completion.arrays import Array
from tagger_app.domain.wording import printable
from tagger_app.gui.demo.stage import Stage
from tagger_app.gui.theme import colours

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


class Figure(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage = stage
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        stage.changed.connect(self._follow)
        self._follow()

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(12, 36, -12, -12)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            fill(painter, QRectF(self.rect()), colours().panel, 8)
            bold = self.font()
            bold.setBold(True)
            painter.setFont(bold)
            write(painter, QRectF(12, 8, self.width() - 24, 22), self.title)
            painter.setFont(self.font())
            self.draw(painter, self.area)

    def _follow(self) -> None:
        self.setAccessibleName(printable(self.title))
        self.update()


def write(
    painter: QPainter, area: QRectF, text: str, align: Qt.AlignmentFlag = LEFT, colour: str = ""
) -> None:
    painter.setPen(QColor(colour or colours().text))
    cut = Qt.TextElideMode.ElideRight
    shown = painter.fontMetrics().elidedText(printable(text), cut, int(area.width()))
    painter.drawText(area, align | Qt.TextFlag.TextDontClip, shown)


def fill(painter: QPainter, area: QRectF, colour: str, radius: float = 2) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def paint_cells(painter: QPainter, area: QRectF, cells: Array, palette: list[QColor]) -> None:
    """`cells` holds places in the palette."""
    pixels = cells.astype("uint8").tobytes()
    image = QImage(
        pixels, cells.shape[1], len(cells), cells.shape[1], QImage.Format.Format_Indexed8
    )
    image.setColorTable([colour.rgba() for colour in palette])
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(area, image)
