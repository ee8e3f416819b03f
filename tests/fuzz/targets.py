"""What must hold for any bytes at all. Each target has seeds, from which the fuzzer starts."""

import io
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image, PngImagePlugin

from tagger_app.domain.errors import FileError
from tagger_app.domain.storage import Source
from tagger_app.library.fingerprint import fingerprint
from tagger_app.tagfiles.captions.syntax import CommaSeparated, OnePerLine
from tagger_app.tagfiles.keywords import iptc, metadata
from tagger_app.tagfiles.keywords.blocks import Block, Kind
from tagger_app.tagfiles.keywords.holders import read_pictures
from tagger_app.tagfiles.keywords.problems import Malformed
from tagger_app.tagfiles.keywords.rewriting import rewrite_picture
from tagger_app.tagfiles.keywords.sidecars import DEVELOPED, Place
from tagger_app.tagfiles.tables.parse import parse_table
from tagger_app.tagfiles.tables.table import Change
from tests.tagfiles.keywords import photos

NEW = "nëw"
_SCRATCH = tempfile.TemporaryDirectory()
_ROOT = Path(_SCRATCH.name)


def _pixels(data):
    """As Pillow sees them. None if it can't, or if that would take long."""
    with (
        suppress(Exception),
        Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "TIFF"]) as image,
    ):
        if max(image.size) <= 64:
            return image.size, image.tobytes()
    return None


def _holder(data):
    (_ROOT / "photo").write_bytes(data)
    return read_pictures(_ROOT, [[Place("photo", DEVELOPED)]])[0].inside


def picture(data):
    """A picture is refused, or rewritten with the wanted tags and the same pixels."""
    old = _holder(data)
    assert fingerprint(_ROOT / "photo")
    if not old.writer or old.obstacle:
        return
    wanted = [*old.tags[1:], NEW]
    try:
        rewrite = rewrite_picture(_ROOT, old, old.writer, wanted, rehearse=False)
        rewrite.verify(rewrite.content)
    except Malformed:
        return
    assert set(_holder(rewrite.content).tags) == set(wanted)
    if pixels := _pixels(data):
        assert _pixels(rewrite.content) == pixels


def iptc_block(data):
    with suppress(Malformed):
        before = iptc.read(data)
        changed = iptc.update(data, lambda field, words: [*words, "new"])
        assert iptc.other_content(changed) == iptc.other_content(data)
        assert all("new" in words for _, words in iptc.read(changed))
        assert len(iptc.read(changed)) == len(before)


def xmp_packet(data):
    old = [Block(Kind.XMP, data)]
    with suppress(Malformed):
        wanted = [*metadata.visible(metadata.keywords_in(old).tags)[1:], NEW]
        metadata.verify(old, metadata.revised(old, wanted) or old, wanted)


def caption(data):
    text = data.decode(errors="replace")
    for syntax in (CommaSeparated(), OnePerLine()):
        if not syntax.other_content(text):
            tags = syntax.tags(text)
            edited, refusals = syntax.edit(text, [NEW], set(tags[:1]) - {NEW})
            assert set(tags[1:]) <= set(syntax.tags(edited)) <= {*tags, NEW}
            assert refusals or set(syntax.tags(edited)) == {*tags[1:], NEW}


def table(data):
    """An edit to one file's tags leaves those of the others as they were."""
    text = data.decode(errors="replace")
    with suppress(FileError):
        parsed = parse_table("tags.csv", text, Source())
        before = {row.file: row.tags for row in parsed.rows()}
        file = next(iter(before), "")
        rows = [row for row, name in enumerate(parsed.files) if name == file]
        if not file or NEW in before[file] or parsed.row_refusal(rows) or parsed.refusal(NEW):
            return
        source = Source(separator=parsed.separator)
        edited = parsed.changed([Change(file, rows, (NEW,), (), (), (), {})])
        after = parse_table("tags.csv", edited, source)
        if type(after) is type(parsed):  # else the save is refused
            others = {row.file: row.tags for row in after.rows() if row.file != file}
            assert others == {name: tags for name, tags in before.items() if name != file}


def _seeds():
    xmp = photos.packet(
        photos.bag("dc:subject", "a", "b"),
        photos.bag("lr:hierarchicalSubject", "a|b"),
        photos.bag("digiKam:TagsList", "a/b", kind="Seq"),
        attributes='pdf:Keywords="a, b"',
    )
    record = photos.iptc(b"a", b"b\xe9")
    resources = photos.resource(0x404, record)
    windows = {40094: "a;b".encode("utf-16-le")}
    exif = b"Exif\0\0" + photos.picture("TIFF", tiffinfo=windows)[:200]
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", xmp.decode())
    texts.add_text("Raw profile type iptc", f"\niptc\n{len(resources)}\n{resources.hex()}\n")
    return {
        "jpeg": [
            photos.jpeg(xmp, record, b"x" * 16),
            photos.picture(exif=exif),
            photos.picture("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        ],
        "png": [photos.picture("PNG", pnginfo=texts), photos.picture("PNG", exif=exif)],
        "tiff": [
            photos.picture("TIFF", tiffinfo={700: xmp, 34377: resources, **windows}),
            photos.picture("TIFF", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        ],
        "other": [photos.picture(kind, xmp=xmp) for kind in ("WEBP", "AVIF")],
        "iptc": [record, photos.dataset(1, 90, b"\x1b%G") + record],
        "xmp": [xmp],
        "caption": [b"a, b ||| c\r\nmore", b"\xef\xbb\xbfa\nb\n", b"A dog on a lawn."],
        "table": [
            b'file,tags\na.jpg,x;y\nb.jpg,"y; z"\n',
            b"image;cat;dog\r\na.jpg;1;0\r\nb.jpg;0;1\r\n",
            b"ImageID,LabelName,Confidence\na,x,1\na,y,0\nb,x,1\n",
            b"file,tags\na.jpg,\"['x', 'y']\"\nb.jpg,[]\n",
            b'{"file_name": "a.jpg", "tags": ["x"]}\n{"file_name": "b.jpg", "tags": ["\\u00e9"]}\n',
        ],
    }


SEEDS = _seeds()
TARGETS = dict.fromkeys(("jpeg", "png", "tiff", "other"), picture) | {
    "iptc": iptc_block,
    "xmp": xmp_packet,
    "caption": caption,
    "table": table,
}
FINDS = Path(__file__).with_name("finds")
