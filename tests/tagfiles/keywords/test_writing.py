"""What a save puts into a file, as exiftool and Pillow see it."""

import hashlib
import io
import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from tagger_app.domain.tags import distinct
from tagger_app.tagfiles.keywords import xmp_writing
from tests.tagfiles.keywords.photos import (
    EMBEDDED,
    Folder,
    bag,
    dataset,
    exiftool,
    iptc,
    jpeg,
    packet,
    picture,
    resource,
    seen,
    segment,
    subject,
)

EVERY_FIELD = [
    *(
        f"-{field}={word}"
        for field in (
            "Subject",
            "WeightedFlatSubject",
            "LastKeywordIPTC",
            "XMP-acdsee:Keywords",
            "IPTC:Keywords",
        )
        for word in ("Pets", "Rex", "sea")
    ),
    *(
        f"-{f}={tag}"
        for f in ("HierarchicalSubject", "XMP-mediapro:CatalogSets", "IPTC:CatalogSets")
        for tag in ("Pets|Rex", "sea")
    ),
    *(f"-{f}={tag}" for f in ("TagsList", "LastKeywordXMP") for tag in ("Pets/Rex", "sea")),
    '-XMP-acdsee:Categories=<Categories><Category Assigned="0">Pets<Category Assigned="1">Rex'
    '</Category></Category><Category Assigned="1">sea</Category></Categories>',
    "-KeywordInfo={Hierarchy=[{Keyword=Pets,Children=[{Keyword=Rex}]},{Keyword=sea}]}",
    "-XMP-pdf:Keywords=Pets, Rex, sea",
    "-XPKeywords=Pets;Rex;sea",
    "-RegionInfo={RegionList=[{Name=Rex,Type=Face}]}",
    "-Artist=Ann",
    "-IPTC:City=Bari",
]
KEYWORD_FIELD = re.compile("Subject|Keyword|TagsList|CatalogSets|Categories")


