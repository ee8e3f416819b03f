"""Everything that indexing wants from a picture, from one decode."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL import Image

THUMBNAIL_EDGE = 256
_THUMBNAIL_QUALITY = 82


class Extracted(NamedTuple):
    thumbnail: bytes  # JPEG, at most THUMBNAIL_EDGE on its longer side; empty if not asked for
    width: int  # of the upright original
    height: int
    taken: float | None
    features: dict[str, bytes]  # float16 values, by the name of the feature set


class Wanted(NamedTuple):
    """What to make of each picture."""

    classic: bool = True  # and the thumbnail
    models: tuple[tuple[str, Path], ...] = ()  # the name and the folder of each built model

    # The process that receives `Extracted` needs no Pillow, Numba or ONNX, hence the late imports.

    def extract(self, path: Path) -> Extracted:
        """Raises `FileError` if the picture cannot be read."""
        from tagger_app.imaging.decode import decode

        picture = decode(path, THUMBNAIL_EDGE)
        thumbnail, features = self._describe(picture.image)
        return Extracted(thumbnail, *picture.size, picture.taken, features)

    def warm_up(self) -> None:
        """Import, load and compile now, so that no photo pays for it or is blamed if it fails."""
        from PIL import Image

        import tagger_app.imaging.decode  # noqa: F401

        self._describe(Image.new("RGB", (1, 1)))

    def _describe(self, image: "Image.Image") -> tuple[bytes, dict[str, bytes]]:
        vectors = {}
        thumbnail = b""
        for name, folder in self.models:
            from tagger_app.imaging.pretrained.encoders import image_encoder

            vectors[name] = image_encoder(folder)(image)
        if self.classic:
            from tagger_app.imaging import classic

            thumbnail = _shrink_to_thumbnail(image)
            vectors["classic"] = classic.describe(image)
        return thumbnail, {name: vector.astype("<f2").tobytes() for name, vector in vectors.items()}


def _shrink_to_thumbnail(image: "Image.Image") -> bytes:
    """Shrink the image in place, and return it as a JPEG."""
    from PIL import Image

    image.thumbnail((THUMBNAIL_EDGE, THUMBNAIL_EDGE), Image.Resampling.HAMMING, reducing_gap=1.0)
    jpeg = io.BytesIO()
    # Pillow would copy the original's comment, which may be too long for a JPEG.
    image.save(jpeg, "JPEG", quality=_THUMBNAIL_QUALITY, comment=b"")
    return jpeg.getvalue()
