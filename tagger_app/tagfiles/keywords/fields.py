"""The fields in which programs keep keywords."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from tagger_app.domain.tags import LEVEL_SEPARATOR, normalise

IPTC_KEYWORD_BYTES = 64
# Joins the levels of the fields that are trees. No XML text can contain it.
TREE_SEPARATOR = "\0"
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Rank(Enum):
    """When a field's entries count as tags."""

    MAIN = auto()
    FALLBACK = auto()  # where the main fields have nothing
    COPY = auto()  # never, though it is kept up to date


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    rank: Rank
    separator: str = ""  # between the levels of an entry; none in a field of flat words
    delimiters: str = ""  # between the entries, where all are in one text

    def path(self, entry: str) -> tuple[str, ...]:
        """The levels of an entry. One with an empty level is no hierarchy."""
        parts = tuple(map(normalise, entry.split(self.separator)))
        return parts if all(parts) else (normalise(entry),)

    def tag(self, entry: str) -> str:
        """The tag that an entry of a hierarchy field stands for."""
        if self.separator == LEVEL_SEPARATOR:
            return normalise(entry)
        return LEVEL_SEPARATOR.join(self.path(entry))


HIERARCHICAL_SUBJECT = Field("lr:hierarchicalSubject", Rank.MAIN, "|")
TAGS_LIST = Field("digiKam:TagsList", Rank.MAIN, "/")
LAST_KEYWORD_XMP = Field("MicrosoftPhoto:LastKeywordXMP", Rank.MAIN, "/")
CATALOG_SETS = Field("mediapro:CatalogSets", Rank.MAIN, "|")
ACDSEE_CATEGORIES = Field("acdsee:categories", Rank.MAIN, TREE_SEPARATOR)
SUBJECT = Field("dc:subject", Rank.MAIN)
MWG_KEYWORDS = Field("mwg-kw:Keywords", Rank.FALLBACK, TREE_SEPARATOR)
ACDSEE_KEYWORDS = Field("acdsee:keywords", Rank.FALLBACK)
PDF_KEYWORDS = Field("pdf:Keywords", Rank.FALLBACK, delimiters=",;")
XP_KEYWORDS = Field("XPKeywords", Rank.FALLBACK, delimiters=";")
IPTC_KEYWORDS = Field("IPTC Keywords", Rank.FALLBACK)
IPTC_CATALOG_SETS = Field("IPTC CatalogSets", Rank.FALLBACK, "|")
WEIGHTED_FLAT_SUBJECT = Field("lr:weightedFlatSubject", Rank.COPY)
LAST_KEYWORD_IPTC = Field("MicrosoftPhoto:LastKeywordIPTC", Rank.COPY)

# The order of reading. Paths go before flat words, and whole words before IPTC's cut copies.
READING_ORDER = (
    HIERARCHICAL_SUBJECT,
    TAGS_LIST,
    LAST_KEYWORD_XMP,
    CATALOG_SETS,
    ACDSEE_CATEGORIES,
    SUBJECT,
    MWG_KEYWORDS,
    IPTC_CATALOG_SETS,
    ACDSEE_KEYWORDS,
    PDF_KEYWORDS,
    XP_KEYWORDS,
    IPTC_KEYWORDS,
)

# The fields that a file has, each with its entries as they are written there.
Entries = list[tuple[Field, list[str]]]
# Given a field and its entries, returns the entries that it should have.
Revise = Callable[[Field, list[str]], list[str]]


def iptc_copy(word: str) -> str:
    """As much of a word as IPTC holds, cut between characters."""
    return word.encode()[:IPTC_KEYWORD_BYTES].decode(errors="ignore").strip()


def iptc_copies(word: str) -> set[str]:
    """What IPTC may have for a word: all of it, or a copy cut in UTF-8 or in a one-byte code."""
    return {word, iptc_copy(word), word[:IPTC_KEYWORD_BYTES].strip()}
