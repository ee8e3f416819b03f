"""Which files a save goes to."""

import pytest

from tests.tagfiles.keywords.photos import (
    EMBEDDED,
    SIDECAR,
    SOURCE,
    jpeg,
    packet,
    picture,
    raw,
    seen,
    segment,
    subject,
)


@pytest.mark.parametrize(
    ("files", "to", "written"),
    [
        ({"a.jpg": jpeg()}, SOURCE, {"a.jpg.xmp"}),
        ({"a.jpg": jpeg()}, EMBEDDED, {"a.jpg"}),
        ({"a.jpg": jpeg(subject("x"))}, SOURCE, {"a.jpg"}),
        ({"a.jpg": jpeg(subject("x"))}, SIDECAR, {"a.jpg.xmp"}),
        ({"a.jpg": jpeg(), "a.xmp": subject("x")}, SOURCE, {"a.xmp"}),
        ({"a.jpg": jpeg(), "a.xmp": subject("x")}, EMBEDDED, {"a.jpg", "a.xmp"}),
        ({"a.jpg": jpeg(subject("x")), "a.jpg.xmp": packet()}, SOURCE, {"a.jpg", "a.jpg.xmp"}),
        (
            {"a.jpg": jpeg(), "a.xmp": subject(), "a.jpg.xmp": packet()},
            SOURCE,
            {"a.xmp", "a.jpg.xmp"},
        ),
        ({"a.dng": raw(subject("x"))}, EMBEDDED, {"a.xmp"}),
        ({"a.nef": picture("TIFF")}, EMBEDDED, {"a.xmp"}),
        ({"a.tif": raw()}, EMBEDDED, {"a.tif.xmp"}),
        ({"a.webp": picture("WEBP")}, EMBEDDED, {"a.webp.xmp"}),
        ({"a.png": jpeg()}, EMBEDDED, {"a.png"}),
        ({"a.jpg": b""}, EMBEDDED, {"a.jpg.xmp"}),
        ({"a.jpg": jpeg(subject("x")), "a.dng": raw()}, SOURCE, {"a.jpg", "a.xmp"}),
        ({"a.jpg": jpeg(), "a.dng": raw()}, SIDECAR, {"a.jpg.xmp", "a.xmp"}),
    ],
    ids=lambda value: "+".join(sorted(value)) if isinstance(value, dict | set) else None,
)
def test_where_a_new_keyword_goes(folder, files, to, written):
    for name, content in files.items():
        folder.put(name, content)
    name = next(iter(files))
    before = folder.tags(name)
    outcome = folder.save(name, add=["new"], to=to)
    assert set(outcome.written) == written
    assert set(outcome.stored.tags) == {*before, "new"}


