"""What the window remembers from one start to the next."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from tagger_app.catalog.home import data_folder

_MOST_RECENT = 8


def recall(name: str, default: Any = None) -> Any:
    text = _settings().value(name)
    return json.loads(text) if isinstance(text, str) else default


def remember(name: str, value: Any) -> None:
    _settings().setValue(name, json.dumps(value))


def recent_folders() -> list[Path]:
    return [Path(folder) for folder in recall("recent", [])]


def add_recent_folder(folder: Path) -> None:
    folders = dict.fromkeys([folder, *recent_folders()])
    remember("recent", [str(each) for each in folders][:_MOST_RECENT])


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)
