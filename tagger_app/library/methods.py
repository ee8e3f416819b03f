"""The names of the methods. Importing this costs nothing, unlike the methods themselves."""

from tagger_app.domain.errors import UsageError

WORTH_SHOWING = 0.02  # the lowest score that is shown unasked

AUTO = "auto"
DLSR_VARIANTS = ("dlsr", "dlsr-i", "dlsr-if", "dlsr-it", "dlsr-t")
NLMC = "nlmc"
METHODS = (AUTO, *DLSR_VARIANTS, NLMC)


def check(method: str) -> None:
    if method not in METHODS:
        raise UsageError(f"There is no method “{method}”. Choose from {', '.join(METHODS)}")


def needs_features(method: str) -> bool:
    return method != "dlsr-t"
