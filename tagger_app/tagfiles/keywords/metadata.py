"""The keywords of all the blocks of one file, taken together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tagger_app.tagfiles.keywords import exif, iptc, photoshop, xmp, xmp_writing
from tagger_app.tagfiles.keywords.blocks import Block, Kind
from tagger_app.tagfiles.keywords.fields import Entries, Rank, Revise
from tagger_app.tagfiles.keywords.merging import merge, visible
from tagger_app.tagfiles.keywords.problems import Malformed
from tagger_app.tagfiles.keywords.revising import Revision
from tagger_app.tagfiles.keywords.xmp_packet import BLANK, is_blank


class Keywords(NamedTuple):
    tags: tuple[str, ...] = ()  # internal ones too
    has_field: bool = False  # even an empty one


def keywords_in(blocks: Sequence[Block]) -> Keywords:
    entries: Entries = []
    for kind, data, _ in blocks:
        if kind is Kind.XMP and not is_blank(data) and xmp.may_have_keywords(data):
            entries += xmp.read(data)
        elif kind is Kind.EXIF:
            entries += exif.read(data)
        elif kind is Kind.XP_KEYWORDS:
            entries += exif.read_xp_keywords(data)
    records, digests = _iptc_and_digests(blocks)
    for record in records:
        entries += iptc.read(record)
    # A digest that does not match means that a program which knows no XMP has changed the IPTC.
    return keywords_of(entries, bool(entries and digests) and not _matching(records, digests))


def keywords_of(entries: Entries, iptc_is_newer: bool = False) -> Keywords:
    if not entries:
        return Keywords()
    has_field = any(field.rank is not Rank.COPY for field, _ in entries)
    return Keywords(merge(entries, iptc_is_newer), has_field)


def revised(blocks: Sequence[Block], wanted: Sequence[str]) -> list[Block]:
    """Those blocks that must change, or be added, for the file to have the wanted tags."""
    revise = Revision(keywords_in(blocks).tags, wanted)
    records, digests = _iptc_and_digests(blocks)
    new_records = {record: iptc.update(record, revise) for record in records}
    for kind, old, _ in blocks:
        if kind is Kind.IPTC and len(old) % 4 == 0:  # a TIFF counts it in words of four bytes
            new_records[old] += bytes(-len(new_records[old]) % 4)
    resources: dict[tuple[int | None, bytes], bytes] = {
        (photoshop.IPTC, old): new for old, new in new_records.items()
    }
    for digest, record in _matching(records, digests).items():
        if new_records[record] != record:
            resources[photoshop.IPTC_DIGEST, digest] = photoshop.digest(new_records[record])

    def updated(block: Block) -> bytes:
        if block.kind is Kind.IPTC:
            return new_records[block.data]
        if block.kind is Kind.PHOTOSHOP:
            return photoshop.replaced(block.data, resources)
        return _updated(block, revise)

    if not any(block.kind is Kind.XMP for block in blocks):
        blocks = [*blocks, Block(Kind.XMP, b"")]
    return [block._replace(data=new) for block in blocks if (new := updated(block)) != block.data]


def verify(old: Sequence[Block], new: Sequence[Block], wanted: Sequence[str]) -> None:
    """Raise unless `new` has just the wanted tags, and says all else that `old` says."""
    before, after = keywords_in(old).tags, keywords_in(new).tags
    if set(after) != {*wanted, *(set(before) - set(visible(before)))}:
        raise Malformed("its keywords would not read back as they were saved")
    for kind in Kind:
        was, now = ([block for block in blocks if block.kind is kind] for blocks in (old, new))
        if [block.data for block in was] == [block.data for block in now]:
            continue
        if list(_other_content(was)) != list(_other_content(now)):
            raise Malformed("saving would change more than its keywords")


def _updated(block: Block, revise: Revise) -> bytes:
    if block.kind is Kind.XMP:
        return xmp_writing.update(BLANK if is_blank(block.data) else block.data, revise)
    update = exif.update if block.kind is Kind.EXIF else exif.update_xp_keywords
    return update(block.data, revise)


def _iptc_and_digests(blocks: Sequence[Block]) -> tuple[list[bytes], list[bytes]]:
    records, digests = [], []
    for kind, data, _ in blocks:
        if kind is Kind.IPTC:
            records.append(data)
        elif kind is Kind.PHOTOSHOP:
            for resource in photoshop.resources(data):
                if resource.number == photoshop.IPTC:
                    records.append(resource.data)
                elif resource.number == photoshop.IPTC_DIGEST:
                    digests.append(resource.data)
    return records, digests


def _matching(records: list[bytes], digests: list[bytes]) -> dict[bytes, bytes]:
    """The digests that are true, each with its IPTC. Padding may or may not have been counted."""
    return {
        digest: record
        for record in records
        for form in (record, record.rstrip(b"\0"))
        if (digest := photoshop.digest(form)) in digests
    }


def _other_content(blocks: Sequence[Block]) -> Iterator[object]:
    for kind, data, _ in blocks:
        if kind is Kind.XMP and not is_blank(data):
            yield from xmp.other_content(data)
        elif kind is Kind.EXIF:
            yield from exif.other_content(data)
        elif kind is Kind.IPTC:
            yield from iptc.other_content(data)
        elif kind is Kind.PHOTOSHOP:
            for number, value, _ in photoshop.resources(data):
                if number == photoshop.IPTC:
                    yield from iptc.other_content(value)
                elif number != photoshop.IPTC_DIGEST:
                    yield number, value
