"""Finds tags that are probably one word, written in two ways."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import permutations
from typing import NamedTuple

# Among short words, one letter usually makes another word: beef, beer, beet.
_SHORTEST_MISSPELT = 6
_ENGLISH_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))


class Merge(NamedTuple):
    old: str
    new: str  # the commoner
    reason: str


def proposed_merges(counts: Mapping[str, int]) -> list[Merge]:
    """Each tag is the old one of at most one merge, and then the new one of none."""
    rank = {tag: (-count, tag != tag.lower(), len(tag), tag) for tag, count in counts.items()}
    merges: dict[str, Merge] = {}
    for reason, keys, plausible in _RULES:
        for old, new in sorted(_sharing_a_key(counts, keys), key=lambda pair: rank[pair[1]]):
            if rank[new] < rank[old] and plausible(old, new, counts):
                merges.setdefault(old, Merge(old, new, reason))
    for old, merge in merges.items():
        while merge.new in merges:
            merge = merges[old] = merge._replace(new=merges[merge.new].new)
    return sorted(merges.values(), key=lambda merge: (rank[merge.new], rank[merge.old]))


def _sharing_a_key(
    tags: Iterable[str], keys: Callable[[str], Iterable[str]]
) -> Iterator[tuple[str, str]]:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for tag in tags:
        for key in set(keys(tag)):
            groups[key].append(tag)
    return (pair for group in groups.values() for pair in permutations(group, 2))


def _bare(tag: str) -> str:
    """Without case, accents, or whatever stands between words."""
    letters = unicodedata.normalize("NFKD", tag.casefold())
    return re.sub(r"[\u0300-\u036f]|(?<=[^\W\d])[ _-]+(?=\w)", "", letters)


def _singulars(tag: str) -> list[str]:
    word = _bare(tag)
    stems = [word[: -len(end)] + new for end, new in _ENGLISH_PLURALS if word.endswith(end)]
    return [word, *(stem for stem in stems if len(stem) > 2)]


def _is_plural(old: str, new: str, _: Mapping[str, int]) -> bool:
    one, many = sorted((_bare(old), _bare(new)), key=len)
    takes_es = one.endswith(("s", "x", "z", "ch", "sh", "o"))
    return one in _singulars(many) and (many != one + "es" or takes_es) and not many.endswith("ss")


def _with_a_letter_less(tag: str) -> list[str]:
    word = _bare(tag)
    if len(word.rpartition("|")[2]) < _SHORTEST_MISSPELT or any(map(str.isdigit, word)):
        return []
    # People rarely get the first letter wrong.
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


def _is_misspelt(old: str, new: str, counts: Mapping[str, int]) -> bool:
    """One letter wrong, missing, extra or swapped, in a word that is long or used much less."""
    typo, word = _bare(old), _bare(new)
    differing = [at for at, pair in enumerate(zip(typo, word, strict=False)) if pair[0] != pair[1]]
    one_slip = len(typo) != len(word) or not differing or differing[-1] - differing[0] <= 1
    return one_slip and (
        2 * counts[old] <= counts[new] or min(len(typo), len(word)) > _SHORTEST_MISSPELT
    )


_RULES: tuple[
    tuple[str, Callable[[str], Iterable[str]], Callable[[str, str, Mapping[str, int]], bool]], ...
] = (
    ("letter case", lambda tag: [tag.casefold()], lambda *_: True),
    ("spacing or accents", lambda tag: [_bare(tag)], lambda *_: True),
    ("plural", _singulars, _is_plural),
    ("spelling", _with_a_letter_less, _is_misspelt),
)
