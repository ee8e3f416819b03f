"""Where unexpected errors are written down, for the user to send in."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from tagger_app.catalog.home import data_folder

_MOST_BYTES = 1 << 20


def log_file() -> Path:
    return data_folder() / "logs" / "tagger.log"


def record(error: BaseException) -> str:
    """Write the error down with its traceback, and return what to tell the user."""
    text = f"Something unexpected went wrong: {type(error).__name__}: {error}."
    try:
        log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), "a", _MOST_BYTES, 1, "utf-8", errors="replace")
    except OSError:
        return text
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    details = type(error), error, error.__traceback__
    handler.handle(logging.makeLogRecord({"msg": "Unexpected error", "exc_info": details}))
    handler.close()
    return f"{text} Your decisions are kept. The details are in {log_file()}."
