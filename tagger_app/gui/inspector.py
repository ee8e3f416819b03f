"""The panel beside the photo: what is suggested for it, and the tags that it has."""

from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from tagger_app.domain.records import Photo
from tagger_app.domain.wording import counted
from tagger_app.gui.actions import Actions
from tagger_app.gui.suggestion_list import SuggestionList
from tagger_app.gui.widgets.basics import STRETCH, Line, button, column, frame, label, row
from tagger_app.gui.widgets.chips import ChipFace, Chips
from tagger_app.gui.widgets.tag_field import TagField
from tagger_app.library.live.photo_review import PhotoReview
from tagger_app.library.live.selection import Selection
from tagger_app.library.live.session import Session
from tagger_app.library.live.shortlist import KEYED_ROWS

_MOST_CHIPS = 150


class Inspector(QScrollArea):
    """Suggestions stand above the tags, so a new chip never pushes a row from under the mouse."""

    def __init__(
        self, session: Session, selection: Selection, review: PhotoReview, actions: Actions
    ) -> None:
        super().__init__()
        self._session, self._selection, self._review = session, selection, review
        self._name = Line("name", Qt.TextElideMode.ElideMiddle)
        self._facts = Line("muted")
        self.suggestions = SuggestionList(review.answer)
        self.hint = label(role="muted", wrap=True)
        self.resort = button(actions.with_key("Sort anew", "resort"), review.resort, "link")
        self._tags_heading = label(role="heading")
        self.chips = Chips("Remove", review.remove)
        self.field = TagField(actions.with_key("Add a tag", "type_tag"), lambda: session.vocabulary)
        self.field.entered.connect(lambda tag: review.add([tag]))

        heading = frame(row(label("SUGGESTIONS", "heading"), STRETCH, self.resort))
        heading.setFixedHeight(24)
        # Room for all the keyed rows, so that the tags stay in one place from photo to photo.
        offers = frame(column(self.suggestions, self.hint, STRETCH, gap=6))
        offers.setMinimumHeight(KEYED_ROWS * 31 + 22)
        top = column(self._name, self._facts, 4, heading, offers, gap=2)
        tags = column(self._tags_heading, self.field, self.chips)
        self.setWidget(frame(column(top, tags, STRETCH, margin=12), "panel"))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(270)
        review.changed.connect(self._update)

    def _update(self) -> None:
        photo, selected = self._selection.current, len(self._selection.selected)
        self._name.show_text(photo.path if photo else "")
        self._facts.show_text(self._describe(photo) if photo else "")
        self.suggestions.show_shortlist(self._review.shortlist)
        self.resort.setVisible(self._review.shortlist.outdated)
        self.hint.setText(self._hint())
        scope = f" OF {counted(selected, 'selected photo').upper()}" if selected > 1 else ""
        self._tags_heading.setText(f"TAGS{scope}")
        self.chips.show_faces(
            [
                ChipFace(name, f"{photos:,}/{selected:,}" if photos < selected else "", unsaved)
                for name, photos, unsaved in self._review.tags[:_MOST_CHIPS]
            ]
        )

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
        if shortlist.offers:
            return "1–9 accepts, with Shift rejects"
        if not shortlist.loaded:
            return "Thinking…"
        if not self._session.vocabulary:
            return "Suggestions come from your own tags. Add the first one below."
        if self._session.folder.indexing.progress:
            return "None yet. More will come as the photos are analysed."
        return "Nothing to suggest here. Every tag that you add teaches Tagger more."
