"""Keywords in an IPTC-IIM block."""

from contextlib import suppress
from typing import NamedTuple

from tagger_app.tagfiles.keywords.fields import (
    IPTC_CATALOG_SETS,
    IPTC_KEYWORD_BYTES,
    IPTC_KEYWORDS,
    NOT_IN_XML,
    Entries,
    Revise,
)
from tagger_app.tagfiles.keywords.problems import Malformed

_ENVELOPE_VERSION, _CHARACTER_SET = b"\x01\x00", b"\x01\x5a"
_FIELDS = {b"\x02\x19": IPTC_KEYWORDS, b"\x02\xff": IPTC_CATALOG_SETS}
_NOT_TEXT = {bytes([2, number]) for number in (0, 125, 200, 201, 202)}
_UTF8_MARK = b"\x1b%G"
_MAX_DATASETS = 100_000


class _Dataset(NamedTuple):
    key: bytes  # record and number
    value: bytes
    raw: bytes


def read(block: bytes) -> Entries:
    return [(field, words) for key, field in _FIELDS.items() if (words := _words(block, key))]


def update(block: bytes, revise: Revise) -> bytes:
    """The block with its keywords revised, if it has any. Other datasets keep their bytes."""
    for key, field in _FIELDS.items():
        if (old := _words(block, key)) and (new := revise(field, old)) != old:
            block = _with_words(block, key, new)
    return block


def other_content(block: bytes) -> list[object]:
    ours = (_ENVELOPE_VERSION, _CHARACTER_SET, *_FIELDS)
    return [each.raw for each in _datasets(block) if each.key not in ours]


def _words(block: bytes, key: bytes) -> list[str]:
    if b"\x1c" + key not in block:
        return []
    return [_decoded(each.value) for each in _datasets(block) if each.key == key]


def _with_words(block: bytes, key: bytes, new: list[str]) -> bytes:
    datasets = _datasets(block)
    place = next(index for index, each in enumerate(datasets) if each.key == key)
    others = [each for each in datasets if each.key != key]
    values = {_decoded(each.value): each.value for each in datasets if each.key == key}
    texts = [each.value for each in others if each.key[0] == 2 and each.key not in _NOT_TEXT]

    # The mark speaks for every text in the block, so it is set only where it changes no other.
    is_marked = any(each[:2] == (_CHARACTER_SET, _UTF8_MARK) for each in others)
    needs_mark = (
        not is_marked
        and all(text.isascii() for text in texts)
        and not all(word.isascii() for word in new if word not in values)
        and all(len(word.encode()) <= IPTC_KEYWORD_BYTES for word in new)
    )
    if needs_mark:
        values = {}
    in_utf8 = is_marked or needs_mark or all(map(_is_utf8, [*texts, *values.values()]))
    encoded = [values.get(word) or _encoded(word, in_utf8) for word in new]
    others[place:place] = [_dataset(key, value) for value in encoded if value]
    return b"".join(each.raw for each in (_marked(others) if needs_mark else others))


def _datasets(block: bytes) -> list[_Dataset]:
    datasets: list[_Dataset] = []
    at, padding = 0, len(block.rstrip(b"\0"))
    while at < padding:
        start, length = at + 5, int.from_bytes(block[at + 3 : at + 5])
        if length & 0x8000:  # the length of the length
            start += length & 0x7FFF
            length = int.from_bytes(block[at + 5 : start])
        end = start + length
        if block[at] != 0x1C or end > len(block) or len(datasets) > _MAX_DATASETS:
            raise Malformed("the IPTC block is broken")
        datasets.append(_Dataset(block[at + 1 : at + 3], block[start:end], block[at:end]))
        at = end
    return datasets


def _dataset(key: bytes, value: bytes) -> _Dataset:
    if len(value) > 0x7FFF:
        raise Malformed("an IPTC keyword is longer than 32 KB")
    return _Dataset(key, value, b"\x1c" + key + len(value).to_bytes(2) + value)


def _marked(datasets: list[_Dataset]) -> list[_Dataset]:
    envelope = {_ENVELOPE_VERSION: _dataset(_ENVELOPE_VERSION, b"\0\x04")}
    envelope |= {each.key: each for each in datasets if each.key == _ENVELOPE_VERSION}
    envelope[_CHARACTER_SET] = _dataset(_CHARACTER_SET, _UTF8_MARK)
    rest = [each for each in datasets if each.key not in envelope]
    before = [each for each in rest if each.key < _CHARACTER_SET]
    after = [each for each in rest if each.key > _CHARACTER_SET]
    return [envelope[_ENVELOPE_VERSION], *before, envelope[_CHARACTER_SET], *after]


def _is_utf8(value: bytes) -> bool:
    return value.decode(errors="ignore").encode() == value


def _decoded(value: bytes) -> str:
    try:
        text = value.decode()
    except UnicodeDecodeError as error:
        cut_in_a_character = len(value) == IPTC_KEYWORD_BYTES and "end of data" in error.reason
        text = value[: error.start].decode() if cut_in_a_character else ""
        text = text or value.decode("cp1252", errors="replace")
    return NOT_IN_XML.sub(" ", text)


def _encoded(word: str, in_utf8: bool) -> bytes:
    """Empty if the block's character set cannot hold the word."""
    with suppress(UnicodeEncodeError):
        value = word.encode("utf-8" if in_utf8 else "cp1252")
        if _decoded(value) == word:
            return value
    return b""
