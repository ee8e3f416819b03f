"""Reviewing by photo: the preview above the grid, the inspector beside them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent

from tagger_app.domain.records import Photo, Step
from tagger_app.domain.wording import counted
from tagger_app.gui.actions import Handlers
from tagger_app.gui.cell import Caption
from tagger_app.gui.context import Context
from tagger_app.gui.digit_keys import digit_of
from tagger_app.gui.grid import PhotoGrid
from tagger_app.gui.inspector import Inspector
from tagger_app.gui.pages.page import Page
from tagger_app.gui.panes import panes
from tagger_app.gui.preview import Preview
from tagger_app.gui.why import WhyPanel
from tagger_app.gui.widgets.basics import IconButton, ScrollingPanel, frame, row
from tagger_app.library.live.photo_review import PhotoReview

_MOST_PASTED = 200  # more lines than this are some other text, not tags


class PhotoPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selection = selection = context.browser.selection
        self._explained = 0  # the row that the why panel is about
        self.review = PhotoReview(context.session, selection)
        self.grid = PhotoGrid("Photos", selection, context.thumbnails, self._captions, 150)
        self.preview = Preview(context.session, context.thumbnails)
        self.inspector = Inspector(context, self.review, self._explain)
        self.why = WhyPanel(context, IconButton("reject", "Close", lambda: self._explain(None)))
        self._why_pane = ScrollingPanel(row(self.why))
        self._why_pane.setFixedWidth(260)
        self._top = frame(row(self.preview, self._why_pane, gap=0))
        self._why_pane.hide()
        photos = panes("preview", (self._top, 390), (self.grid, 270), stacked=True)
        self.setLayout(row(panes("inspector", (photos, 770), (self.inspector, 300))))
        self.setFocusProxy(self.grid)

        self.inspector.field.finished.connect(self.grid.setFocus)
        self.grid.opened.connect(self._top.show)
        selection.changed.connect(lambda: self.preview.show_photo(selection.current))
        context.session.tags_changed.connect(self.grid.viewport().update)
        self.review.suggested.connect(
            lambda: self._explain(None if self._why_pane.isHidden() else self._explained)
        )

    def handlers(self) -> Handlers:
        selection = self._selection
        return {
            **self.preview.handlers(),
            **self.grid.handlers(),
            "select_all": selection.select_all,
            "select_none": lambda: selection.move_to(selection.row),
            "type_tag": self.inspector.field.setFocus,
            "copy": self._copy,
            "paste": self._paste,
            "resort": self.review.resort,
            "why": lambda: self._explain(0 if self._why_pane.isHidden() else self._explained + 1),
            "similar": lambda: self._find_similar(selection.current),
            "preview": lambda: self._top.setVisible(self._top.isHidden()),
        }

    def follow(self, step: Step | None) -> None:
        """Go to the photo concerned, so that the user sees what changed."""
        place = self._selection.row_of(step.photo if step else None)
        if place is not None and place != self._selection.row:
            self._selection.move_to(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._explain(None)
            self.grid.setFocus()
        elif (digit := digit_of(event)) is None:
            event.ignore()
        elif not event.isAutoRepeat():
            rejected = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.review.answer(digit - 1, accepted=not rejected)

    def _explain(self, place: int | None) -> None:
        offers = self.review.shortlist.offers
        self._explained = place if place is not None and place < len(offers) else 0
        shown = place is not None and bool(offers)
        self._why_pane.setVisible(shown)
        self.inspector.suggestions.point_at(self._explained if shown else None)
        if shown:
            self._top.show()
            self.why.explain(self._selection.current, offers[self._explained].tag)

    def _copy(self) -> None:
        if tags := [tag.name for tag in self.review.tags]:
            QGuiApplication.clipboard().setText("\n".join(tags))
            self._context.announce.emit(f"Copied {counted(len(tags), 'tag')}")

    def _paste(self) -> None:
        lines = [line for line in QGuiApplication.clipboard().text().splitlines() if line.strip()]
        if 0 < len(lines) <= _MOST_PASTED:
            self.review.add(lines)
        else:
            self._context.announce.emit("The clipboard holds no tags")

    def _captions(self, photos: Sequence[Photo]) -> list[Caption]:
        catalog = self._context.session.library.catalog
        return [
            Caption(
                ", ".join(tags.present) or "no tags",
                not tags.present,
                bool(tags.unsaved),
                locked=catalog.photos.is_locked(photo),
            )
            for photo, tags in catalog.pairs.of(photo.id for photo in photos).items()
        ]
