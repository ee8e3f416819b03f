"""Everything that indexing wants from a picture, from one decode."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL import Image

THUMBNAIL_EDGE = 256
_THUMBNAIL_QUALITY = 82


class Extracted(NamedTuple):
    thumbnail: bytes  # JPEG, at most THUMBNAIL_EDGE on its longer side
    width: int  # of the upright original
    height: int
    taken: float | None
    features: dict[str, bytes]  # float16 values, by the name of the feature set


# The process that receives `Extracted` needs neither Pillow nor Numba, hence the late imports.


def extract(path: Path) -> Extracted:
    """Raises `FileError` if the picture cannot be read."""
    from tagger_app.imaging.decode import decode

    picture = decode(path, THUMBNAIL_EDGE)
    small = _shrunk(picture.image)
    jpeg = io.BytesIO()
    # Pillow would copy the original's comment, which may be too long for a JPEG.
    small.save(jpeg, "JPEG", quality=_THUMBNAIL_QUALITY, comment=b"")
    return Extracted(jpeg.getvalue(), *picture.size, picture.taken, _features(small))


def warm_up() -> None:
    """Import and compile now, so that the first photo takes no longer than any other."""
    from PIL import Image

    import tagger_app.imaging.decode  # noqa: F401

    _features(Image.new("RGB", (1, 1)))


def _shrunk(image: "Image.Image") -> "Image.Image":
    from PIL import Image

    image.thumbnail((THUMBNAIL_EDGE, THUMBNAIL_EDGE), Image.Resampling.HAMMING, reducing_gap=1.0)
    return image


def _features(image: "Image.Image") -> dict[str, bytes]:
    from tagger_app.imaging import classic

    return {"classic": classic.describe(image).astype("<f2").tobytes()}
