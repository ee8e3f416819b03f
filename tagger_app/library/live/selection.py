"""A list of photos, the current one among them, and those selected."""

from collections.abc import Sequence

from tagger_app.domain.records import Photo
from tagger_app.library.live.mailbox import Event


def rows_of(photos: Sequence[Photo]) -> dict[int, int]:
    return {photo.id: row for row, photo in enumerate(photos)}


class Selection:
    def __init__(self) -> None:
        self.photos: Sequence[Photo] = []
        self.row = 0
        self.selected: set[int] = set()  # ids; always has the current photo
        self.listed = Event[[]]()
        self.changed = Event[[]]()
        self._anchor = 0
        self._last_current = 0  # outlasts an empty list
        self._rows: dict[int, int] = {}

    @property
    def current(self) -> Photo | None:
        return self.photos[self.row] if self.photos else None

    def row_of(self, photo: int | None) -> int | None:
        return None if photo is None else self._rows.get(photo)

    def set_photos(self, photos: Sequence[Photo], rows: dict[int, int] | None = None) -> None:
        """Whatever was current or selected stays so, if it is still in the list.

        For a long list, pass its `rows_of` from another thread.
        """
        self.photos = photos
        self._rows = rows or rows_of(photos)
        self.row = self._anchor = self._rows.get(self._last_current, 0)
        self.selected = self._rows.keys() & self.selected
        self.listed.emit()
        self._announce()

    def move_to(self, row: int, extend: bool = False) -> None:
        self.row = max(0, min(row, len(self.photos) - 1))
        if not extend:
            self._anchor = self.row
        first, last = sorted((self._anchor, self.row))
        self.selected = {photo.id for photo in self.photos[first : last + 1]}
        self._announce()

    def toggle(self, row: int) -> None:
        photo = self.photos[row].id
        if photo not in self.selected:
            self.row = self._anchor = row
        else:
            self.selected.remove(photo)
            if self.selected and row == self.row:
                self.row = self._rows[next(iter(self.selected))]
        self._announce()

    def select_all(self) -> None:
        self.selected = set(self._rows)
        self._announce()

    def _announce(self) -> None:
        if current := self.current:
            self.selected.add(current.id)
            self._last_current = current.id
        self.changed.emit()
