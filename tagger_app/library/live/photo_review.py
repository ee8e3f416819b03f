"""Reviewing photo by photo: the selection's tags, and what is suggested for the photo in view."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tagger_app.domain.records import PhotoTags, Suggestion
from tagger_app.library import editing
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.selection import Selection
from tagger_app.library.live.session import Session
from tagger_app.library.live.shortlist import Shortlist
from tagger_app.library.methods import WORTH_SHOWING

# Well beyond the rows shown, so that one which has dropped in rank still gets its score.
_ASKED = 50


class SelectedTag(NamedTuple):
    name: str
    photos: int  # how many of those selected have it
    unsaved: bool = False


class PhotoReview:
    def __init__(self, session: Session, selection: Selection) -> None:
        self.own = PhotoTags([], [], set())  # of the current photo
        self.tags: list[SelectedTag] = []
        self.shortlist = Shortlist()
        self.locked = False
        self.changed = Event[[]]()
        self.suggested = Event[[]]()  # the shortlist is up to date with the last answer
        self._session = session
        self._selection = selection
        self._photo: int | None = None
        self._question = 0
        selection.changed.connect(self._reload)
        session.tags_changed.connect(self._reload)
        session.adviser.learnt.connect(self._ask)

    def answer(self, row: int, accepted: bool) -> None:
        """For the photo in view alone, since the suggestion was made for it."""
        photo, offers = self._photo, self.shortlist.offers
        if photo is not None and row < len(offers):
            tag, verdict, score = offers[row].tag, {photo: accepted}, {photo: offers[row].score}
            self._session.edit(lambda library: editing.answer(library, tag, verdict, score))

    def add(self, tags: Sequence[str]) -> None:
        photos = list(self._selection.selected)
        self._session.edit(lambda library: editing.add(library, photos, tags))

    def remove(self, tag: str) -> None:
        photos = list(self._selection.selected)
        self._session.edit(lambda library: editing.remove(library, photos, [tag]))

    def take_back_rejection(self, tag: str) -> None:
        if photo := self._photo:
            self._session.edit(lambda library: editing.take_back_rejection(library, [photo], [tag]))

    def resort(self) -> None:
        self.shortlist.resort()
        self.changed.emit()

    def _reload(self) -> None:
        current = self._selection.current
        photo = current.id if current else None
        if photo != self._photo:
            self._photo, self.shortlist = photo, Shortlist()
        catalog = self._session.library.catalog
        pairs = catalog.pairs
        self.locked = bool(photo and catalog.photos.is_locked(photo))
        if self.locked:
            self.shortlist = Shortlist()
        self._ask()
        self.own = pairs.of([photo])[photo] if photo else PhotoTags([], [], set())
        self.shortlist.mark(self.own)
        if len(self._selection.selected) > 1:
            self._count_selected()
        else:
            self.tags = [SelectedTag(tag, 1, tag in self.own.unsaved) for tag in self.own.present]
        self.changed.emit()

    def _count_selected(self) -> None:
        session, photos = self._session, list(self._selection.selected)
        catalog = session.library.catalog
        everything = len(photos) == len(session.photos)
        count = catalog.vocabulary.counts if everything else partial(catalog.pairs.counts, photos)
        session.look_up("selection", count, self._show_counts)

    def _show_counts(self, counts: dict[str, int]) -> None:
        if len(self._selection.selected) > 1:
            self.tags = [SelectedTag(*item) for item in counts.items()]
            self.changed.emit()

    def _ask(self) -> None:
        self._question += 1
        question = self._question
        if (photo := self._photo) and not self.locked:
            self._session.adviser.ask(
                "photo",
                lambda suggester: suggester.suggest([photo], _ASKED, 0)[0],
                lambda suggestions: self._receive(question, suggestions),
            )

    def _receive(self, question: int, suggestions: list[Suggestion]) -> None:
        if question == self._question:  # else the photo or its tags have changed since
            self.shortlist.refresh(suggestions, WORTH_SHOWING)
            self.changed.emit()
            self.suggested.emit()
