"""The panel beside the photo: what is suggested for it, and the tags that it has."""

from collections.abc import Callable
from datetime import UTC, datetime

from PySide6.QtCore import Qt

from tagger_app.domain.records import Photo
from tagger_app.gui.context import Context
from tagger_app.gui.suggestion_list import SuggestionList
from tagger_app.gui.widgets.basics import (
    STRETCH,
    Line,
    ScrollingPanel,
    column,
    frame,
    label,
    row,
)
from tagger_app.gui.widgets.chips import ChipFace, Chips
from tagger_app.gui.widgets.tag_field import TagField
from tagger_app.library.live.photo_review import PhotoReview
from tagger_app.library.live.shortlist import KEYED_ROWS

_MOST_CHIPS = 150


class Inspector(ScrollingPanel):
    """Suggestions stand above the tags, so a new chip never pushes a row from under the mouse."""

    def __init__(
        self, context: Context, review: PhotoReview, explain: Callable[[int], object]
    ) -> None:
        session, actions = context.session, context.actions
        self._session, self._selection, self._review = session, context.browser.selection, review
        self._name = Line("name", Qt.TextElideMode.ElideMiddle)
        self._facts = Line("muted")
        self.suggestions = SuggestionList(review.answer, explain)
        self.hint = label(role="muted", wrap=True)
        self.resort = actions.button("resort", "Sort anew", "link")
        self._tags_heading = label(role="heading")
        self.chips = Chips("Remove", review.remove)
        self.field = TagField(actions.with_key("Add a tag", "type_tag"), lambda: session.vocabulary)
        self.field.entered.connect(lambda tag: review.add([tag]))
        self._rejected_heading = label("REJECTED", "heading")
        self.rejected = Chips("Take back the rejection of", review.take_back_rejection)

        why, similar = (
            actions.button("why", "Why?", "link"),
            actions.button("similar", "Similar", "link"),
        )
        heading = frame(row(label("SUGGESTIONS", "heading"), STRETCH, self.resort, why, gap=12))
        heading.setFixedHeight(24)
        # Room for all the keyed rows, so that the tags stay in one place from photo to photo.
        offers = frame(column(self.suggestions, self.hint, STRETCH, gap=6))
        offers.setMinimumHeight(KEYED_ROWS * 31 + 22)
        top = column(row(self._name, STRETCH, similar), self._facts, 4, heading, offers, gap=0)
        clipboard = actions.button("copy", "Copy", "link"), actions.button("paste", "Paste", "link")
        tags = column(
            row(self._tags_heading, STRETCH, *clipboard, gap=12), self.field, self.chips, gap=6
        )
        super().__init__(
            column(top, tags, self._rejected_heading, self.rejected, STRETCH, margin=12, gap=6)
        )
        review.changed.connect(self._update)

    def _update(self) -> None:
        photo, selected = self._selection.current, len(self._selection.selected)
        self._name.show_text(photo.path if photo else "")
        self._facts.show_text(self._describe(photo) if photo else "")
        self.suggestions.show_shortlist(self._review.shortlist)
        self.resort.setVisible(self._review.shortlist.outdated)
        self.hint.setText(self._hint())
        scope = f" OF {selected:,} PHOTOS" if selected > 1 else ""
        self._tags_heading.setText(f"TAGS{scope}")
        self.chips.show_faces(
            [
                ChipFace(
                    name,
                    f"{photos:,}/{selected:,}" if photos < selected else "",
                    unsaved,
                    photos < selected,
                )
                for name, photos, unsaved in self._review.tags[:_MOST_CHIPS]
            ]
        )
        rejected = self._review.own.rejected if selected == 1 else []
        self._rejected_heading.setVisible(bool(rejected))
        self.rejected.show_faces([ChipFace(name, faint=True) for name in rejected[-_MOST_CHIPS:]])
        self.field.setEnabled(selected > 1 or not self._review.locked)

    def _describe(self, photo: Photo) -> str:
        width, height, taken, _ = self._session.library.cache.facts(photo.picture)
        facts = [f"{self._selection.row + 1:,} of {len(self._selection.photos):,}"]
        if width:
            facts.append(f"{width} × {height}")
        if taken is not None and taken > 0:
            facts.append(f"{datetime.fromtimestamp(taken, UTC):%Y-%m-%d %H:%M}")
        return "  ·  ".join(facts)

    def _hint(self) -> str:
        shortlist = self._review.shortlist
        if self._review.locked:
            return "This photo is locked: it can't be edited, and Tagger learns nothing from it."
        if shortlist.offers:
            several = len(self._selection.selected) > 1
            return "For the photo shown only" if several else "1–9 accepts, with Shift rejects"
        if not shortlist.loaded:
            return "Thinking…"
        if not self._session.vocabulary:
            return "Suggestions come from your own tags. Add the first one below."
        if self._session.folder.indexing.progress:
            return "None yet. More will come as the photos are analysed."
        return "Nothing to suggest here. Every tag that you add teaches Tagger more."
