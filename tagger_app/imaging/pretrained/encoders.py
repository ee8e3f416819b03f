"""Runs the built towers."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from tagger_app.domain.errors import FileError
from tagger_app.imaging.pretrained.models import IMAGE_TOWER, TEXT_TOWER, TOKENIZER

if TYPE_CHECKING:
    from PIL import Image

_ONLY_FATAL = 4  # the runtime's other messages reach the user as errors anyway


class _Tower:
    def __init__(self, path: Path, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = _ONLY_FATAL
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # the runtime's errors have no other base
            raise FileError(str(path), f"delete this file to have it rebuilt ({error})") from error
        [self._input] = self._session.get_inputs()
        self.input_shape: Sequence[int] = self._input.shape

    def __call__(self, values: NDArray[Any]) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = self._session.run(None, {self._input.name: values})[0][0]
        return vector


class ImageEncoder:
    """On one thread, since every core has a process of its own."""

    def __init__(self, folder: Path) -> None:
        self._tower = _Tower(folder / IMAGE_TOWER, threads=1)

    def __call__(self, image: "Image.Image") -> NDArray[np.float32]:
        """The whole of an RGB picture is squeezed into the square: a tag may be about its edge."""
        from PIL import Image

        height, width, _ = self._tower.input_shape
        return self._tower(np.asarray(image.resize((width, height), Image.Resampling.BICUBIC)))


class TextEncoder:
    """Its vectors are in the space of the same model's picture vectors."""

    def __init__(self, folder: Path, threads: int) -> None:
        from tokenizers import Tokenizer

        self._tower = _Tower(folder / TEXT_TOWER, threads)
        self._tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()

    def __call__(self, text: str) -> NDArray[np.float32]:
        [length] = self._tower.input_shape
        *words, end = self._tokenizer.encode(text).ids
        # The model was trained on texts that are filled up with their end mark.
        return self._tower(np.array((words[: length - 1] + [end] * length)[:length], np.int64))


# Loading takes as long as several pictures or names do.
image_encoder = cache(ImageEncoder)
text_encoder = cache(TextEncoder)
