"""Changes a tag everywhere. The tags below it in a hierarchy go along."""

from typing import NamedTuple

from tagger_app.domain.records import Decision, Step
from tagger_app.domain.tags import LEVEL_SEPARATOR, State, normalise
from tagger_app.domain.wording import counted
from tagger_app.library.editing import checked, record
from tagger_app.library.library import Library


class Change(NamedTuple):
    old: str
    new: str | None  # None deletes it
    photos: int
    merges: bool  # the new tag is in use already


class Renaming(NamedTuple):
    changes: list[Change]
    photos: int
    locked: int  # photos that keep the old tag

    @property
    def summary(self) -> str:
        kept = f" {counted(self.locked, 'locked photo')} will not." if self.locked else ""
        return f"{counted(self.photos, 'photo')} will change.{kept}"


def preview(library: Library, old: str, new: str | None) -> Renaming:
    pairs, locked = library.catalog.pairs, library.catalog.photos.locked()
    changes, touched = [], set[int]()
    for source, target in _targets(library, old, new).items():
        if photos := set(pairs.photos_with(source)):
            merges = bool(target and pairs.photos_with(target))
            changes.append(Change(source, target, len(photos - locked), merges))
            touched |= photos
    return Renaming(changes, len(touched - locked), len(touched & locked))


def rename(library: Library, old: str, new: str | None) -> Step | None:
    """One step. Onto a tag in use it merges, and onto None it deletes. Rejections move too."""
    pairs = library.catalog.pairs
    with library.catalog.database.writing():
        targets = _targets(library, old, new)
        states = {
            (photo, source): State.UNKNOWN
            for source in targets
            for state in (State.PRESENT, State.REJECTED)
            for photo in pairs.photos_with(source, state)
        }
        for source, target in targets.items():
            if target:
                keeps = () if target in targets else set(pairs.photos_with(target))
                for photo in pairs.photos_with(source, State.REJECTED):
                    if photo not in keeps:
                        states[photo, target] = State.REJECTED
                states |= {(photo, target): State.PRESENT for photo in pairs.photos_with(source)}
        name = f"Rename “{old}” to “{new}”" if new else f"Delete “{old}”"
        decisions = [Decision(photo, tag, state) for (photo, tag), state in states.items()]
        return record(library, name, decisions)


def _targets(library: Library, old: str, new: str | None) -> dict[str, str | None]:
    old, new = normalise(old), None if new is None else checked([new])[0]
    return {
        name: new and new + name.removeprefix(old)
        for name in library.catalog.vocabulary.names().values()
        if old != new and (name == old or name.startswith(old + LEVEL_SEPARATOR))
    }
