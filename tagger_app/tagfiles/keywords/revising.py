"""What each keyword field must hold once a file's tags have changed."""

import re
from collections.abc import Iterable, Sequence

from tagger_app.domain.tags import distinct, levels, normalise
from tagger_app.tagfiles.keywords.fields import (
    HIERARCHICAL_SUBJECT,
    IPTC_KEYWORDS,
    NOT_IN_XML,
    SUBJECT,
    Field,
    Rank,
    iptc_copies,
    iptc_copy,
)
from tagger_app.tagfiles.keywords.merging import is_internal, visible


def refusal(tag: str) -> str:
    """Why a tag cannot be a photo keyword; empty if it can."""
    if NOT_IN_XML.search(tag):
        return f"XMP cannot hold the control character in {tag!r}"
    if is_internal(tag):
        return f"{tag!r} would be taken for one of darktable's own notes"
    return ""


class Revision:
    """Takes one file from the tags that it has to those wanted. A `fields.Revise`.

    Entries that the change does not concern keep their place and their spelling.
    """

    def __init__(self, current: Sequence[str], wanted: Sequence[str]) -> None:
        had, self._wanted = set(current), wanted
        self._staying = {*wanted, *filter(is_internal, current)}
        self._gone = set(visible(current)) - self._staying
        self._new = [tag for tag in wanted if tag not in had]

    def __call__(self, field: Field, entries: list[str]) -> list[str]:
        if not self._staying and field.rank is Rank.FALLBACK:
            return []  # or outdated copies, overruled until now, would become the photo's tags
        if field is HIERARCHICAL_SUBJECT:
            kept = [entry for entry in entries if normalise(entry) not in self._gone]
            return _extended(kept, self._wanted)
        return self._paths(field, entries) if field.separator else self._words(field, entries)

    def _paths(self, field: Field, entries: list[str]) -> list[str]:
        def spelt(tag: str) -> str:
            return field.separator.join(levels(tag))

        needed = {field.path(spelt(tag)) for tag in self._staying}
        gone = {field.path(spelt(tag)) for tag in self._gone}
        kept = [
            entry
            for entry in entries
            if field.path(entry) in needed
            or not (field.path(entry) in gone or field.tag(entry) in self._gone)
        ]
        # digiKam reads only the first of these fields that it finds, so each gets every tag.
        there = {field.path(entry) for entry in kept}
        paths = dict.fromkeys(tuple(levels(tag)) for tag in self._wanted)
        return kept + [
            entry
            for path in paths
            if path not in there and field.path(entry := field.separator.join(path)) == path
        ]

    def _words(self, field: Field, entries: list[str]) -> list[str]:
        needed = _spellings(field, self._staying)
        gone = (_spellings(field, self._gone) - needed) | (self._gone - _levels(self._staying))
        if field is IPTC_KEYWORDS:
            gone -= needed - self._gone
        if field.delimiters:
            entries = [word for entry in entries for word in _unpacked(entry, gone, needed)]
        kept = [entry for entry in entries if normalise(entry) not in gone]

        arriving = self._new
        if field is SUBJECT:
            there, new = set(distinct(kept)), set(self._new)
            arriving = [t for t in self._wanted if t in new or not {t, levels(t)[-1]} & there]
        words = [word for tag in arriving for word in levels(tag)]
        if field is IPTC_KEYWORDS:
            words = [iptc_copy(word) for word in words]
        return _extended(kept, (word for word in words if set(field.delimiters).isdisjoint(word)))


def _levels(tags: Iterable[str]) -> set[str]:
    return {word for tag in tags for word in (tag, *levels(tag))}


def _spellings(field: Field, tags: Iterable[str]) -> set[str]:
    """Every entry of a flat field that may have come from these tags."""
    words = _levels(tags)
    if field is IPTC_KEYWORDS:
        return {copy for word in words for copy in iptc_copies(word)}
    if field.delimiters:
        pieces = (piece for word in words for piece in re.split(f"[{field.delimiters}]", word))
        return {*words, *distinct(pieces)}
    return words


def _unpacked(entry: str, gone: set[str], needed: set[str]) -> Sequence[str]:
    """Some programs put all keywords into one entry, with commas. Split it if one is to go."""
    words = distinct(entry.split(","))
    is_list = normalise(entry) not in needed and all(w in gone or w in needed for w in words)
    return words if is_list and not gone.isdisjoint(words) else [entry]


def _extended(entries: list[str], more: Iterable[str]) -> list[str]:
    there = set(distinct(entries))
    return entries + [text for text in distinct(more) if text not in there]
