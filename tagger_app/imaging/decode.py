"""Reads any supported picture as upright sRGB, no larger than needed. Safe to call from threads."""

import importlib
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import pi_heif
from PIL import Image, UnidentifiedImageError

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.imaging import colour, exif, raw

MAX_PIXELS = 500_000_000

# Pillow's other readers are rarely used and less hardened, and one of them runs Ghostscript.
_PLUGINS = ("Jpeg", "Png", "Tiff", "WebP", "Gif", "Bmp", "Avif")
_FORMATS = (*(plugin.upper() for plugin in _PLUGINS), "HEIF")
for _plugin in _PLUGINS:
    importlib.import_module(f"PIL.{_plugin}ImagePlugin")
pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2  # Pillow warns at this figure and refuses at twice it
# For good, because `catch_warnings` is not thread-safe.
warnings.filterwarnings("ignore", module=r"PIL\.")


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # upright, 8-bit sRGB
    size: tuple[int, int]  # of the upright original
    taken: float | None  # seconds since 1970, with the camera's clock read as UTC


def decode(path: Path, edge: int | None) -> Picture:
    """Read the picture in a file, whatever its suffix, or raise `FileError`.

    It is reduced where that is cheap, but its shorter side stays at least `edge` if the original
    has that. None asks for full size.
    """
    try:
        with path.open("rb") as file:
            if file.read(1):
                return _read(file, edge)
    except Exception as error:  # decoders answer damaged data with errors of every kind
        raise FileError(str(path), _plain_cause(error)) from error
    raise FileError(str(path), "the file is empty")


def _read(file: BinaryIO, edge: int | None) -> Picture:
    try:
        image = Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError:
        if picture := _read_raw(file, edge):
            return picture
        raise
    if raw.may_be_raw(image) and (picture := _read_raw(file, edge)):
        return picture
    size, taken = image.size, exif.capture_time(image)
    pixels = _reduced_srgb(image, edge)
    orientation = exif.orientation(image)
    return Picture(exif.upright(pixels, orientation), exif.upright_size(size, orientation), taken)


def _read_raw(file: BinaryIO, edge: int | None) -> Picture | None:
    if not (rendering := raw.render(file, edge)):
        return None
    image, size, orientation, taken = rendering
    pixels = _reduced_srgb(image, edge)
    return Picture(exif.upright(pixels, orientation), exif.upright_size(size, orientation), taken)


def _reduced_srgb(image: Image.Image, edge: int | None) -> Image.Image:
    if edge:
        image.draft(None, (edge, edge))
    image.load()
    profile = image.info.get("icc_profile")
    image = colour.to_eight_bits(image)
    if edge and (factor := min(image.size) // edge) > 1:
        image = image.reduce(factor)
    return colour.to_srgb(image, profile)


def _plain_cause(error: Exception) -> str:
    if isinstance(error, UnidentifiedImageError):
        return "not a picture in a supported format, or its header is damaged"
    if isinstance(error, Image.DecompressionBombError):
        return f"the picture has more than {MAX_PIXELS // 1_000_000} megapixels"
    if isinstance(error, MemoryError):
        return "not enough memory to read the picture"
    if getattr(error, "errno", None):  # from the system, not from a decoder
        return cause_of(error)
    return f"the picture is cut off or damaged ({cause_of(error).strip()})"
