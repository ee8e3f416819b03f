"""Camera RAW files, through LibRaw."""

import io
from contextlib import suppress
from datetime import UTC
from typing import Any, BinaryIO, NamedTuple

import rawpy
from PIL import Image, TiffImagePlugin
from PIL.ExifTags import Base

_ORIENTATION_OF_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)
_SENSOR_DATA = (32803, 34892)  # TIFF's photometric codes for a colour filter array and linear raw
_USEFUL_PREVIEW = 480  # on the shorter side; some files hold only a 160 x 120 thumbnail


class Rendering(NamedTuple):
    image: Image.Image  # possibly not loaded yet
    size: tuple[int, int]  # of the sensor's picture, before turning
    orientation: int
    taken: float | None


def may_be_raw(image: Image.Image) -> bool:
    """Many RAW files are valid TIFFs, in which Pillow would find only a thumbnail."""
    return isinstance(image, TiffImagePlugin.TiffImageFile) and (
        Base.SubIFDs in image.tag_v2
        or Base.DNGVersion in image.tag_v2
        or image.tag_v2.get(Base.PhotometricInterpretation) in _SENSOR_DATA
        or _is_canon(image.fp)
    )


def render(file: BinaryIO, edge: int | None) -> Rendering | None:
    """The camera's own preview, else a half-size development. None if the file is not RAW."""
    file.seek(0)
    try:
        with rawpy.imread(file) as raw:
            sizes, time = raw.sizes, raw.other.timestamp
            image = _preview(raw, edge or _USEFUL_PREVIEW) or Image.fromarray(
                raw.postprocess(half_size=True, use_camera_wb=True, user_flip=0).squeeze()
            )
    except rawpy.LibRawFileUnsupportedError:
        return None
    except rawpy.LibRawError as error:
        raise OSError("the RAW data cannot be read") from error
    taken = time.replace(tzinfo=UTC).timestamp() if time and time.year > 1970 else None
    return Rendering(image, (sizes.width, sizes.height), _ORIENTATION_OF_FLIP[sizes.flip], taken)


def _is_canon(file: Any) -> bool:
    file.seek(8)
    return bool(file.read(2) == b"CR")


def _preview(raw: Any, edge: int) -> Image.Image | None:
    with suppress(rawpy.LibRawError, OSError):
        preview = raw.extract_thumb()
        if preview.format == rawpy.ThumbFormat.JPEG:
            image: Image.Image = Image.open(io.BytesIO(preview.data), formats=["JPEG"])
        else:
            image = Image.fromarray(preview.data.squeeze())
        if min(image.size) >= min(edge, _USEFUL_PREVIEW):
            return image
    return None
