"""What the tag files last said, and how the user's decisions differ from it."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from tagger_app.catalog.database import IN_LIST, Database, id_list
from tagger_app.catalog.photos import Photos
from tagger_app.catalog.vocabulary import Vocabulary
from tagger_app.domain.storage import Stored

# A pair whose save was cut short counts as not in the files, even if the first of them has it.
_UNSAVED = """FROM (
        SELECT photo, tag, state, saved, position FROM pairs INDEXED BY pairs_differing
        WHERE state != saved AND (?1 OR state = 1 OR saved = 1)
        UNION ALL
        SELECT photo, tag, state, state != 1, position FROM unfinished CROSS JOIN pairs
        USING (photo, tag) WHERE state = saved OR NOT (?1 OR state = 1 OR saved = 1)
    ) CROSS JOIN photos ON photos.id = photo CROSS JOIN tags ON tags.id = tag WHERE online"""


class Difference(NamedTuple):
    photo: int
    tag: str
    state: int
    saved: int


class _Pair(NamedTuple):
    state: int = 0
    saved: int = 0
    position: int = 0


class Readings:
    def __init__(self, database: Database, photos: Photos, vocabulary: Vocabulary) -> None:
        self._database = database
        self._photos = photos
        self._vocabulary = vocabulary

    def versions(self) -> dict[int, str]:
        return dict(self._database.rows("SELECT photo, version FROM readings"))

    def any_tags(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM pairs WHERE saved LIMIT 1"))

    def hidden(self, photos: Iterable[int]) -> dict[int, list[str]]:
        """Keywords that a sidecar hides, for those of the photos that have any."""
        rows = self._database.rows(
            f"SELECT photo, hidden FROM readings WHERE photo {IN_LIST} AND hidden IS NOT NULL",
            id_list(photos),
        )
        return {photo: json.loads(hidden) for photo, hidden in rows}

    def hiding(self, tag: str) -> list[int]:
        """The photos with this keyword hidden by a sidecar."""
        sql = "SELECT photo FROM readings, json_each(hidden) WHERE hidden IS NOT NULL AND value = ?"
        return self._database.column(sql, tag)

    def last(self, photos: Iterable[int]) -> dict[int, Stored]:
        """The last reading of those of the photos that have one."""
        ids = id_list(photos)
        tags: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
        with self._database.snapshot():
            readings = self._database.rows(f"SELECT * FROM readings WHERE photo {IN_LIST}", ids)
            for photo, saved, name in self._database.rows(
                f"""SELECT photo, saved, name FROM pairs JOIN tags ON tags.id = tag
                WHERE photo {IN_LIST} AND saved ORDER BY photo, position""",
                ids,
            ):
                tags[photo, saved].append(name)
        return {
            photo: Stored(
                tags=tuple(tags.get((photo, 1), ())),
                rejected=tuple(tags.get((photo, -1), ())),
                hidden=tuple(json.loads(hidden)) if hidden else (),
                columns=json.loads(columns) if columns else {},
                version=version,
                memo=memo,
            )
            for photo, version, memo, hidden, columns in readings
        }

    def unsaved_count(self, with_rejections: bool) -> int:
        return int(self._database.value(f"SELECT count(*) {_UNSAVED}", with_rejections))

    def offline_unsaved_count(self) -> int:
        offline = "photo IN (SELECT id FROM photos WHERE NOT online)"
        sql = f"SELECT count(*) FROM pairs WHERE {offline} AND (state = 1) != (saved = 1)"
        return int(self._database.value(sql))

    def unsaved(self, with_rejections: bool) -> list[Difference]:
        sql = f"SELECT photo, name, state, saved {_UNSAVED} ORDER BY path, position"
        return [Difference(*row) for row in self._database.rows(sql, with_rejections)]

    def begin_save(self) -> set[int]:
        """Note all that is unsaved as unfinished. Returns the photos that were so already."""
        with self._database.writing() as connection:
            before = set(self._database.column("SELECT photo FROM unfinished"))
            connection.execute(
                f"INSERT OR IGNORE INTO unfinished SELECT photo, tag {_UNSAVED}", (False,)
            )
        return before

    def end_save(self, photos: Iterable[int]) -> None:
        """Each of these photos' files have all been written, or none."""
        with self._database.writing() as connection:
            connection.execute(f"DELETE FROM unfinished WHERE photo {IN_LIST}", (id_list(photos),))

    def forget(self) -> None:
        """The tags are kept elsewhere from now on, so every photo is to be read afresh."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM readings")
            connection.execute("DELETE FROM unfinished")

    def confirm(self, versions: Mapping[int, str]) -> None:
        """These photos' files have changed, but not what they say."""
        with self._database.writing() as connection:
            connection.executemany(
                "UPDATE readings SET version = ?2 WHERE photo = ?1", versions.items()
            )

    def take_over(
        self, readings: Mapping[int, Stored], ours: Mapping[int, Collection[str]] | None = None
    ) -> None:
        """Enter what the files say now. What changed in them changes the photo's tags too.

        `ours` has the tags that we have just written: they are no news, and the user may already
        have decided otherwise.
        """
        with self._database.writing() as connection:
            ids = id_list(readings)
            read_before = set(
                self._database.column(f"SELECT photo FROM readings WHERE photo {IN_LIST}", ids)
            )
            pairs: defaultdict[int, dict[str, _Pair]] = defaultdict(dict)
            for photo, name, *pair in self._database.rows(
                f"""SELECT photo, name, state, saved, position FROM pairs
                JOIN tags ON tags.id = tag WHERE photo {IN_LIST}""",
                ids,
            ):
                pairs[photo][name] = _Pair(*pair)
            decided = self._decided(readings.keys() - read_before)
            changed = [
                (photo, name, pair)
                for photo, stored in readings.items()
                for name, pair in _merge(
                    pairs[photo], stored, {*(ours or {}).get(photo, ()), *decided[photo]}
                )
            ]
            tag_ids = self._vocabulary.enter(name for _, name, _ in changed)
            connection.executemany(
                "REPLACE INTO pairs VALUES (?, ?, ?, ?, ?)",
                [(photo, tag_ids[name], *pair) for photo, name, pair in changed],
            )
            connection.executemany(
                "REPLACE INTO readings VALUES (?, ?, ?, ?, ?)",
                [
                    (photo, now.version, now.memo, _json(now.hidden), _json(dict(now.columns)))
                    for photo, now in readings.items()
                ],
            )
            if changed:
                self._photos.touch({photo for photo, _, _ in changed})

    def _decided(self, photos: Collection[int]) -> defaultdict[int, list[str]]:
        """The tags that stand as the user decided. They outlast a change of place."""
        decided: defaultdict[int, list[str]] = defaultdict(list)
        if not photos:
            return decided
        for photo, name in self._database.rows(
            f"""SELECT changes.photo, tags.name FROM steps CROSS JOIN changes ON step = steps.id
            CROSS JOIN pairs ON (pairs.photo, pairs.tag) = (changes.photo, changes.tag)
            CROSS JOIN tags ON tags.id = changes.tag
            WHERE NOT undone AND +changes.photo {IN_LIST} AND state = after""",
            id_list(photos),
        ):
            decided[photo].append(name)
        return decided


def _merge(
    pairs: Mapping[str, _Pair], stored: Stored, kept: Collection[str]
) -> Iterator[tuple[str, _Pair]]:
    """The pairs of one photo that a new reading changes. The `kept` tags keep their state."""
    if not (pairs or stored.rejected):  # a first reading, by the hundred thousand
        yield from ((name, _Pair(1, 1, position)) for position, name in enumerate(stored.tags))
        return
    in_files = {name: (-1, position) for position, name in enumerate(stored.rejected)}
    in_files |= {name: (1, position) for position, name in enumerate(stored.tags)}
    for name in in_files | dict.fromkeys(pairs):
        old = pairs.get(name, _Pair())
        saved, position = in_files.get(name, (0, old.position))
        state = old.state
        outside_change = saved != old.saved and name not in kept and name not in stored.orphaned
        if outside_change and (saved or state == old.saved):  # silence overrules no decision
            state = saved
        if (state, saved, position) != old:
            yield name, _Pair(state, saved, position)


def _json(value: object) -> str | None:
    return json.dumps(value) if value else None
