"""The demonstration's three acts, with the bars above and below them."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSlider, QStackedWidget, QWidget

from tagger_app.gui.demo import one_photo, truth
from tagger_app.gui.demo.controls import Controls
from tagger_app.gui.demo.matrix import MatrixFigure
from tagger_app.gui.demo.stage import Stage
from tagger_app.gui.digit_keys import digit_of
from tagger_app.gui.widgets.basics import STRETCH, Line, button, column, frame, label, row
from tagger_app.gui.widgets.segments import Segments

MATRIX, PHOTO, TRUTH = range(3)
_ACTS = {
    MATRIX: ("The matrix", "All tags, before and after (Page Up, Page Down)"),
    PHOTO: ("One photo", "How DLSR comes to its suggestions"),
    TRUTH: ("The truth", "Precision and recall, beside other methods"),
}
_STEPS_A_PLAY, _MILLISECONDS_A_STEP = 150, 40


class Show(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self.acts = Segments(_ACTS, self.go_to)
        self.controls = Controls(stage)
        self.matrices = MatrixFigure(stage, after=False), MatrixFigure(stage, after=True)
        self.merge = one_photo.MergeFigure(stage)
        self.play = button("", self._play_or_pause, "primary")
        self.play.setFixedWidth(180)
        self.taken = QSlider(Qt.Orientation.Horizontal)
        self.taken.setAccessibleName("Suggestions taken")
        self.taken.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.reveal = button("", lambda: stage.reveal(not stage.truth_revealed))
        self.reset = button("Reset", self._reset)
        self._timer = QTimer(self, interval=_MILLISECONDS_A_STEP)
        self._pages, self._footers = QStackedWidget(), QStackedWidget()
        for page in (row(*self.matrices), self._photo_act(), self._truth_act()):
            self._pages.addWidget(frame(row(page, margin=10), "canvas"))
        self._lay_out()

        self._timer.timeout.connect(self._step)
        self.taken.valueChanged.connect(stage.take)
        for matrix in self.matrices:
            matrix.photo_clicked.connect(self._show_photo)
        stage.changed.connect(self._update)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.go_to(MATRIX)

    def go_to(self, act: int) -> None:
        self.acts.show_value(act)
        self._pages.setCurrentIndex(act)
        self._footers.setCurrentIndex(act == PHOTO)
        self._update()
        if act == TRUTH:
            self.stage.reveal(True)
            if not (self.stage.taken or self._timer.isActive()):
                self._play_or_pause()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stage, act, key = self.stage, self._pages.currentIndex(), event.key()
        tags, digit = one_photo.best_tags(stage), digit_of(event)
        if key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):  # what a presenter's remote sends
            self.go_to((act + (1 if key == Qt.Key.Key_PageDown else -1)) % len(_ACTS))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            stage.look_at(stage.photo + (1 if key == Qt.Key.Key_Right else -1))
        elif key == Qt.Key.Key_Space:
            self._play_or_pause()
        elif key == Qt.Key.Key_T:
            self.reveal.click()
        elif act == PHOTO and digit and digit <= len(tags):
            stage.answer(tags[digit - 1], not event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        else:
            event.ignore()

    def _photo_act(self) -> QFrame:
        stage = self.stage
        left = column(one_photo.PhotoFigure(stage), one_photo.NeighboursFigure(stage))
        right = column(
            row(one_photo.GraphFigure(stage), one_photo.CorrelationFigure(stage)), self.merge
        )
        both = row(left, right)
        both.setStretch(0, 1)
        both.setStretch(1, 2)
        return frame(both)

    def _truth_act(self) -> QFrame:
        scores, latest = truth.ScoreFigure(self.stage), truth.LatestFigure(self.stage)
        scores.setFixedWidth(310)
        latest.setFixedHeight(165)
        return frame(column(row(truth.CurveFigure(self.stage), scores), latest))

    def _lay_out(self) -> None:
        stage, title = self.stage, Line("muted")
        title.show_text(stage.exhibit.title)
        previous = button("Previous", lambda: stage.look_at(stage.photo - 1))
        following = button("Next Photo", lambda: stage.look_at(stage.photo + 1), "primary")
        keys = label("Arrows move. A digit accepts; with Shift it rejects.", "muted")
        self._footers.addWidget(frame(row(self.play, self.taken, gap=16)))
        self._footers.addWidget(frame(row(previous, following, 8, keys, STRETCH)))
        top = frame(row(self.acts, 12, title, STRETCH, self.reset, margin=(10, 6)), "bar")
        bottom = frame(row(self._footers, self.reveal, margin=(12, 6), gap=16), "footer")
        bottom.setFixedHeight(44)
        self.setLayout(
            column(top, row(self.controls, column(self._pages, bottom, gap=0), gap=0), gap=0)
        )

    def _update(self) -> None:
        ranking = self.stage.frame.ranking
        self.taken.setMaximum(min(2 * ranking.hidden, len(ranking.tags)))
        self.taken.setValue(self.stage.taken)
        self.play.setText("Pause" if self._timer.isActive() else "Bring Them Back (Space)")
        self.reveal.setText(
            "Hide the Truth (T)" if self.stage.truth_revealed else "Reveal the Truth (T)"
        )
        if self._pages.currentIndex() == TRUTH:
            self.stage.want_rivals()

    def _play_or_pause(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
        else:
            self._timer.start()
            if self.stage.taken >= self.stage.frame.ranking.hidden:
                self.stage.take(0)
        self._update()

    def _step(self) -> None:
        """Up to as many suggestions as there are hidden tags."""
        hidden = self.stage.frame.ranking.hidden
        taken = min(self.stage.taken + hidden // _STEPS_A_PLAY + 1, hidden)
        if taken == hidden:
            self._timer.stop()
        self.stage.take(taken)

    def _show_photo(self, photo: int) -> None:
        self.stage.look_at(photo)
        self.go_to(PHOTO)

    def _reset(self) -> None:
        self._timer.stop()
        self.stage.reset()
        self.controls.show_settings()
        self.go_to(MATRIX)
