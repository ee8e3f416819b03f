"""COCO: one JSON file, or one for each split, of images, categories and annotations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import Listing, PhotoFiles
from tagger_app.domain.storage import Outcome, Source, Stored
from tagger_app.tagfiles.annotations.store import ReadOnlyStore
from tagger_app.tagfiles.label_files import (
    MOST_LOOKED_AT,
    choices_among,
    digest,
    files_of,
    head_of,
    stamp_of,
    version_in,
    without_photo,
)
from tagger_app.tagfiles.photo_names import PhotoNames
from tagger_app.tagfiles.text import MEGABYTE, as_text, parse_json, read_bytes

_SIZE_LIMIT = 1024 * MEGABYTE
_SECTION = re.compile(r'"(?:images|annotations|categories)"\s*:\s*\[')


class NotCoco(FileError):
    """Valid JSON, but of something else."""


class CocoStore(ReadOnlyStore):
    @property
    def description(self) -> str:
        return f"the COCO annotations in {', '.join(files_of(self.source))}"

    def version(self, photo: PhotoFiles) -> str:
        return version_in(self._files_version, photo)

    def read(self, photos: Sequence[PhotoFiles], last: Mapping[str, Stored]) -> Iterator[Outcome]:
        labels: dict[str, list[str]] = {}
        notes = []
        for name in files_of(self.source):
            own, strays = _read(self.listing, name, self.source.encoding)
            labels |= own
            if strays:
                notes.append(without_photo(name, strays))
        if notes:
            yield Outcome(None, note="; ".join(notes))
        for photo in photos:
            yield self._outcome(photo, labels.get(photo.path), last)

    @cached_property
    def _files_version(self) -> str:
        return digest([stamp_of(self.listing, name) for name in files_of(self.source)])


def find_coco(listing: Listing, wanted: Source) -> tuple[list[str], dict[str, FileError]]:
    """The choices for `Source.file`, and the evident COCO files that can't be read."""
    names = [name for name in listing.files if name.lower().endswith(".json")]
    names.sort(key=lambda name: (-listing.files[name].size, name))
    photos_by_file, unreadable = {}, {}
    for name in names[:MOST_LOOKED_AT]:
        head = head_of(listing, name)
        if not _SECTION.search(head):
            continue
        try:
            if labels := _read(listing, name, wanted.encoding)[0]:
                photos_by_file[name] = labels.keys()
        except NotCoco:
            continue
        except FileError as error:
            mentioned = re.findall(r'"file_name"\s*:\s*"([^"]*)"', head)
            if any(PhotoNames(listing, name).resolve(mentioned)):
                unreadable[name] = error
    return choices_among(photos_by_file), unreadable


def _read(
    listing: Listing, name: str, encoding: str | None
) -> tuple[dict[str, list[str]], list[str]]:
    """The classes of each photo, and the file names that are no photo's."""
    data = parse_json(read_bytes(listing.root / name, name, _SIZE_LIMIT)[0], name, encoding)
    if not (isinstance(data, dict) and data.keys() >= {"images", "annotations", "categories"}):
        raise NotCoco(name, 'it lacks the "images", "annotations" and "categories" of COCO')
    try:
        classes = {str(entry["id"]): as_text(entry["name"]) for entry in data["categories"]}
        files = {str(image["id"]): str(image["file_name"]).strip() for image in data["images"]}
        found: dict[str, list[str]] = {image: [] for image in files}
        for annotation in data["annotations"]:
            for part in annotation.get("segments_info", [annotation]):  # panoptic, or one object
                found[str(annotation["image_id"])].append(classes[str(part["category_id"])])
    except KeyError as error:
        raise FileError(name, f"it lacks the field or the id {error}") from error
    except (TypeError, AttributeError) as error:
        raise FileError(name, "its entries are not objects, as COCO's are") from error
    labels: dict[str, list[str]] = {}
    strays = []
    photos = PhotoNames(listing, name).resolve(list(files.values()))
    for (image, file), photo in zip(files.items(), photos, strict=True):
        if photo:
            labels.setdefault(photo, []).extend(found[image])
        else:
            strays.append(file)
    return labels, strays
