"""What the tags' names mean, as vectors that compare with the chosen model's picture vectors."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tagger_app.domain.cores import available_cores
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.tags import levels
from tagger_app.library import feature_sets
from tagger_app.library.library import Library

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def cached_vectors(library: Library, tags: Iterable[str]) -> dict[str, "NDArray[np.float32]"]:
    """A unit vector for each of the tags that `embed` has read. Computes nothing."""
    import numpy as np

    phrases = {tag: phrase(tag) for tag in tags}
    stored = library.cache.phrases(feature_sets.chosen(library), phrases.values())
    vectors = {
        tag: np.frombuffer(stored[text], "<f2").astype(np.float32)
        for tag, text in phrases.items()
        if text in stored
    }
    return {tag: vector / np.linalg.norm(vector) for tag, vector in vectors.items()}


def embed(library: Library, tags: Iterable[str], report: Report = unreported) -> None:
    """Cache the vectors that are missing, if the chosen features read names. Downloads nothing."""
    name = feature_sets.chosen(library)
    if not feature_sets.FEATURE_SETS[name].reads_names:
        return
    phrases = dict.fromkeys(map(phrase, tags))
    known = library.cache.phrases(name, phrases)
    missing = [text for text in phrases if text not in known]
    if not missing:
        return
    from tagger_app.imaging.pretrained.encoders import text_encoder

    encode = text_encoder(feature_sets.installation(library, name).build(report), available_cores())
    for done, text in enumerate(missing):
        report(Progress("Reading the tags' names", done, len(missing)))
        library.cache.put_phrase(name, text, encode(text).astype("<f2").tobytes())


def phrase(tag: str) -> str:
    """What the model reads for a tag. Parents or "a photo of" before it match no better."""
    return levels(tag)[-1].replace("_", " ")
