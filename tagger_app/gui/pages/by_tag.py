"""Reviewing by tag: a best-first grid where one key accepts the ticked and rejects the rest."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from tagger_app.domain.records import Doubt, Photo, Step
from tagger_app.domain.tags import normalise
from tagger_app.gui.actions import Handlers
from tagger_app.gui.cell import Caption
from tagger_app.gui.context import Context
from tagger_app.gui.evidence import Evidence
from tagger_app.gui.grid import PhotoGrid
from tagger_app.gui.pages.page import Page
from tagger_app.gui.panes import panes
from tagger_app.gui.preview import Preview
from tagger_app.gui.widgets.basics import STRETCH, Line, column, frame, row
from tagger_app.gui.widgets.tag_field import TagField
from tagger_app.library.live.tag_review import TagReview


class TagPage(Page):
    doubt_changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        actions = context.actions
        self.review = review = TagReview(context.session, context.browser)
        self._round: list[str] = []  # the order of next and previous, fixed while the user walks it
        self._shown_doubt = review.doubt
        self.grid = PhotoGrid(
            "Candidates", review.selection, context.thumbnails, self._captions, 100
        )
        self.preview = Preview(context.session, context.thumbnails)
        self.evidence = Evidence(context)
        self.title = Line("subject")
        self.field = TagField(
            actions.with_key("Any tag, also a new one", "type_tag"),
            lambda: context.session.vocabulary,
        )
        self.field.setFixedWidth(200)
        self.doubts = self._doubt_switch(lambda doubt: review.open(review.tag, doubt))
        self.hint = Line("muted")
        self.commit = actions.button("commit", "", "primary")

        walk = row(
            actions.icon_button("previous_tag", "previous"),
            actions.icon_button("next_tag", "next"),
            gap=0,
        )
        top = frame(row(walk, self.title, STRETCH, self.field, self.doubts, margin=(10, 6)), "bar")
        ticks = (
            actions.button("select_all", "Tick all", "link"),
            actions.button("select_none", "None", "link"),
        )
        self.size_link = actions.button("preview", "Large preview", "link")
        ending = self.size_link, 4, self.commit
        bottom = frame(
            row(*ticks, 4, self.hint, STRETCH, *ending, margin=(12, 6), gap=10), "footer"
        )
        self._main, self._corner_row = column(top, self.grid, bottom, gap=0), row(self.preview)
        self._main.setStretchFactor(self.grid, 1)
        self._corner = frame(self._corner_row)
        side = panes("candidate", (self._corner, 240), (self.evidence, 420), stacked=True)
        self.setLayout(row(panes("by tag", (frame(self._main), 790), (side, 280))))
        self.setFocusProxy(self.grid)

        actions.attach_local(self.grid)
        self.field.entered.connect(self.pick_tag)
        self.field.finished.connect(self.grid.setFocus)
        self.grid.clicked.connect(review.toggle)
        self.grid.opened.connect(lambda: self._place_preview(large=True))
        self.grid.verticalScrollBar().actionTriggered.connect(review.hold)
        self.grid.shown.connect(review.notice)
        review.changed.connect(self._update)
        review.selection.changed.connect(self._show_current)
        context.session.adviser.learnt.connect(self._look_again)

    def handlers(self) -> Handlers:
        review = self.review
        return {
            **self.preview.handlers(),
            **self.grid.handlers(),
            "zoom": self._zoom,
            "preview": lambda: self._place_preview(large=not self._corner.isHidden()),
            "tick": review.toggle,
            "commit": review.commit,
            "select_all": lambda: review.tick(review.scores, True),
            "select_none": lambda: review.tick(review.scores, False),
            "type_tag": self.field.setFocus,
            "next_tag": lambda: self._walk(1),
            "previous_tag": lambda: self._walk(-1),
            "doubt": lambda: review.open(review.tag, review.doubt.other),
            "similar": lambda: self._find_similar(review.selection.current),
        }

    def follow(self, step: Step | None) -> None:
        self.review.follow_history()

    def refresh(self) -> None:
        if self.review.tag:
            self.review.reload()
        else:
            self._walk(1)

    def pick_tag(self, tag: str) -> None:
        self.review.open(normalise(tag), self.review.doubt)

    def _zoom(self) -> None:
        self._place_preview(large=True)
        self.preview.toggle_zoom()

    def _place_preview(self, large: bool) -> None:
        """Above the candidates, for a hard case, or in its corner."""
        if large == self._corner.isHidden():
            return
        if large:
            self._main.insertWidget(1, self.preview, 3)
        else:
            self._corner_row.addWidget(self.preview)
        self._corner.setHidden(large)
        self.size_link.setText("Small preview" if large else "Large preview")
        self.preview.show()
        self._main.activate()  # zooming to actual size needs the new size now

    def _walk(self, step: int) -> None:
        """Through the tags, from the one in the worst shape."""
        review = self.review
        self._round = self._round or self._context.health.worst_first(review.doubt)
        place = self._round.index(review.tag) + step if review.tag in self._round else 0
        review.open(self._round[place % len(self._round)] if self._round else "", review.doubt)

    def _look_again(self) -> None:
        if self.isVisible() and not (self.review.scores or self.review.loading):
            self.refresh()

    def _update(self) -> None:
        review, missing = self.review, self.review.doubt is Doubt.MISSING
        if review.doubt != self._shown_doubt:
            self._shown_doubt, self._round = review.doubt, []
            self.doubt_changed.emit()
        self.title.show_text(review.tag or "Choose a tag")
        self.doubts.show_value(review.doubt)
        ticked = sum(review.verdicts.values())
        yes, no = ("Accept", "reject") if missing else ("Keep", "remove")
        self.commit.setText(f"{yes} {ticked}, {no} {len(review.verdicts) - ticked}")
        self.commit.setEnabled(bool(review.verdicts))
        keys = self._context.actions.key
        self.hint.show_text(
            f"Tick the photos that show it ({keys('tick')}), then {keys('commit')}."
            if review.scores
            else ""
        )
        if review.loading:
            self.grid.placeholder = "Looking…"
        elif not review.tag:
            self.grid.placeholder = "Pick a tag at the left, or type one above."
        elif missing and review.tag not in self._context.session.vocabulary:
            self.grid.placeholder = "Give this tag to two or three photos, and Tagger finds more."
        else:
            self.grid.placeholder = f"Nothing left to ask in {self._context.scope_in_words}."
        self.grid.viewport().update()

    def _show_current(self) -> None:
        photo = self.review.selection.current
        self.preview.show_photo(photo)
        # Explaining a photo that may yet give way would only hold up the scores.
        self.evidence.show_photo(
            None if self.review.loading else photo, self.review.tag, self.review.doubt
        )

    def _captions(self, photos: Sequence[Photo]) -> list[Caption]:
        review = self.review
        if review.loading:
            return [Caption("…", faint=True)] * len(photos)
        pattern = "{:.0%}" if review.doubt is Doubt.MISSING else "{:.0%} wrong"
        return [
            Caption(pattern.format(review.scores[photo.id]), True, ticked=photo.id in review.ticked)
            for photo in photos
        ]
