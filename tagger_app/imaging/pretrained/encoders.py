"""Runs the built towers."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tagger_app.imaging.pretrained.models import IMAGE_TOWER, TEXT_TOWER, TOKENIZER
from tagger_app.imaging.pretrained.runtime import Tower

if TYPE_CHECKING:
    from PIL import Image


class ImageEncoder:
    """On one thread, since every core has a process of its own."""

    def __init__(self, folder: Path) -> None:
        self._tower = Tower(folder / IMAGE_TOWER, threads=1)

    def __call__(self, image: "Image.Image") -> NDArray[np.float32]:
        """The whole of an RGB picture is squeezed into the square: a tag may be about its edge."""
        from PIL import Image

        height, width, _ = self._tower.input_shape
        square = image.resize((width, height), Image.Resampling.BICUBIC)
        return self._tower(np.asarray(square)).ravel()


class TextEncoder:
    """Its vectors are in the space of the same model's picture vectors."""

    def __init__(self, folder: Path, threads: int) -> None:
        from tokenizers import Tokenizer

        self._tower = Tower(folder / TEXT_TOWER, threads)
        self._tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()

    def __call__(self, text: str) -> NDArray[np.float32]:
        [length] = self._tower.input_shape
        *words, end = self._tokenizer.encode(text).ids
        # The model was trained on texts that are filled up with their end mark.
        filled = (words[: length - 1] + [end] * length)[:length]
        return self._tower(np.array(filled, np.int64)).ravel()


# Loading takes as long as several pictures or names do.
image_encoder = cache(ImageEncoder)
text_encoder = cache(TextEncoder)
