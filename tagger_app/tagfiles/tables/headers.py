"""What the names of a table's columns mean. Each list has the likeliest name first."""

import re
import unicodedata
from collections.abc import Sequence

VAGUE_FILE = ("name", "id")
FILE = (
    *("file", "filename", "filepath", "image", "imagename", "imagepath", "imagefile"),
    *("imagefilename", "path", "photo", "img", "imageid", "sourcefile", *VAGUE_FILE),
)
SEVERAL_TAGS = ("tags", "labels", "keywords", "classes", "categories")
ONE_TAG = ("tag", "label", "labelname", "keyword", "class", "classname", "category")
TAGS = SEVERAL_TAGS + ONE_TAG
CAPTION = ("text", "caption")
CONFIDENCE = ("confidence",)
BOX = ("xmin", "bbox", "x1")

_PUNCTUATION = re.compile(r"[\W_]+")


def key(title: str) -> str:
    """`File Name`, `file_name` and `filename` are one name."""
    return _PUNCTUATION.sub("", unicodedata.normalize("NFKC", title)).casefold()


def find(header: Sequence[str], names: Sequence[str]) -> list[int]:
    """The columns that have one of these names, likeliest first."""
    keys = [key(title) for title in header]
    return [column for name in names for column, own in enumerate(keys) if own == name]
