"""Tags kept in a text file beside each photo."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.files import PhotoFiles, Stamp, split_suffix
from tagger_app.domain.storage import Destination, Edit, Outcome, PlannedWrite, Stored
from tagger_app.domain.tags import nfc
from tagger_app.domain.wording import counted
from tagger_app.tagfiles.captions.syntax import CommaSeparated, OnePerLine, Syntax
from tagger_app.tagfiles.safe_write import check_writable, safe_write
from tagger_app.tagfiles.store import TagStore
from tagger_app.tagfiles.text import MEGABYTE, decode, encode, encoding_refusal, read_bytes

_SIZE_LIMIT = 4 * MEGABYTE


class Caption(NamedTuple):
    name: str
    text: str = ""
    content: bytes = b""
    stamp: Stamp | None = None  # None if there is no such file


class TextFileStore(TagStore):
    syntax: Syntax
    suffixes: tuple[str, ...]  # of two files for one photo, the first counts

    @abstractmethod
    def stem_for(self, picture: str) -> str: ...

    def listed_file(self, photo: PhotoFiles) -> str | None:
        for picture in (photo.path, *photo.companions):
            if name := self._listed.get(nfc(self.stem_for(picture))):
                return name
        return None

    def version(self, photo: PhotoFiles) -> str:
        name = self.listed_file(photo)
        return _version(self.listing.files[name] if name else None)

    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        passed_over = []
        for photo in photos:
            name = self.listed_file(photo)
            try:
                caption = self._load(name) if name else Caption("")
            except FileError as error:
                yield Outcome(photo.path, error=str(error))
                continue
            if content := self.syntax.other_content(caption.text):
                passed_over.append(f"{name} is {content}")
                caption = caption._replace(text="")
            is_gone = photo.path in last and (content or not caption.stamp)
            lost = last[photo.path].tags if is_gone else ()
            yield Outcome(photo.path, self._stored(caption, lost))
        if passed_over:
            files = counted(len(passed_over), "text file")
            yield Outcome(None, note=f"{files} not taken for tags: {passed_over[0]}")

    def plan(self, edits: Sequence[Edit], destination: Destination) -> list[PlannedWrite]:
        plans = []
        for edit in edits:
            try:
                caption = self._load(self._file_for(edit.photo))
                text, refusal = self._edited(caption, caption.text, edit)
            except FileError as error:
                plans.append(PlannedWrite(edit, (), str(error)))
            else:
                plans.append(PlannedWrite(edit, (caption.name,) * (text != caption.text), refusal))
        return plans

    def write(self, edits: Sequence[Edit], destination: Destination) -> Iterator[Outcome]:
        sharers = defaultdict(list)
        for photo in self.listing.photos:
            sharers[self._file_for(photo)].append(photo.path)
        by_file = defaultdict(list)
        for edit in edits:
            by_file[self._file_for(edit.photo)].append(edit)
        for name, own in by_file.items():
            try:
                outcomes = self._save(name, own, sharers[name])
            except (FileError, OSError) as error:
                outcomes = [Outcome(e.photo.path, error=f"{name}: {cause_of(error)}") for e in own]
            yield from outcomes

    def _save(self, name: str, edits: Sequence[Edit], photos: Sequence[str]) -> list[Outcome]:
        before = caption = self._load(name)
        text, refusals = before.text, {}
        for edit in edits:
            text, refusals[edit.photo.path] = self._edited(before, text, edit)
        if text != before.text:
            content = encode(text, name, self.source.encoding, before.content)
            stamp = safe_write(self.listing.root / name, content, before.stamp)
            caption = Caption(name, text, content, stamp)
        written = (name,) * (caption is not before)
        outcomes = []
        for edit in edits:
            lost = () if before.stamp else [t for t in edit.last.tags if t not in edit.removed]
            stored = self._stored(caption, lost)
            outcomes.append(Outcome(edit.photo.path, stored, written, refusals[edit.photo.path]))
        others = (photo for photo in photos if written and photo not in refusals)
        return outcomes + [Outcome(photo, self._stored(caption, ())) for photo in others]

    def _edited(self, caption: Caption, text: str, edit: Edit) -> tuple[str, str]:
        if content := self.syntax.other_content(text):
            raise FileError(caption.name, f"it is {content}, not tags, and is left alone")
        unwritable = {
            tag: f"{tag!r} was not saved: {reason}"
            for tag in edit.added
            if (reason := encoding_refusal(tag, self.source.encoding))
        }
        added = [tag for tag in edit.added if tag not in unwritable]
        edited, refusals = self.syntax.edit(text, added, edit.removed)
        try:
            if edited != text:
                check_writable(self.listing.root / caption.name)
        except OSError as error:
            raise FileError(caption.name, cause_of(error)) from error
        refusal = "; ".join([*unwritable.values(), *refusals])
        return edited, refusal and f"{caption.name}: {refusal}"

    def _load(self, name: str) -> Caption:
        path = self.listing.root / name
        try:
            content, stamp = read_bytes(path, name, _SIZE_LIMIT)
        except FileError as error:
            if isinstance(error.__cause__, FileNotFoundError) and not path.is_symlink():
                return Caption(name)
            raise
        return Caption(name, decode(content, name, self.source.encoding), content, stamp)

    def _stored(self, caption: Caption, lost: Sequence[str]) -> Stored:
        tags = self.syntax.tags(caption.text)
        orphaned = tuple(tag for tag in lost if tag not in tags)
        return Stored(tags, orphaned=orphaned, version=_version(caption.stamp))

    def _file_for(self, photo: PhotoFiles) -> str:
        return self.listed_file(photo) or self.stem_for(photo.path) + self._usual_suffix

    @cached_property
    def _listed(self) -> dict[str, str]:
        texts = [name for name in self.listing.files if name.lower().endswith(self.suffixes)]
        texts.sort(key=lambda name: not name.lower().endswith(self.suffixes[0]), reverse=True)
        return {nfc(name.rpartition(".")[0]): name for name in texts}

    @cached_property
    def _usual_suffix(self) -> str:
        names = filter(None, map(self.listed_file, self.listing.photos))
        counts = Counter(split_suffix(name)[1] for name in names)
        return max(self.suffixes, key=counts.__getitem__)


class CaptionStore(TextFileStore):
    description = "caption files beside the photos (photo.txt)"
    syntax = CommaSeparated()
    suffixes = (".txt", ".caption")

    def stem_for(self, picture: str) -> str:
        return split_suffix(picture)[0]


class HydrusStore(TextFileStore):
    description = "Hydrus sidecars (photo.jpg.txt)"
    syntax = OnePerLine()
    suffixes = (".txt",)

    def stem_for(self, picture: str) -> str:
        return picture


def _version(stamp: Stamp | None) -> str:
    return repr(stamp and tuple(stamp))
