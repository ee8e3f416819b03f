"""How the tags in a cell are separated."""

import re
from collections import Counter
from collections.abc import Sequence

from tagger_app.domain.errors import AmbiguousError
from tagger_app.tagfiles.tables import headers

MARKS = (";", ",", "|")  # the first that a column uses is its separator
SPACE = "space"
BRACKETS = "brackets"  # ['cat', 'dog'], as pandas writes a list
ROWS = "rows"  # not within a cell at all: each tag has a row of its own

_STRING = r"""(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
LIST_ITEM = re.compile(_STRING)
LIST = re.compile(rf"\[\s*(?:{_STRING}\s*(?:,\s*)?)*\]")


def find_separator(name: str, title: str, cells: Sequence[str]) -> str | None:
    """The separator that a column shows. None if no cell has more than one tag."""
    if any(cells) and all(LIST.fullmatch(cell) for cell in cells if cell):
        return BRACKETS
    everything = "".join(cells)
    for mark in MARKS:
        if mark in everything:
            return mark
    if headers.key(title) not in ("tags", "labels") or " " not in everything:
        return None
    # Counted over distinct cells: `golden retriever` in many rows is still one tag.
    phrases = [cell.split() for cell in dict.fromkeys(cells)]
    counts = Counter(word for words in phrases for word in set(words))
    recurring = sum(count for count in counts.values() if count > 1) / counts.total()
    if recurring < 0.25:
        return None
    if recurring >= 0.5 or "_" in everything or max(map(len, phrases)) >= 4:
        return SPACE
    examples = [words for words in phrases if len(words) > 1][:3]
    raise AmbiguousError(
        name,
        f"{' '.join(examples[0])!r} may be one tag or several. Say which with --separator ';' "
        f"(one) or --separator {SPACE} (several)",
        "separator",
        {
            ";": "\n".join(" ".join(words) for words in examples),
            SPACE: "\n".join(" · ".join(words) for words in examples),
        },
    )
