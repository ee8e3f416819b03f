"""One library's catalogue."""

from pathlib import Path

from tagger_app.catalog import schema
from tagger_app.catalog.database import Database
from tagger_app.catalog.journal import Journal
from tagger_app.catalog.pairs import Pairs
from tagger_app.catalog.photos import Photos
from tagger_app.catalog.readings import Readings
from tagger_app.catalog.settings import Settings
from tagger_app.catalog.vocabulary import Vocabulary


class Catalog:
    """Usable from any thread. A change is on the disk when its method returns."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path, schema.TABLES, schema.VERSION, durable=True)
        self.settings = Settings(self.database)
        self.photos = Photos(self.database, self.settings)
        self.vocabulary = Vocabulary(self.database, self.settings)
        self.pairs = Pairs(self.database)
        self.readings = Readings(self.database, self.photos, self.vocabulary)
        self.journal = Journal(self.database, self.photos, self.vocabulary)

    def close(self) -> None:
        self.database.close()
