"""One photo: its neighbours, what its tags imply, and the two views merging."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from tagger_app.gui.cell import paint_fitted
from tagger_app.gui.demo.figure import CENTRE, RIGHT, Figure, fill, paint_cells, write
from tagger_app.gui.demo.stage import Stage
from tagger_app.gui.icons import paint_icon
from tagger_app.gui.theme import colours

_NEIGHBOURS_ACROSS, _NEIGHBOURS_DOWN = 3, 3
_TAGS_IN_GRAPH = 12
_TAGS_IN_B = 36
_SHADES = 16
_WEAKEST_LINK = 0.03
SUGGESTIONS = 6


def best_tags(stage: Stage) -> list[int]:
    frame = stage.frame
    best = np.argsort(-frame.combined[stage.photo], kind="stable")
    return [int(tag) for tag in best[frame.states[stage.photo, best] == 0][:SUGGESTIONS]]


class PhotoFigure(Figure):
    @property
    def title(self) -> str:
        return f"Photo {self._stage.photo + 1} of {len(self._stage.exhibit.files)}"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        stage = self._stage
        paint_fitted(painter, area.adjusted(0, 0, 0, -44), stage.picture(stage.photo))
        known, hidden = (
            [stage.exhibit.tags[tag] for tag in np.flatnonzero(mask[stage.photo])]
            for mask in (stage.frame.states > 0, stage.frame.hidden)
        )
        line = QRectF(area.left(), area.bottom() - 38, area.width(), 19)
        write(painter, line, f"Known: {', '.join(known)}")
        secret = ", ".join(hidden) if stage.truth_revealed else " ".join("?" * len(hidden))
        write(
            painter, line.translated(0, 19), f"Hidden: {secret or 'none'}", colour=colours().unsaved
        )


class NeighboursFigure(Figure):
    title = "Image view: the photos that rebuild it"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        stage, found = self._stage, self._stage.frame.reconstruction
        alpha = found.alpha[stage.photo]
        strongest = np.argsort(-alpha)[
            : min(_NEIGHBOURS_ACROSS * _NEIGHBOURS_DOWN, (alpha > 0).sum())
        ]
        width, height = area.width() / _NEIGHBOURS_ACROSS, area.height() / _NEIGHBOURS_DOWN
        for place, at in enumerate(strongest):
            down, across = divmod(place, _NEIGHBOURS_ACROSS)
            cell = QRectF(
                area.left() + across * width, area.top() + down * height, width - 5, height
            )
            neighbour = int(found.neighbours[stage.photo, at])
            paint_fitted(painter, cell.adjusted(0, 0, 0, -20), stage.picture(neighbour))
            write(painter, cell.adjusted(0, height - 22, 0, -2), f"α {alpha[at]:.2f}", CENTRE)
        if not len(strongest):
            write(painter, area, "Every weight is zero", CENTRE, colours().muted)


class GraphFigure(Figure):
    title = "Tag view: what its tags imply, by B"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        stage, frame, theme = self._stage, self._stage.frame, colours()
        own = np.flatnonzero(frame.states[stage.photo] > 0)[:_TAGS_IN_GRAPH]
        pull = frame.B[own].sum(axis=0)
        pull[own] = 0
        implied = np.argsort(-pull)[: min(_TAGS_IN_GRAPH * 2 // 3, (pull > 0).sum())]
        height = min(24, area.height() / max(len(own), len(implied), 1) - 3)

        def nodes(tags: list[int], left: float) -> dict[int, QRectF]:
            step = area.height() / max(len(tags), 1)
            return {
                tag: QRectF(left, area.top() + (n + 0.5) * step - height / 2, 92, height)
                for n, tag in enumerate(tags)
            }

        sources, targets = (
            nodes(own.tolist(), area.left()),
            nodes(implied.tolist(), area.right() - 92),
        )
        for source, start in sources.items():
            for target, end in targets.items():
                if (weight := frame.B[source, target]) > _WEAKEST_LINK:
                    colour = theme.unsaved if frame.moved[source, target] else theme.accent
                    painter.setPen(QPen(QColor(colour), min(0.3 + 9 * weight, 9)))
                    painter.drawLine(
                        QLineF(start.center() + QPointF(40, 0), end.center() - QPointF(40, 0))
                    )
        for group, colour in ((sources, theme.raised), (targets, theme.wash)):
            for tag, node in group.items():
                fill(painter, node, colour, height / 2)
                write(painter, node, stage.exhibit.tags[tag], CENTRE)


class CorrelationFigure(Figure):
    @property
    def title(self) -> str:
        if moved := int(self._stage.frame.moved.sum()):
            return f"B: the {moved:,} entries that it moved most"
        return "B: how much each tag implies another"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        frame, theme = self._stage.frame, colours()
        # The tags that the last answer moved most are shown, whichever they are.
        touched = frame.moved.sum(axis=0) + frame.moved.sum(axis=1)
        tags = np.sort(np.argsort(-touched, kind="stable")[:_TAGS_IN_B])
        shades = np.sqrt(frame.B[np.ix_(tags, tags)].clip(0, 1)) * (_SHADES - 1)
        palette = [QColor(theme.accent) for _ in range(_SHADES)]
        for shade, colour in enumerate(palette):
            colour.setAlphaF(shade / (_SHADES - 1))
        side = min(area.width(), area.height())
        square = QRectF(area.center().x() - side / 2, area.top(), side, side)
        fill(painter, square, theme.canvas)
        cells = np.where(frame.moved[np.ix_(tags, tags)], _SHADES, shades)
        paint_cells(painter, square, cells, [*palette, QColor(theme.unsaved)])


class MergeFigure(Figure):
    """Each suggestion's bar is the two views' shares, end to end."""

    title = "Both views merge. Accept one, and watch B"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        stage, frame, theme = self._stage, self._stage.frame, colours()
        tags, delta = best_tags(stage), frame.settings.parameters.delta
        parts = np.stack(
            [delta * frame.image_view[stage.photo], (1 - delta) * frame.tag_view[stage.photo]]
        )
        parts = parts[:, tags].T
        low, high = (
            parts.clip(None, 0).sum(axis=1).min(initial=0),
            parts.clip(0).sum(axis=1).max(initial=0),
        )
        unit = (area.width() - 250) / max(high - low, 1)
        zero = area.left() + 118 - low * unit
        views = (("image view, × δ", theme.accent), ("tag view, × (1 − δ)", theme.violet))
        for place, (tag, own) in enumerate(zip(tags, parts, strict=True)):
            line = self._line(place)
            verdict = theme.good if frame.hidden[stage.photo, tag] else theme.bad
            name = f"{place + 1}  {stage.exhibit.tags[tag]}"
            write(
                painter,
                QRectF(line.left(), line.top(), 112, line.height()),
                name,
                colour=verdict if stage.truth_revealed else "",
            )
            ends = {1.0: zero, -1.0: zero}
            for value, (_, colour) in zip(own, views, strict=True):
                side = math.copysign(1, value)
                bar = QRectF(ends[side], line.center().y() - 8, value * unit, 16).normalized()
                fill(painter, bar, colour)
                ends[side] += value * unit
            write(painter, line.adjusted(0, 0, -70, 0), f"{own.sum():.2f}", RIGHT)
            for right, icon, colour in ((52, "accept", theme.good), (22, "reject", theme.bad)):
                paint_icon(
                    painter,
                    icon,
                    colour,
                    QRectF(line.right() - right, line.center().y() - 9, 18, 18),
                )
        for place, (name, colour) in enumerate(views):
            left = area.left() + 118 + 150 * place
            fill(painter, QRectF(left, area.bottom() - 13, 11, 11), colour)
            write(painter, QRectF(left + 16, area.bottom() - 16, 134, 16), name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        from_right = self.area.right() - event.position().x()
        for place, tag in enumerate(best_tags(self._stage)):
            if self._line(place).contains(event.position()) and from_right < 58:
                self._stage.answer(tag, accepted=from_right > 28)

    def _line(self, place: int) -> QRectF:
        area = self.area
        height = (area.height() - 22) / SUGGESTIONS
        return QRectF(area.left(), area.top() + place * height, area.width(), height)
