"""The user's gestures. Each is one undo step, and none writes a tag file."""

from collections.abc import Iterable, Mapping, Sequence

from tagger_app.domain.errors import TaggerError, UsageError
from tagger_app.domain.records import Decision, Step
from tagger_app.domain.tags import State, distinct, normalise
from tagger_app.domain.wording import counted, printable
from tagger_app.library.library import Library


def add(library: Library, photos: Sequence[int], tags: Iterable[str]) -> Step | None:
    decisions = [
        Decision(photo, tag, State.PRESENT, confirms=True)
        for tag in checked(tags)
        for photo in photos
    ]
    return _record_as(library, "Add", decisions)


def reject(library: Library, photos: Sequence[int], tags: Iterable[str]) -> Step | None:
    """The tags are not suggested for these photos again."""
    decisions = [Decision(photo, tag, State.REJECTED) for tag in checked(tags) for photo in photos]
    return _record_as(library, "Reject", decisions)


def remove(library: Library, photos: Sequence[int], tags: Iterable[str]) -> Step | None:
    """Take the tags off those of the photos that have them, and reject them there."""
    return _turn(library, "Remove", photos, tags, State.PRESENT, State.REJECTED)


def take_back_rejection(
    library: Library, photos: Sequence[int], tags: Iterable[str]
) -> Step | None:
    return _turn(library, "Allow", photos, tags, State.REJECTED, State.UNKNOWN)


def accept_all(library: Library, pairs: Iterable[tuple[int, str]]) -> Step | None:
    """Accept suggestions unseen. That says nothing on whether they were right, so it never
    overrules a rejection made since they were."""
    pairs = list(pairs)
    with library.catalog.database.writing():
        decided = library.catalog.pairs.of(photo for photo, _ in pairs)
        decisions = [
            Decision(photo, tag, State.PRESENT)
            for photo, tag in pairs
            if tag not in decided[photo].rejected
        ]
        return _record_as(library, "Accept", decisions)


def answer(
    library: Library, tag: str, verdicts: Mapping[int, bool], scores: Mapping[int, float] | None
) -> Step | None:
    """The user has looked whether each of these photos shows the tag.

    `scores` are those that the suggestions were shown with; None if the photos have the tag, and
    the question was whether it is wrong.
    """
    states = {True: State.PRESENT, False: State.REJECTED}
    decisions = [
        Decision(photo, tag, states[right], (scores or {}).get(photo), confirms=right)
        for photo, right in verdicts.items()
    ]
    yes, no = ("Keep", "Remove") if scores is None else ("Accept", "Reject")
    right = sum(verdicts.values())
    if 0 < right < len(verdicts):
        name = f"“{tag}”: {yes.lower()} {right:,}, {no.lower()} {len(verdicts) - right:,}"
        return record(library, name, decisions, scores is None)
    return _record_as(library, yes if right else no, decisions, scores is None)


def checked(texts: Iterable[str]) -> list[str]:
    """The tags that the user typed. Raises UsageError for text that can't be one."""
    typed = [text.strip() for text in texts]
    for text in typed:
        if not text:
            raise UsageError("A tag can't be empty")
        if printable(text) != text:
            raise UsageError(f"“{printable(text)}” has a control character or is not valid text")
    return list(distinct(typed))


def record(
    library: Library, name: str, decisions: Sequence[Decision], even_unchanged: bool = False
) -> Step | None:
    """Every edit passes here. Locked photos are left out, and the step's name says so."""
    with library.catalog.database.writing():
        locked = library.catalog.photos.locked()
        allowed = [decision for decision in decisions if decision.photo not in locked]
        if left_out := len({decision.photo for decision in decisions} & locked):
            if not allowed:
                raise TaggerError(f"Nothing was changed: {counted(left_out, 'photo')} locked")
            name += f", except {left_out:,} locked"
        return library.catalog.journal.record(name, allowed, even_unchanged)


def _turn(
    library: Library, verb: str, photos: Sequence[int], tags: Iterable[str], old: State, new: State
) -> Step | None:
    chosen = set(photos)
    with library.catalog.database.writing():
        decisions = [
            Decision(photo, tag, new)
            for tag in map(normalise, tags)
            for photo in library.catalog.pairs.photos_with(tag, old)
            if photo in chosen
        ]
        return _record_as(library, verb, decisions)


def _record_as(
    library: Library, verb: str, decisions: Sequence[Decision], even_unchanged: bool = False
) -> Step | None:
    tags = {decision.tag for decision in decisions}
    photos = {decision.photo for decision in decisions}
    name = (
        f"{verb} “{decisions[0].tag}”" if len(tags) == 1 else f"{verb} {len(tags):,} different tags"
    )
    if len(photos) > 1:
        name += f" on {counted(len(photos), 'photo')}"
    return record(library, name, decisions, even_unchanged)
