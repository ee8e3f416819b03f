"""Accepts every suggestion from some score up, after saying how many and how good they are."""

from collections import defaultdict
from statistics import fmean

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from tagger_app.domain.records import Doubt
from tagger_app.domain.wording import counted
from tagger_app.gui.context import Context
from tagger_app.gui.widgets.basics import column, label, row
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.table import TextTable
from tagger_app.library import editing
from tagger_app.library.ranking import Finding

_LOWEST_PERCENT, _USUAL_PERCENT = 30, 90


class BulkDialog(Dialog):
    """What is accepted is exactly what was counted."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Accept in bulk")
        self._context = context
        self._chosen: list[Finding] = []
        self._partial = True  # not all photos had been looked at when it was counted
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(_LOWEST_PERCENT, 99)
        best = context.session.adviser.outlook.rankings[Doubt.MISSING].best(
            context.browser.scope, most=1
        )
        # Start where there is something to see, but never where most of it would be wrong.
        self.slider.setValue(
            min([_USUAL_PERCENT, *(max(int(each.score * 20) * 5, 70) for each in best)])
        )
        self.slider.setAccessibleName("Lowest score, in percent")
        self.slider.valueChanged.connect(self._count)
        self._threshold = label()
        self.summary = label("Counting…", "name", wrap=True)
        self._scope = label(role="muted")
        self.table = TextTable("By tag", ("Tag", "Photos", "Expected precision"))
        ending = self.ending("Accept", self._accept, self._scope)
        self.setLayout(
            column(
                row(self._threshold, self.slider),
                self.summary,
                self.table,
                ending,
                margin=16,
                gap=12,
            )
        )
        self.resize(620, 440)
        self.listen(context.session.adviser.outlook_changed, self._count_the_rest)
        self._count()

    def _count_the_rest(self) -> None:
        if self._partial:
            self._count()

    def _count(self) -> None:
        context, percent = self._context, self.slider.value()
        outlook, scope = context.session.adviser.outlook, context.browser.scope
        self._threshold.setText(f"Suggestions from {percent}% up")
        self._partial = bool(outlook.unseen(Doubt.MISSING))
        self._scope.setText(
            context.outlook_in_words(Doubt.MISSING)
            or f"In {context.scope_in_words}, as one undo step"
        )

        def find() -> list[Finding]:
            return outlook.rankings[Doubt.MISSING].best(scope, min_score=percent / 100)

        self.confirm.setEnabled(False)
        context.session.look_up("bulk", find, lambda found: self._show(percent, found))

    def _show(self, percent: int, found: list[Finding]) -> None:
        if self.is_closed or percent != self.slider.value():
            return
        self._chosen = found
        by_tag: defaultdict[str, list[float]] = defaultdict(list)
        for _, tag, score in found:
            by_tag[tag].append(score)
        tags = sorted(by_tag.items(), key=lambda item: -len(item[1]))
        self.table.show_rows([(tag, f"{len(own):,}", f"{fmean(own):.0%}") for tag, own in tags])
        self.confirm.setEnabled(bool(found))
        self.confirm.setText(f"Accept {len(found):,}")
        if found:
            precision = fmean(finding.score for finding in found)
            photos = counted(len({finding.photo for finding in found}), "photo")
            self.summary.setText(
                f"{counted(len(found), 'suggestion')} on {photos}. Expected precision "
                f"{precision:.0%}: about {round(len(found) * (1 - precision)):,} will be wrong."
            )
        else:
            self.summary.setText("No suggestion is that sure.")

    def _accept(self) -> None:
        pairs = [(photo, tag) for photo, tag, _ in self._chosen]
        self._context.session.edit(lambda library: editing.accept_all(library, pairs))
        self.accept()
