"""Why a tag is suggested: the photos that voted for it, the tags that imply it, all the views."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from tagger_app.domain.records import Doubt, Explanation, Photo
from tagger_app.domain.wording import printable
from tagger_app.gui.cell import paint_fitted
from tagger_app.gui.context import Context
from tagger_app.gui.theme import colours
from tagger_app.gui.widgets.basics import STRETCH, Line, column, label, row

_ACROSS, _DOWN = 3, 2
_PICTURE_HEIGHT, _LINE_HEIGHT = 54, 18
_MOST_BARS = 4
_LEAST_SHOWN = 0.005  # less would be rounded to nothing


class _Voters(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.weights: dict[Photo, float] = {}
        self._thumbnails = context.thumbnails
        self._thumbnails.arrived.connect(self.update)
        self.setAccessibleName("Similar photos with this tag")

    def show_weights(self, weights: dict[Photo, float]) -> None:
        self.weights = weights
        self.setFixedHeight(-(-len(weights) // _ACROSS) * (_PICTURE_HEIGHT + _LINE_HEIGHT))
        self.setAccessibleDescription(", ".join(printable(photo.path) for photo in weights))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._thumbnails.want("voters", self.weights)
        width = self.width() / _ACROSS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QColor(colours().muted))
            for number, (photo, alpha) in enumerate(self.weights.items()):
                top = number // _ACROSS * (_PICTURE_HEIGHT + _LINE_HEIGHT)
                area = QRectF(number % _ACROSS * width, top, width - 4, _PICTURE_HEIGHT)
                paint_fitted(painter, area, self._thumbnails.get(photo))
                below = QRectF(area.left(), area.bottom(), area.width(), _LINE_HEIGHT)
                painter.drawText(below, Qt.AlignmentFlag.AlignCenter, f"α {alpha:.2f}")


class _Bars(QWidget):
    def __init__(self, name: str, pattern: str) -> None:
        super().__init__()
        self.values: dict[str, float] = {}
        self._pattern = pattern
        self.setAccessibleName(name)

    def show_values(self, values: Mapping[str, float]) -> None:
        self.values = dict(sorted(values.items(), key=lambda item: -item[1])[:_MOST_BARS])
        self.setFixedHeight(len(self.values) * _LINE_HEIGHT)
        spoken = (f"{name} {value:{self._pattern}}" for name, value in self.values.items())
        self.setAccessibleDescription(printable(", ".join(spoken)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for number, (name, value) in enumerate(self.values.items()):
                line = QRectF(0, number * _LINE_HEIGHT, self.width(), _LINE_HEIGHT - 2)
                bar = line.adjusted(0, 0, -line.width() * (1 - min(max(value, 0), 1)), 0)
                painter.fillRect(bar, QColor(colours().wash))
                painter.setPen(QColor(colours().text))
                text = line.adjusted(4, 0, -4, 0)
                cut = Qt.TextElideMode.ElideRight
                shown = self.fontMetrics().elidedText(printable(name), cut, self.width() - 50)
                painter.drawText(text, Qt.AlignmentFlag.AlignVCenter, shown)
                right = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
                painter.drawText(text, right, f"{value:{self._pattern}}")


class WhyPanel(QFrame):
    def __init__(self, context: Context, *beside_title: QWidget) -> None:
        super().__init__()
        self.about: tuple[Photo, str] | None = None
        self._session = context.session
        self.title = Line("name")
        self.voters = _Voters(context)
        self.implied = _Bars("The photo's tags that imply it", ".2f")
        self.shares = _Bars("Shares of the evidence", ".0%")
        self._nothing = label("Little speaks for it.", "muted")
        self._sections = {
            self.voters: label("SIMILAR PHOTOS THAT HAVE IT", "heading"),
            self.implied: label("IMPLIED BY THIS PHOTO'S TAGS", "heading"),
            self.shares: label("SHARE OF THE EVIDENCE", "heading"),
        }
        layout = column(row(self.title, STRETCH, *beside_title), self._nothing, margin=12, gap=4)
        for part, heading in self._sections.items():
            heading.setContentsMargins(0, 4, 0, 0)
            layout.addWidget(heading)
            layout.addWidget(part)
        layout.addStretch(1)
        self.setLayout(layout)
        self.setProperty("role", "panel")
        self.explain(None, "")

    def explain(self, photo: Photo | None, tag: str, doubt: Doubt = Doubt.MISSING) -> None:
        about = (photo, tag) if photo and tag else None
        if about is None or about != self.about:
            self.about = about
            self._show(None, Explanation([], [], {}))
        title = f"Why “{tag}”?" if doubt is Doubt.MISSING else f"In favour of “{tag}”"
        self.title.show_text(title if about else "")
        if photo and about:
            self._session.adviser.ask(
                "why",
                lambda suggester: suggester.explain(photo.id, tag),
                partial(self._show, about),
            )

    def _show(self, about: tuple[Photo, str] | None, explanation: Explanation) -> None:
        if about not in (None, self.about):
            return
        voters = [voter for voter in explanation.neighbours if voter[1] >= _LEAST_SHOWN]
        weights = dict(sorted(voters, key=lambda item: -item[1])[: _ACROSS * _DOWN])
        photos = self._session.library.catalog.photos.in_order(list(weights))
        self.voters.show_weights({photo: weights[photo.id] for photo in photos})
        self.implied.show_values(dict(explanation.implied_by))
        self.shares.show_values(
            {view: share for view, share in explanation.shares.items() if share >= _LEAST_SHOWN}
        )
        for part, heading in self._sections.items():
            heading.setVisible(part.maximumHeight() > 0)
        self._nothing.setVisible(about is not None and not (voters or any(explanation[1:])))
