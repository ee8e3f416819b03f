import os
import subprocess
import sys

import numpy as np

from tagger_app.imaging.pretrained.graph import INPUT, Graph


def test_the_runtime_keeps_no_record_of_its_user(tmp_path):
    """With telemetry on, it leaves a device id and a queue of events in the home folder."""
    graph = Graph(np.float32, [1])
    path = tmp_path / "graph.onnx"
    path.write_bytes(graph.serialised(graph("Neg", INPUT)))
    script = f"from tagger_app.imaging.pretrained.runtime import Tower; Tower({str(path)!r}, 1)"
    inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    environment = inherited | {"HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == [path]
