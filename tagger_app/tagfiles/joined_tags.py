"""Several tags in one piece of text."""

import re
from collections.abc import Collection, Sequence

from tagger_app.domain.tags import normalise


def edit_joined(
    text: str, between: str, joiner: str, added: Sequence[str], removed: Collection[str]
) -> str:
    """`text` with tags taken out and put at the end, and everything else as it was.

    `between` is a pattern for what separates two tags, and `joiner` goes before a new one.
    """
    content = text.strip()
    pieces = re.split(rf"(\s*(?:{between})\s*)", content)
    entries = list(zip(["", *pieces[1::2]], pieces[::2], strict=True))
    tail = ""
    while entries and not entries[-1][1]:
        tail = entries.pop()[0] + tail
    present = {normalise(tag) for _, tag in entries}
    kept: list[tuple[str, str]] = []
    carried = ""
    for gap, tag in entries:
        # A gap that is more than a separator, such as a caption's |||, outlives its tag.
        special = gap if gap.strip() != joiner.strip() else ""
        if normalise(tag) in removed:
            carried = carried or special
        else:
            kept.append((carried or (gap if kept else special), tag))
            carried = ""
    if tail.strip() not in ("", joiner.strip()) and added:
        carried, tail = carried or f"{tail} ", ""
    for tag in added:
        if tag not in present:
            kept.append((carried or (joiner if kept else ""), tag))
            carried = ""
    if not kept:
        return carried.strip()
    before, _, after = text.partition(content) if content else ("", "", "")
    return before + "".join(gap + tag for gap, tag in kept) + carried.rstrip() + tail + after
