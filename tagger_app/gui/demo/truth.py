"""Running precision and recall, beside other methods'."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tagger_app.evaluation.demo.demonstration import Ranking
from tagger_app.gui.cell import paint_fitted
from tagger_app.gui.demo.figure import CENTRE, RIGHT, Figure, fill, write
from tagger_app.gui.demo.stage import RIVALS, Stage
from tagger_app.gui.theme import colours

_POINTS = 150
_LATEST = 7


def contestants(stage: Stage) -> list[tuple[str, Ranking | None, str]]:
    """Each method's name, ranking (None while it is worked out) and colour."""
    theme = colours()
    others = zip(
        RIVALS.items(), (theme.good, theme.violet, theme.unsaved, theme.muted), strict=True
    )
    return [
        ("DLSR", stage.frame.ranking, theme.accent),
        *((name, stage.rivals.get(method), colour) for (method, name), colour in others),
    ]


class CurveFigure(Figure):
    title = "Precision (up) against recall (across), as more suggestions are taken"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, plot = colours(), area.adjusted(40, 6, -16, -22)

        def point(precision: float, recall: float) -> QPointF:
            return QPointF(
                plot.left() + recall * plot.width(), plot.bottom() - precision * plot.height()
            )

        for share in (0, 0.25, 0.5, 0.75, 1):
            painter.setPen(QColor(theme.line))
            painter.drawLines(
                [QLineF(point(share, 0), point(share, 1)), QLineF(point(0, share), point(1, share))]
            )
            label = f"{share:.0%}"
            write(
                painter,
                QRectF(area.left() - 6, point(share, 0).y() - 8, 40, 16),
                label,
                RIGHT,
                theme.muted,
            )
            write(
                painter,
                QRectF(point(0, share).x() - 20, plot.bottom() + 4, 40, 16),
                label,
                CENTRE,
                theme.muted,
            )
        taken = self._stage.taken
        for _, ranking, colour in reversed(contestants(self._stage)):
            if ranking and taken:
                # The first few suggestions alone would only make the line jump.
                counts = np.linspace(min(taken, ranking.hidden // 50 + 1), taken, _POINTS).astype(
                    int
                )
                points = [point(*ranking.precision_and_recall(count)) for count in counts]
                painter.setPen(QPen(QColor(colour), 3))
                painter.drawPolyline(points)
                painter.setBrush(QColor(colour))
                painter.drawEllipse(points[-1], 4, 4)


class ScoreFigure(Figure):
    @property
    def title(self) -> str:
        return f"After {self._stage.taken:,} suggestions"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        line = QRectF(area.left(), area.top(), area.width(), 32)
        self._numbers(painter, line, "Precision", "Recall", colours().muted)
        for name, ranking, colour in contestants(self._stage):
            line.translate(0, line.height())
            fill(painter, QRectF(line.left(), line.center().y() - 3, 16, 6), colour)
            write(painter, line.adjusted(24, 0, -120, 0), name)
            if not ranking:
                self._numbers(painter, line, "…", "…")
            elif taken := self._stage.taken:
                precision, recall = ranking.precision_and_recall(taken)
                self._numbers(painter, line, f"{precision:.0%}", f"{recall:.0%}")

    @staticmethod
    def _numbers(
        painter: QPainter, line: QRectF, first: str, second: str, colour: str = ""
    ) -> None:
        write(painter, line.adjusted(0, 0, -60, 0), first, RIGHT, colour)
        write(painter, line, second, RIGHT, colour)


class LatestFigure(Figure):
    title = "DLSR's latest suggestions"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        stage, frame, theme = self._stage, self._stage.frame, colours()
        latest = slice(max(stage.taken - _LATEST, 0), stage.taken)
        pairs = zip(frame.ranking.photos[latest].tolist(), frame.ranking.tags[latest], strict=True)
        width = area.width() / _LATEST
        for place, (photo, tag) in enumerate(pairs):
            cell = QRectF(area.left() + place * width, area.top(), width - 8, area.height())
            paint_fitted(painter, cell.adjusted(0, 0, 0, -20), stage.picture(photo))
            mark, colour = ("✓", theme.good) if frame.hidden[photo, tag] else ("✗", theme.bad)
            below = cell.adjusted(0, cell.height() - 18, 0, 0)
            write(painter, below, f"{mark} {stage.exhibit.tags[tag]}", CENTRE, colour)
