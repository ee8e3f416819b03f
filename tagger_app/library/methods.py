"""The names of the methods. Importing this costs nothing, unlike the methods themselves."""

from tagger_app.completion.parameters import VARIANTS
from tagger_app.domain.errors import UsageError

WORTH_SHOWING = 0.02  # the lowest score that is shown unasked

AUTO = "auto"
NLMC = "nlmc"
BASELINES = (
    *("popular", "darktable", "hydrus", "knn"),
    *("jec", "tagprop", "vote+", "folksonomy", "lsr"),
)
METHODS = (AUTO, *VARIANTS, NLMC, *BASELINES)


def check(method: str) -> None:
    if method not in METHODS:
        raise UsageError(f"There is no method “{method}”. Choose from {', '.join(METHODS)}")


def needs_features(method: str) -> bool:
    return method not in ("dlsr-t", "popular", "darktable", "hydrus", "vote+")
