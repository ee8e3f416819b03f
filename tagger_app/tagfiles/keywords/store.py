"""The tag store for photo keywords."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import PhotoFiles
from tagger_app.domain.storage import Destination, Edit, Outcome, PlannedWrite, Stored
from tagger_app.tagfiles.keywords.habit import Habit, habit_of
from tagger_app.tagfiles.keywords.holders import Picture, blamed_on, read_pictures
from tagger_app.tagfiles.keywords.memory import Memory, version_of
from tagger_app.tagfiles.keywords.saving import Save
from tagger_app.tagfiles.keywords.sidecars import SidecarIndex
from tagger_app.tagfiles.safe_write import safe_write
from tagger_app.tagfiles.store import TagStore

_CLOCK_STEP_NS = 2_000_000_000  # of FAT, the coarsest file system in use


class KeywordStore(TagStore):
    """Keywords inside the photos and in their XMP sidecars."""

    _habit = Habit()

    @property
    def description(self) -> str:
        return "the photos' keywords, inside them or in XMP sidecars"

    def learn_habit(self, readings: Iterable[Stored]) -> None:
        """Note where the library keeps its keywords, for the photos that have none yet."""
        self._habit = habit_of(readings)

    def version(self, photo: PhotoFiles) -> str:
        stamps = self.listing.files
        groups = self._listed.places(photo)
        return version_of((place.role, stamps.get(place.path)) for g in groups for place in g)

    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        for photo in photos:
            try:
                yield self._read(photo, last.get(photo.path))
            except FileError as error:
                yield Outcome(photo.path, error=str(error))

    def plan(self, edits: Sequence[Edit], destination: Destination) -> list[PlannedWrite]:
        folders: dict[str, SidecarIndex] = {}
        plans = []
        for edit in edits:
            try:
                index = self._fresh_index(edit.photo, folders)
                save = Save(self.listing.root, index, edit, destination, self._habit, rehearse=True)
            except FileError as error:
                plans.append(PlannedWrite(edit, (), str(error)))
            else:
                files = tuple(rewrite.path for rewrite in save.rewrites)
                plans.append(PlannedWrite(edit, files, "; ".join(save.refusals + save.notes)))
        return plans

    def write(self, edits: Sequence[Edit], destination: Destination) -> Iterator[Outcome]:
        folders: dict[str, SidecarIndex] = {}
        for edit in edits:
            path, written = edit.photo.path, list[str]()
            try:
                index = self._fresh_index(edit.photo, folders)
                save = Save(
                    self.listing.root, index, edit, destination, self._habit, rehearse=False
                )
                for rewrite in save.rewrites:
                    with blamed_on(rewrite.path):
                        target = self.listing.root / rewrite.path
                        safe_write(target, rewrite.content, rewrite.replacing, rewrite.verify)
                    written.append(rewrite.path)
                    if rewrite.replacing is None:
                        index.add(rewrite.path)
                stored = self._stored_after(save, edit, index)
            except FileError as error:
                yield Outcome(path, written=tuple(written), error=str(error))
            else:
                refused = f"{path}: {'; '.join(save.refusals)}" if save.refusals else ""
                yield Outcome(path, stored, tuple(written), refused, "; ".join(save.notes))

    def left_behind(self, last: Stored, destination: Destination) -> bool:
        return destination is Destination.EMBEDDED and Memory.of(last).is_behind

    @cached_property
    def _listed(self) -> SidecarIndex:
        return SidecarIndex(self.listing.files)

    def _read(self, photo: PhotoFiles, last: Stored | None) -> Outcome:
        pictures = read_pictures(self.listing.root, self._listed.places(photo))
        notes = []
        for picture in pictures:
            if error := picture.inside.error:
                if picture.deciding is picture.inside:
                    raise error
                notes.append(f"{error}; only its sidecar is read")
        memory = (Memory.of(last) if last else Memory()).updated(pictures)
        return Outcome(photo.path, memory.stored(self.version(photo)), note="; ".join(notes))

    def _fresh_index(self, photo: PhotoFiles, folders: dict[str, SidecarIndex]) -> SidecarIndex:
        """The sidecars of the photo's folder as they are now, listed once in each save."""
        folder = photo.path[: photo.path.rfind("/") + 1]
        if folder not in folders:
            with blamed_on(photo.path), os.scandir(self.listing.root / folder) as entries:
                names = (e.name for e in entries if not e.name.startswith(".") and _is_file(e))
                folders[folder] = SidecarIndex(folder + name for name in names)
        return folders[folder]

    def _stored_after(self, save: Save, edit: Edit, index: SidecarIndex) -> Stored:
        """Read the files again. Whatever differs from what was saved is another program's doing."""
        root, places = self.listing.root, index.places(edit.photo)
        pictures = read_pictures(root, places)
        if save.deciding:
            for picture in pictures:
                self._let_decide(picture, save.deciding)
            pictures = read_pictures(root, places)
        saved: dict[str, Sequence[str]] = {
            holder.place.path: holder.tags for p in save.pictures for holder in p.holders
        }
        saved |= {rewrite.path: rewrite.tags for rewrite in save.rewrites}
        holders = [holder for picture in pictures for holder in picture.holders]
        held = {holder.place.role: saved.get(holder.place.path, ()) for holder in holders}
        memory = Memory(save.tags, held, save.dropped, save.is_behind)
        version = version_of((holder.place.role, holder.stamp) for holder in holders)
        return memory.updated(pictures).stored(version)

    def _let_decide(self, picture: Picture, deciding: Sequence[str]) -> None:
        """Make the right one of two sidecars the newer, where the clock has not done so."""
        newest = picture.deciding
        for sidecar in picture.sidecars:
            if sidecar.place.path in deciding and sidecar is not newest:
                moment = newest.stamp.modified_ns + _CLOCK_STEP_NS
                with blamed_on(sidecar.place.path):
                    os.utime(self.listing.root / sidecar.place.path, ns=(moment, moment))


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_file()
    except OSError:  # a loop of links
        return False
