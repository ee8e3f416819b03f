"""Decides a photo's tags from what its files hold now and what they held at the last reading."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from tagger_app.domain.files import Stamp
from tagger_app.domain.storage import Stored
from tagger_app.tagfiles.keywords.holders import Picture
from tagger_app.tagfiles.keywords.sidecars import DEVELOPED, picture_role

_ALL_TAGS = 1  # in a memo, stands for a list that equals the photo's tags
_DROPPED, _BEHIND = "dropped", "behind"


@dataclass(frozen=True)
class Memory:
    """A photo's tags, with what `Stored.memo` notes about its files."""

    tags: tuple[str, ...] = ()
    held: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by `Place.role`
    dropped: frozenset[str] = frozenset()  # removed from the photo, but still in one of its files
    is_behind: bool = False  # a save went to a sidecar alone, though the picture could take it
    orphaned: tuple[str, ...] = ()

    @classmethod
    def of(cls, stored: Stored) -> Self:
        if not stored.memo:
            return cls(stored.tags, {DEVELOPED: stored.tags} if stored.tags else {})
        notes = json.loads(stored.memo)
        dropped, is_behind = frozenset(notes.pop(_DROPPED, ())), bool(notes.pop(_BEHIND, False))
        held = {role: stored.tags if tags == _ALL_TAGS else tags for role, tags in notes.items()}
        return cls(stored.tags, held, dropped, is_behind)

    def stored(self, version: str) -> Stored:
        tags = set(self.tags)
        notes: dict[str, object] = {
            role: _ALL_TAGS if set(held) == tags else held for role, held in self.held.items()
        }
        if self.dropped:
            notes[_DROPPED] = sorted(self.dropped)
        if self.is_behind:
            notes[_BEHIND] = 1
        is_usual = notes == ({DEVELOPED: _ALL_TAGS} if tags else {})
        memo = "" if is_usual else json.dumps(notes, ensure_ascii=False, separators=(",", ":"))
        known = tags | self.dropped
        hidden = _united(tag for held in self.held.values() for tag in held if tag not in known)
        return Stored(self.tags, hidden=hidden, orphaned=self.orphaned, version=version, memo=memo)

    def updated(self, pictures: Sequence[Picture]) -> "Memory":
        """Take over what other programs have done. With nothing remembered, a first reading."""
        added: set[str] = set()
        removed: set[str] = set()
        overruled: set[str] = set()
        known = {picture_role(role) for role in self.held}
        for picture in pictures:
            inside = picture.inside
            if inside.place.role not in known:
                added.update(picture.deciding.tags)
                continue
            for holder in picture.holders:
                before = self.held.get(holder.place.role)
                added.update(set(holder.tags).difference(before or ()))
                if before is not None and holder.is_whole:
                    removed.update(set(before).difference(holder.tags))
                elif before is None and holder is not inside and holder.has_field:
                    # This is how a program that never writes into photos removes a keyword.
                    overruled.update(inside.tags)
            if picture.deciding is inside:  # no sidecar hides anything, or no longer
                added.update(set(inside.tags) - self.dropped - set(self.tags))

        holders = [holder for picture in pictures for holder in picture.holders]
        shown = [tag for picture in pictures for tag in picture.deciding.tags]
        present = _united([*shown, *(tag for holder in holders for tag in holder.tags)])
        if overruled:
            overruled.difference_update(shown, *(s.tags for p in pictures for s in p.sidecars))
        tags = (set(self.tags) - removed - overruled) | added
        held = {
            holder.place.role: holder.tags
            for picture in pictures
            for holder in picture.holders
            if holder.tags or (holder.has_field and holder is not picture.inside)
        }
        for holder in holders:
            if holder.error and holder.place.role in self.held:
                held[holder.place.role] = tuple(self.held[holder.place.role])
        dropped = (self.dropped | removed.intersection(self.tags)) - tags
        lost = tags.difference(present)
        return Memory(
            tuple(tag for tag in present if tag in tags),
            held,
            dropped.intersection(present),
            self.is_behind,
            tuple(tag for tag in self.tags if tag in lost),
        )


def version_of(files: Iterable[tuple[str, Stamp | None]]) -> str:
    """A photo's version, from the role and stamp of each of its files."""
    return " ".join(f"{role}{s[0]:x}.{s[1]:x}.{s[2]:x}" if s else role for role, s in files)


def _united(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tags))
