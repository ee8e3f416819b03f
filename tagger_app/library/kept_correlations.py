"""Keeps the tag correlation matrix B, which a large library would take long to find again."""

import hashlib
import io

import numpy as np
from scipy.sparse import csr_array

from tagger_app.catalog.cache import Cache
from tagger_app.completion.tag_view import TagView

_NAME = "B"
_FEWEST_PAIRS = 5000  # with fewer, finding B takes a moment
_STILL_A_GOOD_START = 0.1  # until the tags have changed by this share


def is_due(kept_pairs: int, pairs: int) -> bool:
    """For a library that had so many tags in all when B was last kept, and has so many now."""
    return pairs >= _FEWEST_PAIRS and abs(pairs - kept_pairs) > _STILL_A_GOOD_START * kept_pairs


def keep(cache: Cache, view: TagView) -> None:
    """`view` must be settled."""
    content, B = io.BytesIO(), view.latest()
    np.savez(content, _digest(view), B.data, B.indices, B.indptr)
    cache.put_fitted(_NAME, content.getvalue())


def recall(cache: Cache, view: TagView) -> bool:
    """True if B is known for just these tags. Else an earlier one is at least a good start."""
    if not (content := cache.fitted(_NAME)):
        return False
    with np.load(io.BytesIO(content)) as stored:
        digest, weights, tags, starts = stored.values()
    size = len(starts) - 1
    if size > view.tagging.shape[1]:
        return False
    settled = bool(digest.item() == _digest(view))
    view.start_from(csr_array((weights, tags, starts), (size, size)), settled)
    return settled


def _digest(view: TagView) -> str:
    states = view.tagging.states()
    digest = hashlib.sha256(f"{view.parameters} {states.shape}".encode())
    for part in (states.indptr, states.indices, states.data):
        digest.update(part.astype(np.int32))
    return digest.hexdigest()
