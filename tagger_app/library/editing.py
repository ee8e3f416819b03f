"""The user's gestures. Each is one undo step, and none writes a tag file."""

from collections.abc import Iterable, Sequence

from tagger_app.domain.errors import UsageError
from tagger_app.domain.records import Decision, Step, Suggestion
from tagger_app.domain.tags import State, normalise
from tagger_app.domain.wording import counted, printable
from tagger_app.library.library import Library


def add(library: Library, photos: Sequence[int], tags: Iterable[str]) -> Step | None:
    return _set(library, "Add", photos, tags, State.PRESENT)


def reject(library: Library, photos: Sequence[int], tags: Iterable[str]) -> Step | None:
    """The tags are not suggested for these photos again."""
    return _set(library, "Reject", photos, tags, State.REJECTED)


def remove(library: Library, photos: Sequence[int], tags: Iterable[str]) -> Step | None:
    """Take the tags off those of the photos that have them, and reject them there."""
    names, chosen = checked(tags), set(photos)
    with library.catalog.database.writing():
        decisions = [
            Decision(photo, tag, State.REJECTED)
            for tag in names
            for photo in library.catalog.pairs.photos_with(tag)
            if photo in chosen
        ]
        return _record(library, "Remove", decisions)


def answer(library: Library, photo: int, suggestion: Suggestion, accepted: bool) -> Step | None:
    state = State.PRESENT if accepted else State.REJECTED
    decision = Decision(photo, suggestion.tag, state, suggestion.score)
    return _record(library, "Accept" if accepted else "Reject", [decision])


def checked(texts: Iterable[str]) -> list[str]:
    """The tags that the user typed. Raises UsageError for text that can't be one."""
    tags = list(dict.fromkeys(map(normalise, texts)))
    for tag in tags:
        if not tag:
            raise UsageError("A tag can't be empty")
        if printable(tag) != tag:
            raise UsageError(f"“{printable(tag)}” has a control character or is not valid text")
    return tags


def _set(
    library: Library, verb: str, photos: Sequence[int], tags: Iterable[str], state: State
) -> Step | None:
    decisions = [Decision(photo, tag, state) for tag in checked(tags) for photo in photos]
    return _record(library, verb, decisions)


def _record(library: Library, verb: str, decisions: Sequence[Decision]) -> Step | None:
    tags = {decision.tag for decision in decisions}
    photos = {decision.photo for decision in decisions}
    name = f"{verb} “{decisions[0].tag}”" if len(tags) == 1 else f"{verb} {len(tags):,} tags"
    if len(photos) > 1:
        name += f" on {counted(len(photos), 'photo')}"
    return library.catalog.journal.record(name, decisions)
