"""The current photo's suggestions, each with its key, its confidence and two buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tagger_app.domain.tags import State
from tagger_app.gui.theme import colours
from tagger_app.gui.widgets.basics import IconButton, Line, column, label, row
from tagger_app.library.live.shortlist import KEYED_ROWS, Offer, Shortlist

_METER_WIDTH = 34


class SuggestionRow(QWidget):
    def __init__(
        self, number: int, answer: Callable[[bool], object], explain: Callable[[], object]
    ) -> None:
        super().__init__()
        self.offer = Offer("", 0)
        self.explained = False
        self._explain = explain
        self._key = str(number) if number <= KEYED_ROWS else ""
        key = label(self._key, "key" if self._key else "")
        key.setFixedSize(18, 18)
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._tag = Line()
        self.verdict = label(role="muted")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.verdict.setMinimumWidth(_METER_WIDTH + self.fontMetrics().horizontalAdvance("100%"))
        self.accept = IconButton("accept", "", partial(answer, True), "good")
        self.reject = IconButton("reject", "", partial(answer, False), "bad")
        layout = row(
            key, 4, self._tag, self.verdict, 2, self.accept, self.reject, margin=(5, 0), gap=3
        )
        layout.setStretchFactor(self._tag, 1)
        self.setLayout(layout)
        self.setFixedHeight(28)

    def show_offer(self, offer: Offer) -> None:
        if offer == self.offer:
            return
        self.offer = Offer(offer.tag, offer.score, offer.state)
        self._tag.show_text(offer.tag)
        verdicts = {State.PRESENT: "added", State.REJECTED: "rejected"}
        self.verdict.setText(verdicts.get(offer.state, f"{offer.score:.0%}"))
        keys = (f" ({self._key})", f" (Shift+{self._key})") if self._key else ("", "")
        self.accept.describe(f"Accept “{offer.tag}”{keys[0]}")
        self.reject.describe(f"Reject “{offer.tag}”{keys[1]}")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._explain()

    def paintEvent(self, event: QPaintEvent) -> None:
        """An answered row is tinted. An open one has a meter of its confidence."""
        theme, state = colours(), self.offer.state
        tint = QColor(theme.good if state == State.PRESENT else theme.bad)
        tint.setAlphaF(0.16)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.canvas) if state == State.UNKNOWN else tint)
            if self.explained:
                painter.setPen(QColor(theme.accent))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(Qt.PenStyle.NoPen)
            if state == State.UNKNOWN:
                meter = QRectF(self.verdict.x(), self.height() / 2 - 2, _METER_WIDTH, 4)
                for colour, share in ((theme.line, 1), (theme.accent, self.offer.score)):
                    meter.setWidth(_METER_WIDTH * share)
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(meter, 2, 2)


class SuggestionList(QWidget):
    def __init__(
        self, answer: Callable[[int, bool], object], explain: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._answer, self._explain = answer, explain
        self._pool: list[SuggestionRow] = []
        self._layout = column(gap=3)
        self.setLayout(self._layout)
        self.setAccessibleName("Suggestions")

    @property
    def rows(self) -> list[SuggestionRow]:
        return [line for line in self._pool if not line.isHidden()]

    def point_at(self, explained: int | None) -> None:
        for number, line in enumerate(self._pool):
            if line.explained != (number == explained):
                line.explained = number == explained
                line.update()

    def show_shortlist(self, shortlist: Shortlist) -> None:
        offers = shortlist.offers
        for number in range(len(self._pool), len(offers)):
            self._pool.append(
                SuggestionRow(
                    number + 1, partial(self._answer, number), partial(self._explain, number)
                )
            )
            self._layout.addWidget(self._pool[-1])
        for number, line in enumerate(self._pool):
            if number < len(offers):
                line.show_offer(offers[number])
            line.setVisible(number < len(offers))
