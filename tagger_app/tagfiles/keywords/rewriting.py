"""Makes the new bytes of one picture or sidecar, with the check that they must pass."""

import errno
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from tagger_app.domain.files import Stamp, split_suffix
from tagger_app.tagfiles.keywords import metadata, xmp_packet
from tagger_app.tagfiles.keywords.blocks import (
    MAX_METADATA_BYTES,
    TOO_LARGE,
    Block,
    Kind,
    Reader,
    Scan,
    patched,
)
from tagger_app.tagfiles.keywords.formats import Writer, format_of
from tagger_app.tagfiles.keywords.holders import Holder
from tagger_app.tagfiles.keywords.problems import Malformed, Unusual
from tagger_app.tagfiles.safe_write import read_stamped

MAX_PICTURE_BYTES = 1 << 30  # a picture is rewritten in memory


class Rewrite(NamedTuple):
    path: str
    tags: Sequence[str]
    replacing: Stamp | None
    content: bytes = b""  # empty in a rehearsal
    verify: Callable[[bytes], None] | None = None


def rewrite_sidecar(sidecar: Holder, tags: Sequence[str]) -> Rewrite:
    return _sidecar(sidecar.place.path, sidecar.stamp, sidecar.blocks, tags)


def new_sidecar(path: str, picture: Holder, tags: Sequence[str]) -> Rewrite:
    """Starts from the picture's own XMP, which some programs ignore once there is a sidecar."""

    def seeded(packet: bytes) -> Rewrite:
        stem, suffix = split_suffix(picture.place.path)
        if split_suffix(path)[0] == stem:  # or a RAW that arrives later would take it for its own
            packet = xmp_packet.intended_for(packet, suffix)
        return _sidecar(path, None, [Block(Kind.XMP, packet)], tags)

    for block in picture.blocks:
        if block.kind is Kind.XMP:
            with suppress(Malformed):
                return seeded(xmp_packet.padded(block.data, 0))
    return seeded(xmp_packet.BLANK)


def rewrite_picture(
    root: Path, picture: Holder, writer: Writer, tags: Sequence[str], rehearse: bool
) -> Rewrite:
    """Raises `Malformed` if it cannot take them. A rehearsal reads only the headers."""
    if picture.stamp.size > MAX_PICTURE_BYTES:
        raise Unusual(f"it is larger than {MAX_PICTURE_BYTES >> 30} GB")
    path, blocks = picture.place.path, metadata.revised(picture.blocks, tags)
    if rehearse:
        with (root / path).open("rb") as file:
            writer.patches(Reader(file), blocks)
        return Rewrite(path, tags, picture.stamp)

    old, stamp = read_stamped(root / path)
    if stamp != picture.stamp:
        raise OSError(errno.EBUSY, "another program changed it during the save")
    writer.check_whole(Reader(BytesIO(old)))
    surroundings = writer.other_content(Reader(BytesIO(old)))

    def verify(content: bytes) -> None:
        reader, found = Reader(BytesIO(content)), Scan()
        format_of(reader).scan(reader, found)
        metadata.verify(picture.blocks, found.blocks, tags)
        if writer.other_content(Reader(BytesIO(content))) != surroundings:
            raise Malformed("saving would change more than its keywords")

    content = patched(old, writer.patches(Reader(BytesIO(old)), blocks))
    return Rewrite(path, tags, stamp, content, verify)


def _sidecar(path: str, stamp: Stamp | None, old: Sequence[Block], tags: Sequence[str]) -> Rewrite:
    def verify(content: bytes) -> None:
        metadata.verify(old, [Block(Kind.XMP, content)], tags)

    content = (metadata.revised(old, tags) or old)[0].data
    if len(content) > MAX_METADATA_BYTES:
        raise Malformed(TOO_LARGE)
    return Rewrite(path, tags, stamp, content, verify)
