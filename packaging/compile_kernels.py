"""Compiles the Numba kernels at installation, so that the first start is as quick as any other."""

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.candidates import photos_with
from tagger_app.evaluation.scoring import fitted
from tagger_app.imaging.extraction import Wanted

Wanted().warm_up()
rng = np.random.default_rng(0)
features = rng.normal(size=(60, 8)).astype(np.float32)
features /= np.linalg.norm(features, axis=1, keepdims=True)
for method in ("dlsr", "auto"):
    model = fitted(method, csr_array((features > 0).astype(np.int8)), features)
    model.scores(range(60))
    model.scores([0])
photos_with(model.tagging, [0])
