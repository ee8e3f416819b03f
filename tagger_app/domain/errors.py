"""Errors whose message is meant for the user, who sees it without a traceback."""

from collections.abc import Mapping


class TaggerError(Exception):
    """Something could not be done, and the message says why."""


class UsageError(TaggerError):
    """The request itself is wrong, such as an empty tag or a photo outside the library."""


class FileError(TaggerError):
    """One file could not be read or written."""

    def __init__(self, file: str, cause: str) -> None:
        super().__init__(file, cause)
        self.file = file
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


class DamagedError(FileError):
    """One of Tagger's own files is damaged. Opening the library again mends it."""


class AmbiguousError(FileError):
    """A file can be read in several ways, and only the user knows which is meant.

    `option` names the field of `Source` that settles it. `previews` maps each possible value to
    a few lines that show what the file would then say.
    """

    def __init__(self, file: str, cause: str, option: str, previews: Mapping[str, str]) -> None:
        super().__init__(file, cause)
        self.option = option
        self.previews = previews


class Cancelled(Exception):
    """The user stopped the work. What was finished is kept."""


def cause_of(error: Exception) -> str:
    """The reason alone, for a message that names the file itself."""
    if isinstance(error, FileError):
        return error.cause
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
