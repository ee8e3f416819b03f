"""Which photos are in view: a folder, a search, an order. Every way of reviewing keeps to them."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import NamedTuple

from tagger_app.domain.query import QueryError
from tagger_app.domain.records import Doubt, Photo
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.selection import Selection, rows_of
from tagger_app.library.live.session import Session
from tagger_app.library.search import find

_SIMILAR_SHOWN = 100
_MOST_HURRIED = 5000


class Order(StrEnum):
    NAME = "name"
    DATE = "date"
    GAIN = "most to gain"


class View(NamedTuple):
    folder: str = ""
    query: str = ""
    order: Order = Order.NAME
    like: Photo | None = None  # show the photos most like this one, and nothing else

    @property
    def is_everything(self) -> bool:
        return not (self.folder or self.query.strip() or self.like)


class _List(NamedTuple):
    photos: list[Photo]
    rows: dict[int, int]
    scope: frozenset[int] | None

    @classmethod
    def of(cls, photos: list[Photo], view: View) -> "_List":
        rows = rows_of(photos)
        return cls(photos, rows, None if view.is_everything else frozenset(rows))


class Browser:
    """The list is made when the view or the folder changes, never because of an edit: a photo
    stays in `untagged` after it gets a tag."""

    def __init__(self, session: Session) -> None:
        self.view = View()
        self.selection = Selection()
        self.scope: frozenset[int] | None = None  # the ids in view; None for all
        self.error: QueryError | None = None
        self.folders: dict[str, int] = {}  # each one's number of photos, those below it included
        self.changed = Event[[]]()  # the list or the error
        self.narrowed = Event[[]]()  # the user has chosen other photos, and they are now listed
        self.folders_changed = Event[[]]()
        self._session = session
        self._listed = self.view
        self._provisional = False  # the list rests on suggestions that were not all made yet
        session.photos_changed.connect(self._follow_library)
        session.adviser.outlook_changed.connect(self._complete)

    def show(self, view: View) -> None:
        self.view, session = view, self._session
        if like := view.like:
            photos = session.library.catalog.photos
            session.adviser.ask(
                "similar",
                lambda suggester: [like.id, *suggester.similar(like.id, _SIMILAR_SHOWN)],
                lambda ids: self._receive(view, _List.of(photos.in_order(ids), view)),
            )
        else:
            on_suggestions = view.order is Order.GAIN or "suggested:" in view.query.lower()
            self._provisional = on_suggestions and bool(
                session.adviser.outlook.unseen(Doubt.MISSING)
            )
            listing = partial(self._list, session.photos, view)
            session.look_up("view", listing, partial(self._receive, view))

    def _follow_library(self) -> None:
        self.show(self.view)
        counting = partial(_count_folders, self._session.photos)
        self._session.look_up("folders", counting, self._receive_folders)

    def _complete(self) -> None:
        if self._provisional and not self._session.adviser.outlook.unseen(Doubt.MISSING):
            self.show(self.view)

    def _list(self, photos: list[Photo], view: View) -> _List | QueryError:
        library, missing = (
            self._session.library,
            self._session.adviser.outlook.rankings[Doubt.MISSING],
        )
        if view.folder:
            prefix = view.folder + "/"
            photos = [photo for photo in photos if photo.path.startswith(prefix)]
        if view.query.strip():
            try:
                found = set(find(library, view.query, missing.photos_with))
            except QueryError as error:
                return error
            photos = [photo for photo in photos if photo.id in found]
        if view.order is Order.DATE:
            taken, modified = library.cache.capture_times(), library.catalog.photos.modified()
            photos = sorted(
                photos, key=lambda photo: taken.get(photo.picture or 0) or modified[photo.id]
            )
        elif view.order is Order.GAIN:
            gain = missing.expected_by_photo()
            photos = sorted(photos, key=lambda photo: -gain.get(photo.id, 0))
        return _List.of(photos, view)

    def _receive(self, view: View, result: _List | QueryError) -> None:
        if view != self.view:
            return
        self.error = result if isinstance(result, QueryError) else None
        if not isinstance(result, QueryError):
            before, self._listed = self._listed, view
            self.selection.set_photos(result.photos, result.rows)
            if view.order != before.order or (view.like and view.like != before.like):
                self.selection.move_to(0)
            self.scope = result.scope
            if view._replace(order=before.order) != before:
                self._hurry_with(result.rows)
                self.narrowed.emit()
        self.changed.emit()

    def _hurry_with(self, ids: Iterable[int]) -> None:
        if self.scope:
            outlook, first = self._session.adviser.outlook, list(islice(ids, _MOST_HURRIED))
            self._session.adviser.ask("in view", lambda _: outlook.put_first(first), None)

    def _receive_folders(self, folders: dict[str, int]) -> None:
        if folders != self.folders:
            self.folders = folders
            self.folders_changed.emit()


def _count_folders(photos: list[Photo]) -> dict[str, int]:
    counts = Counter[str]()
    for folder, count in Counter(photo.path.rpartition("/")[0] for photo in photos).items():
        while folder:
            counts[folder] += count
            folder = folder.rpartition("/")[0]
    return dict(sorted(counts.items()))
