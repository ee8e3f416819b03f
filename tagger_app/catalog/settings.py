"""Small named values that belong to one library."""

import json
from typing import Any

from tagger_app.catalog.database import Database


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        text = self._database.value("SELECT value FROM settings WHERE name = ?", name)
        return default if text is None else json.loads(text)

    def set(self, name: str, value: Any) -> None:
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def count_up(self, name: str) -> int:
        with self._database.writing():
            number: int = self.get(name, 0) + 1
            self.set(name, number)
        return number
