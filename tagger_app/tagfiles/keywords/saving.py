"""Decides which of a photo's files an edit goes to, and what each of them must then hold."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tagger_app.domain.storage import Destination, Edit
from tagger_app.domain.tags import distinct
from tagger_app.tagfiles.keywords.habit import Habit
from tagger_app.tagfiles.keywords.holders import Holder, Picture, blamed_on, read_pictures
from tagger_app.tagfiles.keywords.memory import Memory
from tagger_app.tagfiles.keywords.problems import Malformed
from tagger_app.tagfiles.keywords.revising import refusal
from tagger_app.tagfiles.keywords.rewriting import (
    Rewrite,
    new_sidecar,
    rewrite_picture,
    rewrite_sidecar,
)
from tagger_app.tagfiles.keywords.sidecars import SidecarIndex, is_raw
from tagger_app.tagfiles.safe_write import check_writable


class Save:
    """One edit, applied to what the photo's files say now. Making one writes nothing.

    Raises `FileError` if a file that it needs cannot be read or written.
    """

    def __init__(
        self,
        root: Path,
        index: SidecarIndex,
        edit: Edit,
        destination: Destination,
        habit: Habit,
        rehearse: bool,
    ) -> None:
        self._root, self._index = root, index
        self._destination, self._habit, self._rehearse = destination, habit, rehearse
        self.pictures = read_pictures(root, index.places(edit.photo))
        now = Memory.of(edit.last).updated(self.pictures)

        added, removed = distinct(edit.added), set(distinct(edit.removed))
        self.refusals = [reason for tag in added if (reason := refusal(tag))]
        self._removed = removed.difference(added)
        # Tags whose file has vanished since the last reading are saved along with the new ones.
        arriving = (tag for tag in (*now.orphaned, *added) if tag not in self._removed)
        self._added = {tag: None for tag in arriving if not refusal(tag)}
        self.tags = distinct(tag for tag in (*now.tags, *self._added) if tag not in self._removed)
        self.dropped = (now.dropped | self._removed).difference(self.tags)
        self.is_behind = now.is_behind

        self.rewrites: list[Rewrite] = []  # in the order in which to write them
        self.deciding: list[str] = []  # the sidecars that must be their picture's newest
        self.notes: list[str] = []
        is_catching_up = now.is_behind and destination is Destination.EMBEDDED
        if is_catching_up or self._removed or set(self._added) - removed.intersection(now.tags):
            for picture in self.pictures:
                self._plan(picture)
        for rewrite in self.rewrites:
            with blamed_on(rewrite.path):
                check_writable(root / rewrite.path)

    def _plan(self, picture: Picture) -> None:
        inside = picture.inside
        own = [sidecar for sidecar in picture.sidecars if not sidecar.place.rivals]
        # A new sidecar would hide keywords that nobody has seen, so the user must ask for it.
        if inside.error and picture.deciding is inside and self._destination != Destination.SIDECAR:
            raise inside.error
        held = {tag for holder in picture.holders for tag in holder.tags}
        tags = [tag for tag in self.tags if tag in held or tag in self._added]
        differs = set(picture.deciding.tags) != set(tags)

        if self._destination is not Destination.SOURCE:
            goes_inside, needs_sidecar = self._destination is Destination.EMBEDDED, False
        elif inside.tags or picture.deciding is not inside:
            goes_inside, needs_sidecar = bool(inside.tags), False
        else:
            goes_inside, needs_sidecar = self._habit
        embedded = self._embed(inside, tags) if goes_inside else None
        if goes_inside and not is_raw(inside.place.path):
            self.is_behind = False
        elif differs and _can_embed(inside):
            self.is_behind = True

        # Sidecars go first: should the save be cut short, they are what a new reading believes.
        if own:
            self._update_sidecars(own, tags, differs)
        elif differs and (needs_sidecar or embedded is None or picture.deciding is not inside):
            name = self._index.name_for_new(inside.place.path)
            with blamed_on(name):
                self.rewrites.append(new_sidecar(name, inside, tags))
        self.rewrites += embedded or ()

        untouched = [sidecar for sidecar in picture.sidecars if sidecar.place.rivals]
        for holder in untouched if embedded is not None else [inside, *untouched]:
            if left := [tag for tag in holder.tags if tag in self._removed]:
                self.notes.append(f"{holder.place.path}: still holds the removed {_listed(left)}")

    def _embed(self, inside: Holder, tags: Sequence[str]) -> list[Rewrite] | None:
        """What to write so that the picture holds the tags. None if it cannot."""
        path, tags = inside.place.path, self._with_hidden(inside, tags)
        if set(tags) == set(inside.tags):
            return []
        if is_raw(path):
            return None
        obstacle = inside.obstacle or "only JPEG, PNG and TIFF take keywords inside"
        if inside.writer and _can_embed(inside):
            with blamed_on(path):
                try:
                    rehearse = self._rehearse
                    return [rewrite_picture(self._root, inside, inside.writer, tags, rehearse)]
                except Malformed as error:
                    obstacle = str(error)
        if inside.writer or self._destination is Destination.EMBEDDED:
            self.notes.append(f"{path}: its keywords go to a sidecar, because {obstacle}")
        return None

    def _update_sidecars(self, sidecars: list[Holder], tags: Sequence[str], differs: bool) -> None:
        """Of two, the one nearest to the tags gets exactly those. The other keeps its extras."""
        *others, nearest = sorted(sidecars, key=lambda s: -len(self._with_hidden(s, tags)))
        targets = [(other, self._with_hidden(other, tags)) for other in others]
        if any(set(wanted) != set(tags) for _, wanted in targets):
            self.deciding.append(nearest.place.path)
        for sidecar, wanted in [*targets, (nearest, tags)]:
            if set(sidecar.tags) != set(wanted) if sidecar.has_field else differs or others:
                with blamed_on(sidecar.place.path):
                    self.rewrites.append(rewrite_sidecar(sidecar, wanted))

    def _with_hidden(self, holder: Holder, tags: Sequence[str]) -> Sequence[str]:
        """Keywords that a sidecar hides are not ours to delete: nobody has removed them."""
        return distinct([*(tag for tag in holder.tags if tag not in self.dropped), *tags])


def _can_embed(inside: Holder) -> bool:
    return inside.writer is not None and not inside.obstacle and not is_raw(inside.place.path)


def _listed(tags: Iterable[str]) -> str:
    return ", ".join(f"“{tag}”" for tag in tags)
