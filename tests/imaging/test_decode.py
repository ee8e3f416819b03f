import subprocess

import numpy as np
import pytest
from PIL import Image, ImageCms

from tagger_app.domain.errors import FileError
from tagger_app.imaging.decode import decode

UPRIGHT = np.kron([[0, 50, 100], [150, 200, 250]], np.ones((32, 32))).astype(np.uint8)
STORED = dict(
    enumerate(
        [
            *(UPRIGHT, UPRIGHT[:, ::-1], UPRIGHT[::-1, ::-1], UPRIGHT[::-1]),
            *(UPRIGHT.T, UPRIGHT.T[::-1], UPRIGHT.T[::-1, ::-1], UPRIGHT.T[:, ::-1]),
        ],
        start=1,
    )
)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
@pytest.mark.parametrize("orientation", STORED)
def test_orientations_whatever_the_suffix(tmp_path, kind, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    Image.fromarray(STORED[orientation]).save(tmp_path / "a.bmp", kind, exif=exif)
    picture = decode(tmp_path / "a.bmp", None)
    assert picture.size == picture.image.size == (96, 64)
    assert np.abs(np.asarray(picture.image, int)[..., 0] - UPRIGHT).mean() < 3


@pytest.mark.parametrize(
    ("mode", "value", "name", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "a.jpg", (255, 0, 0)),
        ("LAB", (128, 128, 128), "a.tif", (119, 119, 119)),
        ("I;16", 32768, "a.png", (128, 128, 128)),
        ("F", 0.25, "a.tif", (64, 64, 64)),
        ("P", (10, 200, 30), "a.gif", (10, 200, 30)),
        ("RGBA", (255, 0, 0, 128), "a.png", (255, 127, 127)),
        ("LA", (0, 0), "a.png", (255, 255, 255)),
        ("1", 1, "a.bmp", (255, 255, 255)),
    ],
)
def test_kinds_of_pixel(tmp_path, mode, value, name, expected):
    Image.new(mode, (90, 50), value).save(tmp_path / name)
    image = decode(tmp_path / name, 20).image
    assert image.size == (45, 25)
    assert image.getpixel((9, 9)) == pytest.approx(expected, abs=2)


def test_profile_is_applied_and_a_broken_one_ignored(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    for profile, expected in (swapped, (0, 0, 200)), (b"junk", (200, 0, 0)):
        Image.new("RGB", (4, 4), (200, 0, 0)).save(tmp_path / "a.png", icc_profile=profile)
        assert decode(tmp_path / "a.png", 9).image.getpixel((0, 0)) == pytest.approx(
            expected, abs=2
        )


@pytest.mark.parametrize("group", ["EXIF", "XMP"])
def test_capture_time(tmp_path, group):
    path = tmp_path / "a.jpg"
    Image.new("RGB", (8, 8)).save(path)
    assert decode(path, None).taken is None
    subprocess.run(["exiftool", f"-{group}:DateTimeOriginal=2001:09:09 01:46:40", path], check=True)
    assert decode(path, None).taken == 1e9


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "GIF", "BMP"])
def test_cut_off(tmp_path, kind):
    path = tmp_path / "a"
    Image.effect_noise((200, 200), 50).save(path, kind)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(FileError, match="cut off"):
        decode(path, 64)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"words " * 9000, "not a picture"),
        (b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x08", "500 megapixels"),
    ],
    ids=["empty", "text", "huge"],
)
def test_refusals(tmp_path, data, cause):
    (tmp_path / "a.jpg").write_bytes(data)
    with pytest.raises(FileError, match=rf"a\.jpg: .*{cause}"):
        decode(tmp_path / "a.jpg", 64)


def test_raw_without_a_preview_is_developed_and_turned(tmp_path):
    sensor = np.zeros((200, 300), np.uint16)
    sensor[:, :150] = 30000
    tags = {262: 32803, 274: 6, 33421: (2, 2), 33422: b"\0\1\1\2", 50706: b"\1\4\0\0"}
    Image.fromarray(sensor).save(tmp_path / "a.tif", tiffinfo=tags)
    subprocess.run(["exiftool", "-m", "-n", "-PhotometricInterpretation=32803", tmp_path / "a.tif"])
    picture = decode(tmp_path / "a.tif", None)
    assert (picture.size, picture.image.size) == ((200, 300), (100, 150))
    assert min(picture.image.getpixel((50, 20))) > 100 > max(picture.image.getpixel((50, 130)))


def test_real_heic_and_raw(shared_data):
    arrow = decode(next((shared_data / "interop").rglob("arrow.heic")), 100)
    assert arrow.size == (3024, 4032)
    assert arrow.image.width < arrow.image.height
    raw = decode(shared_data / "interop/raw/canon_eos_6d.dng", 256)
    assert (raw.size, raw.taken) == ((1224, 816), 1559806191)