@pytest.mark.parametrize(
    ("inside", "beside", "written"),
    [(True, False, {"a.jpg"}), (False, True, {"a.jpg.xmp"}), (True, True, {"a.jpg", "a.jpg.xmp"})],
)
def test_a_photo_without_keywords_follows_its_library(folder, inside, beside, written):
    folder.put("a.jpg", jpeg())
    folder.put("b.jpg", jpeg(subject("x") if inside else None))
    if beside:
        folder.put("b.xmp", subject("x"))
    for stem in "cd":
        folder.put(f"{stem}.dng", raw())
        folder.put(f"{stem}.xmp", subject("x"))
    folder.scan()
    assert set(folder.save("a.jpg", add=["new"]).written) == written


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (jpeg(packet(f"<xmp:Label>{'x' * 64_800}</xmp:Label>")), "64 KB"),
        (jpeg(extra=segment(0xEB, b"JP\0\1\0\0\0\1\0\0\0\x20jumb\0\0\0\x18jumdc2pa")), "C2PA"),
        (jpeg() + b"AXS!" + bytes(8), "AFCP"),
        (jpeg()[:-20], "cut off"),
        (jpeg(extra=segment(0xE1, b"Exif\0\0MM\0*\x92\x7c\0\x07")) + jpeg(), "preview"),
        (jpeg(packet("<unclosed>")), "not well-formed"),
        (picture("TIFF", big_tiff=True), "BigTIFF"),
        (picture("TIFF")[:-20], "cut off"),
        (picture("PNG")[:-13] + b"?" + picture("PNG")[-12:], "checksum"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusual_picture_gets_a_sidecar_and_a_note(folder, content, cause):
    folder.put("a.jpg", content)
    outcome = folder.try_save("a.jpg", add=["new"], to=EMBEDDED)
    assert outcome.written == ("a.jpg.xmp",)
    assert cause in outcome.note
    assert (folder / "a.jpg").read_bytes() == content
    assert folder.fresh_tags("a.jpg") == ("new",)
    assert not folder.store().left_behind(outcome.stored, EMBEDDED)


def test_embedding_catches_up_with_a_save_to_the_sidecar(folder):
    folder.put("a.jpg", jpeg(subject("stays", "goes")))
    folder.scan()
    assert not folder.store().left_behind(folder.last["a.jpg"], EMBEDDED)
    outcome = folder.save("a.jpg", add=["new"], remove=["goes"], to=SIDECAR)
    assert "goes" in outcome.note
    assert outcome.stored.hidden == ()
    assert folder.store().left_behind(outcome.stored, EMBEDDED)
    assert not folder.store().left_behind(outcome.stored, SOURCE)

    outcome = folder.save("a.jpg", to=EMBEDDED)
    assert outcome.written == ("a.jpg",)
    assert seen(folder / "a.jpg")["XMP-dc:Subject"] == ["stays", "new"]
    assert not folder.store().left_behind(outcome.stored, EMBEDDED)


def test_hidden_keywords_stay_inside(folder):
    folder.put("a.jpg", jpeg(subject("hidden")))
    folder.put("a.xmp", subject("shown"))
    stored = folder.save("a.jpg", add=["new"]).stored
    assert (stored.tags, stored.hidden) == (("shown", "new"), ("hidden",))


def test_a_new_sidecar_starts_from_the_photos_own_xmp(folder):
    folder.put("a.jpg", jpeg(packet("<xmp:Rating>4</xmp:Rating>")))
    folder.save("a.jpg", add=["new"])
    assert seen(folder / "a.jpg.xmp")["XMP-xmp:Rating"] == 4


@pytest.mark.parametrize("names", [("a.cr2", "a.nef"), ("a.jpg", "a.png"), ("a.cr2", "a.png")])
@pytest.mark.parametrize("has_sidecar", [False, True])
def test_photos_with_one_stem_keep_their_tags_apart(folder, names, has_sidecar):
    for name in names:
        folder.put(name, b"")
    if has_sidecar:
        folder.put("a.xmp", subject("old"), modified=4_000_000_000)
    for name, other in (names, names[::-1]):
        before = folder.tags(other)
        folder.save(name, add=[name], remove=["old"])
        assert folder.tags(other) == folder.fresh_tags(other) == before
        assert folder.tags(name) == (name,)


def test_a_raw_that_arrives_later_does_not_take_our_sidecar(folder):
    folder.put("a.nef", raw())
    folder.save("a.nef", add=["nef"])
    folder.put("a.cr2", raw())
    assert folder.fresh_tags("a.cr2") == ()
    assert folder.save("a.cr2", add=["cr2"]).written == ("a.cr2.xmp",)
    assert folder.save("a.nef", add=["more"]).written == ("a.xmp",)


def test_renaming_a_tag_to_itself_writes_nothing(folder):
    folder.put("a.jpg", jpeg(subject("cat")))
    folder.scan()
    outcome = folder.save("a.jpg", add=["cat"], remove=["cat"], to=SIDECAR)
    assert (outcome.written, outcome.stored.tags) == ((), ("cat",))


def test_one_read_only_file_stops_the_photos_whole_save(folder):
    folder.put("a.jpg", jpeg(subject("a")))
    folder.put("a.xmp", subject("a"))
    (folder / "a.jpg").chmod(0o444)
    before = folder.snapshot()
    assert folder.try_save("a.jpg", add=["b"]).error == "a.jpg: the file is read-only"
    assert folder.snapshot() == before
