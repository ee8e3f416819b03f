"""Photoshop's image resources, which wrap IPTC and record its digest."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tagger_app.tagfiles.keywords.blocks import Patch, patched
from tagger_app.tagfiles.keywords.problems import Malformed

IPTC, IPTC_DIGEST = 0x0404, 0x0425
_SIGNATURES = (b"8BIM", b"PHUT", b"DCSR", b"AgHg", b"MeSa")
_MAX_RESOURCES = 100_000


class Resource(NamedTuple):
    number: int | None  # None for another maker's
    data: bytes
    start: int  # of its length, which the data follows


def digest(iptc: bytes) -> bytes:
    return hashlib.md5(iptc, usedforsecurity=False).digest()


def resources(block: bytes) -> Iterator[Resource]:
    """The resources, up to any debris that holds no IPTC."""
    at = 0
    for _ in range(_MAX_RESOURCES):
        signature = block[at : at + 4]
        start = at + 6 + (int.from_bytes(block[at + 6 : at + 7]) + 2) // 2 * 2  # after the name
        end = start + 4 + int.from_bytes(block[start : start + 4])
        if signature not in _SIGNATURES or end > len(block):
            break
        number = int.from_bytes(block[at + 4 : at + 6]) if signature == b"8BIM" else None
        yield Resource(number, block[start + 4 : end], start)
        at = _after_padding(block, start, end)
    if b"8BIM" + IPTC.to_bytes(2) in block[at:]:
        raise Malformed("the Photoshop block around the IPTC is broken")


def replaced(block: bytes, changes: Mapping[tuple[int | None, bytes], bytes]) -> bytes:
    """The block with new data for each resource whose number and old data are in `changes`."""
    patches = []
    for number, old, start in resources(block):
        if (new := changes.get((number, old), old)) != old:
            end = _after_padding(block, start, start + 4 + len(old))
            patches.append(Patch(start, end, len(new).to_bytes(4) + new + bytes(len(new) % 2)))
    return patched(block, patches)


def _after_padding(block: bytes, start: int, end: int) -> int:
    """Data of odd length is followed by a zero, which some programs forget."""
    return end + ((end - start) % 2 and block[end : end + 1] == b"\0")
