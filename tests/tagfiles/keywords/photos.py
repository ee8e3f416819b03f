"""Builds photos and sidecars, drives the store, and asks exiftool what it sees."""

import io
import json
import os
import shutil
import subprocess
from xml.sax.saxutils import escape

import pytest
from PIL import Image

from tagger_app.domain.storage import Destination, Edit, Source, Stored
from tagger_app.library.walk import walk
from tagger_app.tagfiles.keywords.store import KeywordStore

SOURCE, SIDECAR, EMBEDDED = Destination
NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0",
    "mediapro": "http://ns.iview-multimedia.com/mediapro/1.0/",
    "acdsee": "http://ns.acdsee.com/iptc/1.0/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
}


def bag(name, *entries, kind="Bag"):
    items = "".join(f"<rdf:li>{escape(entry)}</rdf:li>" for entry in entries)
    return f"<{name}><rdf:{kind}>{items}</rdf:{kind}></{name}>"


def packet(*properties, attributes=""):
    namespaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" {namespaces} {attributes}>{"".join(properties)}'
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def subject(*words):
    return packet(bag("dc:subject", *words))


def picture(format="JPEG", **options):
    data = io.BytesIO()
    Image.radial_gradient("L").resize((24, 16)).convert("RGB").save(data, format, **options)
    return data.getvalue()


def segment(marker, payload):
    return bytes([0xFF, marker]) + (len(payload) + 2).to_bytes(2) + payload


def dataset(record, number, value):
    return bytes([0x1C, record, number]) + len(value).to_bytes(2) + value


def iptc(*keywords):
    return dataset(2, 0, b"\0\4") + b"".join(dataset(2, 25, word) for word in keywords)


def resource(number, data):
    return (
        b"8BIM"
        + number.to_bytes(2)
        + bytes(2)
        + len(data).to_bytes(4)
        + data
        + bytes(len(data) % 2)
    )


def jpeg(xmp=None, iptc=None, digest=None, extra=b""):
    if xmp:
        extra += segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + xmp)
    if iptc:
        resources = resource(0x404, iptc) + (resource(0x425, digest) if digest else b"")
        extra += segment(0xED, b"Photoshop 3.0\0" + resources)
    plain = picture()
    return plain[:20] + extra + plain[20:]  # after the JFIF segment


def raw(xmp=None):
    """The layout of a DNG."""
    return picture("TIFF", tiffinfo={50706: b"\1\4\0\0"} | ({700: xmp} if xmp else {}))


def exiftool(*arguments):
    if not shutil.which("exiftool"):
        pytest.skip("needs exiftool")
    command = ["exiftool", "-q", "-q", "-m", "-overwrite_original", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def seen(path, *options):
    """Every field that exiftool finds in the file's content, by `group:name`."""
    [fields] = json.loads(exiftool("-j", "-a", "-G1", "-b", "-e", "--System:all", *options, path))
    return fields


class Folder:
    """Uses the store as a library does: it keeps each photo's last reading."""

    def __init__(self, root):
        self.root = root
        self.last = {}

    def __truediv__(self, name):
        return self.root / name

    def put(self, name, content, modified=None):
        (self / name).write_bytes(content)
        if modified:
            os.utime(self / name, (modified, modified))

    def snapshot(self):
        return {p.name: (p.read_bytes(), p.stat().st_mtime_ns) for p in self.root.iterdir()}

    def store(self):
        return KeywordStore(walk(self.root)[0], Source())

    def scan(self):
        store = self.store()
        outcomes = {each.photo: each for each in store.read(store.listing.photos, self.last)}
        self.last |= {name: each.stored for name, each in outcomes.items() if each.stored}
        return outcomes

    def tags(self, name):
        outcome = self.scan()[name]
        assert not outcome.error
        return outcome.stored.tags

    def fresh_tags(self, name):
        return Folder(self.root).tags(name)

    def edit(self, store, name, add=(), remove=()):
        [photo] = [photo for photo in store.listing.photos if photo.path == name]
        return Edit(photo, self.last.get(name, Stored()), tuple(add), tuple(remove))

    def try_save(self, name, add=(), remove=(), to=SOURCE, store=None):
        store = store or self.store()
        store.learn_habit(self.last.values())
        [outcome] = store.write([self.edit(store, name, add, remove)], to)
        if outcome.stored:
            self.last[name] = outcome.stored
        return outcome

    def save(self, name, add=(), remove=(), to=SOURCE):
        """Save, and hold the store to what it promises of every save."""
        store = self.store()
        store.learn_habit(self.last.values())
        edit, before = self.edit(store, name, add, remove), self.snapshot()
        [plan] = store.plan([edit], to)
        assert self.snapshot() == before
        outcome = self.try_save(name, add, remove, to, store)
        assert not outcome.error
        changed = {file for file, state in self.snapshot().items() if before.get(file) != state}
        assert changed == set(outcome.written) == set(plan.files)
        assert outcome.stored.version == self.store().version(edit.photo)
        assert set(self.fresh_tags(name)) == set(outcome.stored.tags)
        assert self.scan()[name].stored == outcome.stored
        return outcome
