"""Finds the tables that label a library's photos, among whatever else lies about."""

import posixpath
import re
from collections.abc import Iterator, Set

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import PICTURE_SUFFIXES, Listing, split_suffix
from tagger_app.domain.storage import Source
from tagger_app.tagfiles.label_files import MOST_LOOKED_AT, choices_among, head_of
from tagger_app.tagfiles.photo_names import PhotoNames
from tagger_app.tagfiles.tables import headers
from tagger_app.tagfiles.tables.columns import NoTagColumn
from tagger_app.tagfiles.tables.grid import find_header
from tagger_app.tagfiles.tables.onehot_table import OneHotTable
from tagger_app.tagfiles.tables.parse import JSON_LINES_SUFFIXES, TABLE_SUFFIXES
from tagger_app.tagfiles.tables.table_file import TableFile
from tagger_app.tagfiles.text import split_lines

_LABEL_FILE_NAMES = ("tags", "labels", "classes")
_DATA_SET_NAME = re.compile(r"tags|label|class|train|test|val|metadata|annotation")
_JSON_KEY = re.compile(r'"([^"]*)"\s*:')
_CELL = re.compile(r'[^,;\t|"\r\n]+')


def find_tables(listing: Listing, wanted: Source) -> tuple[list[str], dict[str, FileError]]:
    """The choices for `Source.file`, and the evident label tables that can't be read."""
    photos_by_file, unreadable = tables_in(listing, wanted)
    return choices_among(photos_by_file), unreadable


def tables_in(listing: Listing, wanted: Source) -> tuple[dict[str, Set[str]], dict[str, FileError]]:
    """The photos that each label table names, and why the others can't be read."""
    photos_by_file: dict[str, Set[str]] = {}
    unreadable = {}
    for name in _candidates(listing):
        head = head_of(listing, name)
        header = _header_in(name, head)
        if not _worth_reading(name, header, head, wanted):
            continue
        try:
            file = TableFile(listing, name, wanted)
        except FileError as error:
            if _evidently_labels(listing, name, header, head, error):
                unreadable[name] = error
        else:
            if _labels_photos(file):
                photos_by_file[name] = file.rows_of.keys()
    return photos_by_file, unreadable


def _candidates(listing: Listing) -> Iterator[str]:
    tables = [name for name in listing.files if split_suffix(name)[1] in TABLE_SUFFIXES]
    tables.sort(key=lambda name: (not _DATA_SET_NAME.search(_stem(name)), name.count("/"), name))
    for name in tables[:MOST_LOOKED_AT]:
        if not _stem(name).startswith("samplesubmission"):  # Kaggle's, with made-up labels
            yield name


def _stem(name: str) -> str:
    return headers.key(split_suffix(posixpath.basename(name))[0])


def _header_in(name: str, head: str) -> list[str]:
    if split_suffix(name)[1] in JSON_LINES_SUFFIXES:
        return list(dict.fromkeys(_JSON_KEY.findall(head)))
    found = find_header(split_lines(head)[1])
    return found[2] if found else []


def _worth_reading(name: str, header: list[str], head: str, wanted: Source) -> bool:
    if _stem(name) in _LABEL_FILE_NAMES or not head.strip():
        return True
    # SourceFile is how exiftool begins a dump, which is a copy of the keywords and not their home.
    if not headers.find(header, headers.FILE) or headers.find(header, ["sourcefile"]):
        return False
    return bool(
        wanted.column
        or headers.find(header, headers.TAGS)
        or (_stem(name) == "metadata" and headers.find(header, headers.CAPTION))
        or re.search(r'[,;\t|] *"?([01]|true|false)\b', head, re.IGNORECASE)
    )


def _evidently_labels(
    listing: Listing, name: str, header: list[str], head: str, error: FileError
) -> bool:
    named_so = _stem(name) in _LABEL_FILE_NAMES
    if not head.strip():
        return named_so or posixpath.basename(name) == "metadata.jsonl"
    if not named_so and (isinstance(error, NoTagColumn) or not headers.find(header, headers.TAGS)):
        return False
    cells = [cell.strip() for cell in _CELL.findall(head)]
    if not (header and _DATA_SET_NAME.search(_stem(name))):
        cells = [cell for cell in cells if _is_picture(cell)]
    return any(PhotoNames(listing, name).resolve(cells))


def _labels_photos(file: TableFile) -> bool:
    table, stem = file.table, _stem(file.name)
    if not file.rows_of:
        return False
    if isinstance(table, OneHotTable) and stem not in _LABEL_FILE_NAMES:
        flags = len(table.grid.header) - len(table.others) - 1
        if flags < max(2, len(table.others) + 1):  # measurements, with a yes or no among them
            return False
    names = [table.files[rows[0]] for rows in file.rows_of.values()]
    if any(map(_is_picture, names)) or _DATA_SET_NAME.search(stem):
        return True
    # The row numbers of any table match photos called 1.jpg, 2.jpg and so on.
    return not all(map(str.isdigit, names)) and len(names) > len(file.strays)


def _is_picture(name: str) -> bool:
    return split_suffix(name)[1] in PICTURE_SUFFIXES
