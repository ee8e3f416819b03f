"""What a first reading makes of the fields and the files."""

import hashlib
from xml.sax.saxutils import escape

import pytest

from tests.tagfiles.keywords.photos import bag, exiftool, iptc, jpeg, packet, picture, raw, subject

LONG = "long " * 20 + "end"
CATEGORIES = (
    '<Categories><Category Assigned="0">Pets<Category Assigned="1">R&D</Category></Category>'
    "</Categories>"
)


def paths(*entries):
    return bag("lr:hierarchicalSubject", *entries)


@pytest.mark.parametrize(
    ("properties", "tags"),
    [
        ([bag("dc:subject", "A", "B"), paths("A")], ["A", "B"]),
        (
            [
                bag("dc:subject", "trip", "föhr", "2024", "darktable", "format", "orf"),
                paths("trip|föhr|2024", "darktable|format|orf"),
            ],
            ["trip|föhr|2024"],
        ),
        ([bag("dc:subject", "Kaunas", "Kaūnas", "Kau\u0304nas")], ["Kaunas", "Kaūnas"]),
        (
            [bag("dc:subject", "z", "007", "Paris, France", kind="Seq")],
            ["z", "007", "Paris, France"],
        ),
        (["<dc:subject>alone</dc:subject>"], ["alone"]),
        ([paths("a|b"), bag("digiKam:TagsList", "a/b", "c/d", kind="Seq")], ["a|b", "c|d"]),
        ([paths("Bands|AC/DC"), bag("digiKam:TagsList", "Bands/AC/DC")], ["Bands|AC/DC"]),
        ([bag("dc:subject", "AC/DC"), bag("digiKam:TagsList", "AC/DC")], ["AC/DC"]),
        ([bag("MicrosoftPhoto:LastKeywordXMP", "a/b")], ["a|b"]),
        ([bag("mediapro:CatalogSets", "a|b/c")], ["a|b/c"]),
        ([f"<acdsee:categories>{escape(CATEGORIES)}</acdsee:categories>"], ["Pets|R&D"]),
        ([bag("dc:subject"), bag("acdsee:keywords", "a")], ["a"]),
        (['<pdf:Keywords>a; "b, c", d</pdf:Keywords>'], ["a", "b, c", "d"]),
        ([bag("dc:subject", "a"), "<pdf:Keywords>old</pdf:Keywords>"], ["a"]),
        ([bag("lr:weightedFlatSubject", "a")], []),
        ([f'<xmp:Other rdf:parseType="Resource">{bag("dc:subject", "a")}</xmp:Other>'], []),
        (
            [bag("q:subject", "a").replace(">", ' xmlns:q="http://purl.org/dc/elements/1.1/">', 1)],
            ["a"],
        ),
        ([bag("dc:subject", "a").replace(">", ' xmlns:dc="urn:other">', 1)], []),
    ],
)
def test_xmp_fields(folder, properties, tags):
    folder.put("a.jpg", jpeg(packet(*properties)))
    assert list(folder.tags("a.jpg")) == tags
    assert list(folder.tags("a.jpg")) == tags


@pytest.mark.parametrize(
    ("keyword", "tag"),
    [
        ("Größe".encode(), "Größe"),
        ("Café €".encode("cp1252"), "Café €"),
        (("x" + "é" * 40).encode()[:64], "x" + "é" * 31),
        (b"ends\0", "ends"),
    ],
)
def test_iptc_without_a_character_set(folder, keyword, tag):
    folder.put("a.jpg", jpeg(iptc=iptc(keyword)))
    assert folder.tags("a.jpg") == (tag,)


def test_iptc_joins_xmp_only_where_its_digest_is_stale(folder):
    record = iptc(b"b", LONG.encode()[:64])
    for name, digest in {
        "none": None,
        "true": hashlib.md5(record).digest(),
        "stale": b"x" * 16,
    }.items():
        folder.put(f"{name}.jpg", jpeg(subject(LONG), record, digest))
    assert folder.tags("none.jpg") == folder.tags("true.jpg") == (LONG,)
    assert folder.tags("stale.jpg") == (LONG, "b")


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "GIF", "AVIF"])
def test_keywords_that_exiftool_wrote(folder, format):
    name = f"a.{format.lower()}"
    folder.put(name, picture(format))
    exiftool("-Subject=東京", "-HierarchicalSubject=a|b", folder / name)
    (folder / name).rename(folder / "misnamed.bmp")
    assert folder.tags("misnamed.bmp") == ("a|b", "東京")


def test_raw_layouts(folder):
    box = bytes.fromhex("be7acfcb97a942e89c71999491e3afac") + subject("cr3")
    folder.put("a.cr3", b"\0\0\0\x0cftypcrx " + (len(box) + 8).to_bytes(4) + b"uuid" + box)
    header = b"FUJIFILMCCD-RAW ".ljust(84, b"\0") + (88).to_bytes(4)
    folder.put("b.raf", header + jpeg(subject("raf")))
    folder.put("c.dng", raw(subject("dng")))
    folder.put("d.orf", b"IIRO" + raw(subject("orf"))[4:])
    for name, outcome in folder.scan().items():
        assert outcome.stored.tags == (name[-3:],)


def test_a_sidecar_with_a_keyword_field_hides_the_inside(folder):
    for name, sidecar in {"a": subject("out"), "b": subject(), "c": packet()}.items():
        folder.put(f"{name}.jpg", jpeg(subject("in")))
        folder.put(f"{name}.jpg.XMP", sidecar)
    found = [(each.stored.tags, each.stored.hidden) for each in folder.scan().values()]
    assert found == [(("out",), ("in",)), ((), ("in",)), (("in",), ())]


@pytest.mark.parametrize(("moment", "tag"), [(500, "long"), (2000, "short")])
def test_the_newer_of_two_sidecars_wins(folder, moment, tag):
    folder.put("a.jpg", jpeg())
    folder.put("a.jpg.xmp", subject("long"), modified=1000)
    folder.put("a.xmp", subject("short"), modified=moment)
    assert folder.tags("a.jpg") == (tag,)


def test_sidecar_names_compare_in_nfc(folder):
    folder.put("fo\u0308hr.JPG", jpeg())
    folder.put("föhr.jpg.xmp", subject("a"))
    [outcome] = folder.scan().values()
    assert outcome.stored.tags == ("a",)


def test_a_pair_has_the_tags_of_both_and_the_short_name_is_the_raws(folder):
    folder.put("a.jpg", jpeg(subject("jpeg")))
    folder.put("a.dng", raw(subject("hidden")))
    folder.put("a.png", picture("PNG"))
    folder.put("a.xmp", subject("raw"))
    assert folder.tags("a.jpg") == ("jpeg", "raw")
    assert folder.tags("a.png") == ()


def test_reading_changes_nothing_and_usually_needs_no_memo(folder):
    folder.put("a.jpg", jpeg(subject("a")))
    folder.put("b.jpg", jpeg())
    before = folder.snapshot()
    assert [outcome.stored.memo for outcome in folder.scan().values()] == ["", ""]
    assert folder.snapshot() == before
