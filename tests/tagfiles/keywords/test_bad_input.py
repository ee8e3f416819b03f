"""Broken and oversized files end in a message, with nothing lost."""

import os
import random
import tracemalloc
import zlib

import pytest

from tagger_app.tagfiles.keywords.blocks import MAX_METADATA_BYTES
from tests.tagfiles.keywords.photos import (
    EMBEDDED,
    SIDECAR,
    iptc,
    jpeg,
    packet,
    picture,
    resource,
    subject,
)


@pytest.mark.parametrize(
    ("sidecar", "cause"),
    [
        (subject("a")[:-9], "not well-formed"),
        (b"plain text", "not well-formed"),
        (b"<html/>", "not XMP"),
        (packet("<a>" * 300, "</a>" * 300), "depth"),
        (packet("<a/>" * 500_000), "500,000"),
        (b'<!DOCTYPE x [<!ENTITY e "text">]>' + subject("a"), "document type"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_sidecar_is_reported_and_never_rewritten(folder, sidecar, cause):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", sidecar)
    before = folder.snapshot()
    for outcome in (folder.scan()["a.jpg"], folder.try_save("a.jpg", add=["b"], to=EMBEDDED)):
        assert outcome.stored is None
        assert outcome.error.startswith("a.xmp: ")
        assert cause in outcome.error
    assert folder.snapshot() == before


def test_a_sidecar_in_utf16_is_read_but_not_rewritten(folder):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", subject("é").decode().encode("utf-16"))
    assert folder.tags("a.jpg") == ("é",)
    assert folder.try_save("a.jpg", add=["b"]).error == "a.xmp: the XMP is not in UTF-8"


@pytest.mark.parametrize(
    "content", [jpeg(subject("a")[:-30]), jpeg(iptc=iptc(b"word")[:-2])], ids=["XMP", "IPTC"]
)
def test_broken_keywords_inside_are_covered_by_a_sidecar_only_on_request(folder, content):
    folder.put("a.jpg", content)
    assert folder.scan()["a.jpg"].error.startswith("a.jpg: ")
    assert folder.try_save("a.jpg", add=["b"]).error.startswith("a.jpg: ")
    assert list(folder.snapshot()) == ["a.jpg"]
    assert folder.save("a.jpg", add=["b"], to=SIDECAR).stored.tags == ("b",)
    assert (folder / "a.jpg").read_bytes() == content


def test_oversized_metadata_is_refused_without_being_loaded(folder):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", b"")
    os.truncate(folder / "a.xmp", MAX_METADATA_BYTES + 1)
    stream = zlib.compressobj(1)
    spaces = b"".join(stream.compress(b" " * (1 << 20)) for _ in range(200)) + stream.flush()
    text = b"XML:com.adobe.xmp\0\0" + spaces
    folder.put("b.png", picture("PNG")[:33] + len(text).to_bytes(4) + b"zTXt" + text + bytes(4))
    tracemalloc.start()
    try:
        outcomes = folder.scan()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert ["larger than 32 MB" in each.error for each in outcomes.values()] == [True, True]
    assert peak < 3 * MAX_METADATA_BYTES


def test_a_photo_that_vanishes_before_its_save(folder):
    folder.put("a.jpg", jpeg())
    store = folder.store()
    (folder / "a.jpg").unlink()
    assert folder.try_save("a.jpg", add=["b"], store=store).error.startswith("a.jpg: ")
    assert not folder.snapshot()


def samples():
    xmp, record = subject("a", "b"), iptc(b"a", b"b")
    exif = picture("TIFF", tiffinfo={40094: "a;b".encode("utf-16-le")})[:200]
    return {
        "JPEG": jpeg(xmp, record, b"x" * 16),
        "Exif": picture(exif=b"Exif\0\0" + exif),
        "PNG": picture("PNG", exif=b"Exif\0\0" + exif),
        "TIFF": picture("TIFF", tiffinfo={700: xmp, 34377: resource(0x404, record)}),
        "WEBP": picture("WEBP", xmp=xmp),
        "AVIF": picture("AVIF", xmp=xmp),
    }


@pytest.mark.parametrize("format", samples())
def test_a_mangled_picture_is_saved_rightly_or_left_alone(folder, format):
    sample, chance = samples()[format], random.Random(0)
    for _ in range(100):
        data = bytearray(sample)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(min(len(data), chance.choice([200, 1200])))
            data[at : at + chance.choice([1, 1, 1, 4])] = [chance.choice([0, 1, 255, at % 256])]
        (folder / "a.jpg.xmp").unlink(missing_ok=True)
        folder.put("a.jpg", data)
        folder.last.clear()
        first = folder.scan()["a.jpg"]
        outcome = folder.try_save("a.jpg", add=["new"], to=EMBEDDED)
        if "a.jpg" not in outcome.written:
            assert (folder / "a.jpg").read_bytes() == data
        if not outcome.error:
            assert set(folder.fresh_tags("a.jpg")) == {*first.stored.tags, "new"}
