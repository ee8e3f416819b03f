"""Past a limit comes a quick refusal, in a process with little memory and time."""

import os
import resource
import zlib

import pytest
from PIL import Image

from tests.collection import draw_photo, snapshot
from tests.end_to_end.programs import command
from tests.tagfiles.keywords.photos import packet, picture, subject

MEGABYTE = 1 << 20
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
LAUGHS = f'<!DOCTYPE x [<!ENTITY e0 "ha">{ENTITIES}]>'.encode() + packet(
    "<dc:subject>&e12;</dc:subject>"
)


def capped(*words, megabytes=200, seconds=10):
    """The caps hold for each worker process too."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MEGABYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    result = command(*words, preexec_fn=cap)
    assert "unexpected" not in result.stderr and result.returncode in (0, 1, 2), result.stderr
    return result


@pytest.mark.parametrize(
    ("name", "start", "megabytes", "cause"),
    [
        ("a.jpg.xmp", subject("a"), 3000, "larger than 32 MB"),
        ("a.jpg.xmp", packet("<a>" * 200_000, "</a>" * 200_000), 0, "depth"),
        ("a.jpg.xmp", packet("<a/>" * 5_000_000), 0, "500,000 XML tags"),
        ("a.jpg.xmp", LAUGHS, 0, "XMP"),
        ("tags.csv", b"file,tags\na.jpg,x\n", 3000, "limit of 512 MB"),
        ("tags.jsonl", b'{"file": "a.jpg", "tags": ' + b"[" * 200_000, 0, "too deep"),
        ("a.txt", b"x, y\n", 3000, "limit of 4 MB"),
    ],
    ids=["sidecar", "nesting", "elements", "entities", "table", "JSON nesting", "caption"],
)
def test_tag_files(tmp_path, name, start, megabytes, cause):
    draw_photo(tmp_path / "a.jpg")
    (tmp_path / name).write_bytes(start)
    os.truncate(tmp_path / name, size := max(len(start), megabytes * MEGABYTE))
    [line] = capped("tags", tmp_path).stderr.splitlines()
    assert f"{name}: " in line and cause in line
    assert (tmp_path / name).stat().st_size == size


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("(-" * 3000 + "a" + ")" * 3000, "20 levels"),
        ("a OR " * 1000 + "a", "200 terms"),
        ("(" * 100_000, "10,000 characters"),
    ],
    ids=["nesting", "terms", "length"],
)
def test_searches(photos, query, cause):
    result = capped("tags", photos, "--query", query)
    assert result.returncode == 2 and cause in result.stderr


def test_a_panorama_is_read_and_a_bomb_is_not(tmp_path):
    Image.new("RGB", (40_000, 5_000), "teal").save(tmp_path / "panorama.jpg")
    header = b"IHDR" + (60_000).to_bytes(4) * 2 + picture("PNG")[24:29]
    bomb = picture("PNG")[:12] + header + zlib.crc32(header).to_bytes(4) + picture("PNG")[33:]
    (tmp_path / "bomb.png").write_bytes(bomb)
    before = snapshot(tmp_path)
    result = capped("index", tmp_path, megabytes=700, seconds=60)
    assert result.stderr == "bomb.png: the picture has more than 500 megapixels\n"
    assert "1 newly analysed" in result.stdout
    assert snapshot(tmp_path) == before