def frames(data):
    return [frame.tobytes() for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


@pytest.fixture(scope="module")
def fully_tagged(tmp_path_factory):
    """A picture of each writable format, with keywords in every field."""
    root = tmp_path_factory.mktemp("tagged")
    for format in ("JPEG", "PNG", "TIFF"):
        (root / f"a.{format}").write_bytes(picture(format))
    exiftool(*EVERY_FIELD, root)
    return {path.suffix[1:]: path.read_bytes() for path in root.iterdir()}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF"])
def test_every_field_is_updated_and_nothing_else(folder, fully_tagged, format):
    name = f"a.{format}"
    folder.put(name, fully_tagged[format])
    before = seen(folder / name)
    assert folder.tags(name) == ("Pets|Rex", "sea")
    folder.save(name, add=["Städte|東京", "AC/DC"], remove=["Pets|Rex"])

    after = seen(folder / name)
    keyword_fields = {field for field in before if KEYWORD_FIELD.search(field)}
    assert len(keyword_fields) == 15
    for field in before.keys() - keyword_fields:
        assert after[field] == before[field] or field == "File:CurrentIPTCDigest"
    for field in keyword_fields:
        assert not re.search("Pets|Rex", str(after[field]))
        assert re.search("sea|東京", str(after[field]))
    words = ["sea", "Städte", "東京", "AC/DC"]
    assert after["XMP-dc:Subject"] == after["IPTC:Keywords"] == words
    assert after["IFD0:XPKeywords"] == ";".join(words)
    assert after["XMP-pdf:Keywords"] == ", ".join(words)
    assert after["XMP-lr:HierarchicalSubject"] == ["sea", "Städte|東京", "AC/DC"]
    assert after["XMP-digiKam:TagsList"] == ["sea", "Städte/東京"]
    assert after["XMP-mwg-rs:RegionName"] == "Rex"
    assert frames((folder / name).read_bytes()) == frames(fully_tagged[format])

    assert folder.save(name, remove=folder.tags(name)).stored.tags == ()
    assert b"sea" not in (folder / name).read_bytes()
    assert b"<dc:subject>" in (folder / name).read_bytes()


def test_any_text_reads_back_as_typed(tmp_path_factory, fully_tagged):
    folder = Folder(tmp_path_factory.mktemp("text"))
    letters = st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufffe\uffff")
    pieces = st.sampled_from([*"ab |/;,<&\"'\r\n", "sea", "Pets", "é" * 40]) | letters
    tags = st.lists(st.lists(pieces, min_size=1, max_size=5).map("".join), max_size=4).map(distinct)

    @given(st.sampled_from(sorted(fully_tagged)), tags, st.data())
    def check(format, added, data):
        folder.last.clear()
        folder.put("a.jpg", fully_tagged[format])
        expected = {"Pets|Rex", "sea", *added}
        assert set(folder.try_save("a.jpg", add=added).stored.tags) == expected
        removed = data.draw(st.sets(st.sampled_from(sorted(expected))))
        assert not folder.try_save("a.jpg", remove=removed).error
        assert set(folder.fresh_tags("a.jpg")) == expected - removed
        assert list(folder.snapshot()) == ["a.jpg"]

    check()


@pytest.mark.parametrize("tag", ["bell\a", "darktable|mine", "\uffff"])
def test_a_tag_that_cannot_be_held_is_refused_and_the_rest_saved(folder, tag):
    folder.put("a.jpg", jpeg())
    outcome = folder.try_save("a.jpg", add=[tag, "fine"])
    assert outcome.error.startswith("a.jpg: ")
    assert repr(tag) in outcome.error
    assert folder.fresh_tags("a.jpg") == outcome.stored.tags == ("fine",)


def test_flat_parts_stay_while_a_tag_or_darktable_needs_them(folder):
    flat = bag("dc:subject", "a", "b", "c", "darktable", "format", "flat")
    paths = bag("lr:hierarchicalSubject", "a|b", "a|c", "darktable|format", "format")
    folder.put("a.jpg", jpeg(packet(flat, paths)))
    folder.save("a.jpg", remove=["a|b", "format"])
    fields = seen(folder / "a.jpg")
    assert fields["XMP-dc:Subject"] == ["a", "c", "darktable", "format", "flat"]
    assert fields["XMP-lr:HierarchicalSubject"] == ["a|c", "darktable|format", "flat"]


def test_outdated_copies_do_not_return_when_the_last_tag_goes(folder):
    folder.put("a.jpg", jpeg(subject("a"), iptc(b"outdated")))
    assert folder.save("a.jpg", remove=["a"]).stored.tags == ()


def test_a_sidecar_keeps_every_other_byte(folder):
    lines = [
        "\ufeff<?xml version='1.0' encoding='UTF-8'?>",
        "<!-- <dc:subject> -->",
        "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>",
        "\t<r:Description xmlns:d='http://purl.org/dc/elements/1.1/'",
        "\t    d:format = 'a>b' xmlns:l='http://ns.adobe.com/lightroom/1.0/'>",
        "\t\t<d:subject><r:Seq>",
        "\t\t\t<r:li xml:lang='fr'>caf&#233;</r:li>",
        "\t\t\t<r:li>old</r:li></r:Seq></d:subject>",
        "\t\t<l:hierarchicalSubject><r:Bag><r:li>old</r:li><r:li>café</r:li></r:Bag>",
        "\t\t</l:hierarchicalSubject><d:source><![CDATA[<x>]]></d:source>",
        "\t</r:Description>",
        "</r:RDF>",
    ]
    old = "\r\n".join(lines).encode()
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", old)
    folder.save("a.jpg", add=["<new>"], remove=["old"])
    new = b"<r:li>&lt;new&gt;</r:li>"
    moved = "<r:li>old</r:li><r:li>café</r:li>".encode(), "<r:li>café</r:li>".encode() + new
    assert (folder / "a.xmp").read_bytes() == old.replace(*moved).replace(b"<r:li>old</r:li>", new)


@pytest.mark.parametrize(
    "sidecar",
    [
        packet(attributes="dc:subject='old' pdf:Keywords='old'"),
        packet("<dc:subject>old</dc:subject><lr:hierarchicalSubject/>"),
        packet("<dc:subject><rdf:Bag/></dc:subject>", bag("dc:subject", "old")),
        b'<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>',
        b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>',
        b"",
    ],
    ids=["attributes", "text", "twice", "no description", "no rdf", "empty"],
)
def test_each_way_of_writing_rdf(folder, sidecar):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", sidecar)
    assert folder.save("a.jpg", add=["it's", "b"], remove=["old"]).stored.tags == ("it's", "b")
    assert b"old" not in (folder / "a.xmp").read_bytes()


@pytest.mark.parametrize("is_stale", [False, True])
def test_iptc_gets_a_cut_copy_and_keeps_the_meaning_of_its_digest(folder, is_stale):
    record, long = iptc(b"a"), "x" + "é" * 40
    digest = b"x" * 16 if is_stale else hashlib.md5(record).digest()
    folder.put("a.jpg", jpeg(subject("a"), record, digest))
    assert folder.save("a.jpg", add=[long]).stored.tags == ("a", long)
    fields = seen(folder / "a.jpg")
    assert fields["IPTC:Keywords"] == ["a", long[:32]]
    assert (fields["Photoshop:IPTCDigest"] != fields["File:CurrentIPTCDigest"]) == is_stale
    assert folder.save("a.jpg", remove=[long]).stored.tags == ("a",)


def test_iptc_in_an_old_character_set_stays_in_it(folder):
    folder.put("a.jpg", jpeg(iptc=iptc(b"a") + dataset(2, 90, "Köln".encode("cp1252"))))
    folder.save("a.jpg", add=["Möwe", "東京"])
    fields = seen(folder / "a.jpg")
    assert (fields["IPTC:City"], fields["IPTC:Keywords"]) == ("Köln", ["a", "Möwe"])
    assert fields["XMP-dc:Subject"] == ["a", "Möwe", "東京"]


def test_photoshop_resources_spread_over_two_segments(folder):
    block = resource(0xFA0, b"x" * 70_000) + resource(0x404, iptc(b"a"))
    pieces = (segment(0xED, b"Photoshop 3.0\0" + part) for part in (block[:60_000], block[60_000:]))
    folder.put("a.jpg", jpeg(extra=b"".join(pieces)))
    folder.save("a.jpg", add=["b"])
    assert seen(folder / "a.jpg")["IPTC:Keywords"] == ["a", "b"]


@pytest.mark.parametrize("xmp_follows_index", [False, True])
def test_a_multi_picture_index_stays_true(folder, xmp_follows_index):
    old = picture("MPO", save_all=True, append_images=[Image.new("RGB", (24, 16), "red")])
    if xmp_follows_index:  # in the place of the comment that Pillow puts there
        xmp = b"http://ns.adobe.com/xap/1.0/\0" + subject("a")
        old = picture("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))], comment=xmp)
        old = old.replace(segment(0xFE, xmp), segment(0xE1, xmp), 1)
        assert old.index(b"MPF\0") < old.index(xmp)
    folder.put("a.jpg", old)
    folder.save("a.jpg", add=["new"], to=EMBEDDED)
    new = (folder / "a.jpg").read_bytes()
    assert len(frames(new)) == 2
    assert frames(new) == frames(old)
    sizes = [Image.open(io.BytesIO(data)).mpinfo[0xB002][0]["Size"] for data in (old, new)]
    assert sizes[1] - sizes[0] == len(new) - len(old) > 0


def test_a_tiff_keeps_its_pages_where_they_are_and_stops_growing(folder):
    old = picture("TIFF", save_all=True, append_images=[Image.new("RGB", (8, 8), "red")])
    folder.put("a.tif", old)
    folder.save("a.tif", add=["a"], to=EMBEDDED)
    once = (folder / "a.tif").read_bytes()
    assert once[8 : len(old)] == old[8:]
    assert frames(once) == frames(old)
    folder.save("a.tif", add=["b"])
    assert (folder / "a.tif").stat().st_size == len(once)
    assert seen(folder / "a.tif")["XMP-dc:Subject"] == ["a", "b"]


def test_a_tiff_whose_entries_are_out_of_order(folder):
    plain = picture("TIFF")
    folder.put("a.tif", plain[:10] + plain[22:34] + plain[10:22] + plain[34:])
    assert folder.save("a.tif", add=["a"], to=EMBEDDED).written == ("a.tif",)
    assert frames((folder / "a.tif").read_bytes()) == frames(plain)


def test_compressed_xmp_after_the_pixels_of_a_png(folder):
    body = b"iTXtXML:com.adobe.xmp\0\1\0en\0\0" + zlib.compress(subject("a"))
    chunk = (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    folder.put("a.png", picture("PNG")[:-12] + chunk + picture("PNG")[-12:])
    assert folder.save("a.png", add=["b"]).written == ("a.png",)
    assert seen(folder / "a.png")["XMP-dc:Subject"] == ["a", "b"]


@pytest.mark.parametrize("fault", [(b">new<", b">other<"), (b">4<", b">5<")])
@pytest.mark.parametrize("name", ["a.jpg", "a.xmp"])
def test_a_faulty_rewrite_never_replaces_the_file(folder, monkeypatch, name, fault):
    xmp = packet(bag("dc:subject", "a"), "<xmp:Rating>4</xmp:Rating>")
    folder.put("a.jpg", jpeg())
    folder.put(name, xmp if name == "a.xmp" else jpeg(xmp))
    update, before = xmp_writing.update, folder.snapshot()
    monkeypatch.setattr(xmp_writing, "update", lambda *given: update(*given).replace(*fault))
    assert folder.try_save("a.jpg", add=["new"]).error.startswith(f"{name}: ")
    assert folder.snapshot() == before
