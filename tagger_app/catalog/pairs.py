"""Questions about which photo has, or has rejected, which tag."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tagger_app.catalog.database import IN_LIST, Database, id_list
from tagger_app.domain.records import PhotoTags
from tagger_app.domain.tags import State

_MANY_PHOTOS = 20_000
_PHOTOS_AT_A_STROKE = 10_000  # unpacking more would keep the window waiting
_CONFIRMED = """FROM changes INDEXED BY changes_confirming
    JOIN steps ON steps.id = step JOIN tags ON tags.id = tag WHERE confirms AND NOT undone"""


class ChangedRows(NamedTuple):
    """Whole rows of the tagging matrix, as coordinates. An offline or locked photo's is empty."""

    rows: list[int]
    photos: list[int]
    tags: list[int]
    states: list[int]


class Pairs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, photos: Iterable[int]) -> dict[int, PhotoTags]:
        found = {photo: PhotoTags([], [], set()) for photo in photos}
        for photo, name, state, saved in self._database.rows(
            f"""SELECT photo, name, state, saved FROM pairs JOIN tags ON tags.id = tag
            WHERE photo {IN_LIST} ORDER BY photo, position""",
            id_list(found),
        ):
            if state:
                (found[photo].present if state > 0 else found[photo].rejected).append(name)
            if (state > 0) != (saved > 0):
                found[photo].unsaved.add(name)
        return found

    def any_present(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM pairs WHERE state = 1 LIMIT 1"))

    def counts(self, photos: Collection[int]) -> dict[str, int]:
        """How many of the photos have each tag, the commonest first."""
        # With the plus, SQLite walks all pairs by tag. For many photos that beats sorting theirs.
        photo = "+photo" if len(photos) > _MANY_PHOTOS else "photo"
        return dict(
            self._database.rows(
                f"""SELECT name, uses FROM tags JOIN (
                    SELECT tag, count(*) AS uses FROM pairs
                    WHERE {photo} {IN_LIST} AND state = 1 GROUP BY tag
                ) ON tag = id ORDER BY uses DESC, name""",
                id_list(photos),
            )
        )

    def photos_with(self, tag: str, state: State = State.PRESENT) -> list[int]:
        """Offline photos too."""
        return self._database.numbers(
            "SELECT photo FROM pairs JOIN tags ON tags.id = tag WHERE name = ? AND state = ?",
            tag,
            state,
        )

    def confirmed(self, photos: Iterable[int]) -> set[tuple[int, str]]:
        """The pairs that the user has typed, accepted by eye, or kept when asked."""
        return set(
            self._database.rows(
                f"SELECT changes.photo, tags.name {_CONFIRMED} AND changes.photo {IN_LIST}",
                id_list(photos),
            )
        )

    def confirming(self, tag: str) -> list[int]:
        """The photos on which this tag is `confirmed`."""
        return self._database.numbers(f"SELECT changes.photo {_CONFIRMED} AND tags.name = ?", tag)

    def changed_since(self, revision: int) -> ChangedRows:
        with self._database.snapshot():
            rows = self._database.numbers("SELECT id FROM photos WHERE revision > ?", revision)
            changed = ChangedRows(rows, [], [], [])
            for start in range(0, len(rows), _PHOTOS_AT_A_STROKE):
                columns = self._database.long_columns(
                    3,
                    f"""SELECT photo, tag, state FROM photos CROSS JOIN pairs ON photo = id
                    WHERE id {IN_LIST} AND online AND NOT locked AND state""",
                    id_list(rows[start : start + _PHOTOS_AT_A_STROKE]),
                )
                for whole, part in zip(changed[1:], columns, strict=True):
                    whole += part
        return changed
