"""Reads any supported picture as upright sRGB, no larger than needed. Safe to call from threads."""

import importlib
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import pi_heif
from PIL import Image, UnidentifiedImageError

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.imaging import colour, exif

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
            return _read(file, edge)
    except Exception as error:  # decoders answer damaged data with errors of every kind
        raise FileError(str(path), _plain_cause(error)) from error


def _read(file: BinaryIO, edge: int | None) -> Picture:
    return _finish(Image.open(file, formats=_FORMATS), edge)


def _finish(image: Image.Image, edge: int | None) -> Picture:
    size = image.size
    if edge:
        image.draft(None, (edge, edge))
    taken = exif.capture_time(image)
    image.load()
    orientation = exif.orientation(image)
    profile = image.info.get("icc_profile")
    image = colour.to_eight_bits(image)
    if edge and (factor := min(image.size) // edge) > 1:
        image = image.reduce(factor)
    image = exif.upright(colour.to_srgb(image, profile), orientation)
    return Picture(image, exif.upright_size(size, orientation), taken)


def _plain_cause(error: Exception) -> str:
    return cause_of(error)
