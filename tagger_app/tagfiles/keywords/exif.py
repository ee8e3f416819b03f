"""Windows' `XPKeywords`, alone or inside an Exif block."""

from contextlib import suppress
from io import BytesIO

from tagger_app.tagfiles.keywords import tiff
from tagger_app.tagfiles.keywords.blocks import Block, Kind, Reader, Scan, patched
from tagger_app.tagfiles.keywords.fields import NOT_IN_XML, XP_KEYWORDS, Entries, Revise
from tagger_app.tagfiles.keywords.problems import Damaged

HEADER = b"Exif\0\0"


def read_xp_keywords(value: bytes) -> Entries:
    text = value.decode("utf-16-le", errors="ignore").partition("\0")[0].removeprefix("\ufeff")
    return [(XP_KEYWORDS, [word for word in NOT_IN_XML.sub(" ", text).split(";") if word])]


def update_xp_keywords(value: bytes, revise: Revise) -> bytes:
    [(_, old)] = read_xp_keywords(value)
    new = revise(XP_KEYWORDS, old)
    return value if new == old else (";".join(new) + "\0").encode("utf-16-le")


def read(block: bytes) -> Entries:
    return [entry for value in _values(block) for entry in read_xp_keywords(value.data)]


def update(block: bytes, revise: Revise) -> bytes:
    changed = [
        value._replace(data=data)
        for value in _values(block)
        if (data := update_xp_keywords(value.data, revise)) != value.data
    ]
    return (
        patched(block, tiff.directory_patches(Reader(BytesIO(block)), changed))
        if changed
        else block
    )


def other_content(block: bytes) -> list[object]:
    return tiff.other_content(Reader(BytesIO(block)))


def _values(block: bytes) -> list[Block]:
    if (b"\x9e\x9c" if block.startswith(b"II") else b"\x9c\x9e") not in block:  # the tag's number
        return []
    found = Scan()
    with suppress(Damaged):  # broken Exif is common, and no reason to give up on the XMP
        tiff.scan(Reader(BytesIO(block)), found)
    return [value for value in found.blocks if value.kind is Kind.XP_KEYWORDS]
