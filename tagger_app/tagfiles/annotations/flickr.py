"""Flickr's data export: photo_ID.json for each photo, whose file name has the same ID."""

import re
from functools import cached_property

from tagger_app.domain.errors import FileError
from tagger_app.tagfiles.annotations.store import FilePerPhotoStore
from tagger_app.tagfiles.text import as_text, parse_json

_RECORD = re.compile(r"(?:^|/)photo_([0-9]+)\.json$", re.IGNORECASE)


class FlickrStore(FilePerPhotoStore):
    description = "the records of a Flickr export"

    @cached_property
    def files(self) -> dict[str, str]:
        records = {found[1]: name for name in self.listing.files if (found := _RECORD.search(name))}
        return {
            photo.path: records[number]
            for photo in (self.listing.photos if records else ())
            for number in re.findall(r"[0-9]+", photo.path.rpartition("/")[2])
            if number in records
        }

    def recognises(self, head: str) -> bool:
        return any(key in head for key in ('"photopage"', '"count_views"', '"date_imported"'))

    def labels(self, name: str, content: bytes) -> list[str]:
        record = parse_json(content, name, self.source.encoding)
        try:
            return [as_text(entry["tag"]) for entry in record["tags"]]
        except (KeyError, TypeError) as error:
            raise FileError(name, 'it has no "tags" as Flickr writes them') from error
