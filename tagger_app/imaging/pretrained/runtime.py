"""The one place that loads ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tagger_app.domain.errors import FileError

_ONLY_FATAL = 4  # the runtime's other messages reach the user as errors anyway


class Tower:
    """A graph with one input and one output."""

    def __init__(self, path: Path, threads: int) -> None:
        # Unless it finds this as it loads, the runtime makes an id for the computer and reports
        # to its maker.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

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
        rows: NDArray[np.float32] = self._session.run(None, {self._input.name: values})[0]
        return rows
