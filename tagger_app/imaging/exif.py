"""Orientation and capture time. Broken metadata never costs the picture."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from PIL import Image
from PIL.ExifTags import IFD, Base

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TIME = re.compile(r"(\d{4})\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)(?:\D(\d\d))?")
_XMP_TIME = re.compile(
    rb"(?:exif:DateTimeOriginal|photoshop:DateCreated|xmp:CreateDate)(?:=[\"']|>)([-\d:T]+)"
)


def orientation(image: Image.Image) -> int:
    """EXIF's 1 to 8. Ask after loading: the TIFF and HEIC readers turn the pixels, then say 1."""
    with suppress(Exception):
        if (value := image.getexif().get(Base.Orientation)) in _TURNS:
            return int(value)
    return 1


def upright(image: Image.Image, orientation: int) -> Image.Image:
    return image.transpose(_TURNS[orientation]) if orientation in _TURNS else image


def upright_size(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    return (size[1], size[0]) if orientation >= 5 else size


def capture_time(image: Image.Image) -> float | None:
    """Seconds since 1970, with the camera's clock read as UTC. EXIF goes before XMP."""
    texts = []
    with suppress(Exception):
        details = image.getexif().get_ifd(IFD.Exif)
        texts += [str(details.get(tag)) for tag in (Base.DateTimeOriginal, Base.DateTimeDigitized)]
    if isinstance(xmp := image.info.get("xmp"), bytes):
        found = sorted(_XMP_TIME.finditer(xmp), key=lambda match: match[0])  # exif, photoshop, xmp
        texts += [match[1].decode() for match in found]
    for text in texts:
        if match := _TIME.search(text):
            year, month, day, hour, minute, second = map(int, match.groups("0"))
            with suppress(ValueError):  # a camera whose clock was never set writes zeros
                return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    return None
