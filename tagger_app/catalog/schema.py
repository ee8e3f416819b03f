"""The catalogue's tables. A change to them needs a new VERSION and a migration."""

VERSION = 1

TABLES = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    # Rows are never deleted: a photo whose file is gone is offline, and may come back.
    """CREATE TABLE photos (
        id INTEGER PRIMARY KEY,
        path BLOB NOT NULL UNIQUE,  -- bytes, since a file name need not be valid text
        companions BLOB NOT NULL,   -- the RAW of a RAW+JPEG pair; several are joined by NUL
        folded_path TEXT NOT NULL,  -- these two are what a search compares
        folded_name TEXT NOT NULL,
        online INTEGER NOT NULL,
        locked INTEGER NOT NULL DEFAULT 0,
        size INTEGER NOT NULL,
        modified_ns INTEGER NOT NULL,
        fingerprint INTEGER,        -- finds the file again after a rename
        picture INTEGER,            -- keys the caches; our own saves leave it as it is
        revision INTEGER NOT NULL   -- of the catalogue, when this photo or its tags last changed
    )""",
    "CREATE INDEX photos_by_revision ON photos (revision)",
    "CREATE INDEX photos_locked ON photos (id) WHERE locked",
    "CREATE INDEX photos_offline ON photos (id) WHERE NOT online",
    "CREATE INDEX photos_unidentified ON photos (path) WHERE online AND fingerprint IS NULL",
    # With `pairs.saved`, what each photo's tag files last said.
    """CREATE TABLE readings (
        photo INTEGER PRIMARY KEY REFERENCES photos,
        version TEXT NOT NULL,
        memo TEXT NOT NULL,
        hidden TEXT,   -- JSON list
        columns TEXT   -- JSON object
    )""",
    """CREATE TABLE tags (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        folded TEXT NOT NULL,
        muted INTEGER NOT NULL DEFAULT 0  -- never to be suggested
    )""",
    """CREATE TABLE pairs (
        photo INTEGER NOT NULL REFERENCES photos,
        tag INTEGER NOT NULL REFERENCES tags,
        state INTEGER NOT NULL,     -- 1 present, -1 rejected, 0 unknown
        saved INTEGER NOT NULL,     -- the same, as the tag files have it
        position INTEGER NOT NULL,  -- among the photo's tags
        PRIMARY KEY (photo, tag)
    ) WITHOUT ROWID""",
    "CREATE INDEX pairs_by_tag ON pairs (tag, state)",
    "CREATE INDEX pairs_differing ON pairs (photo, state, saved) WHERE state != saved",
    # Pairs on their way into the files. A photo may have several, and a save may die between them.
    "CREATE TABLE unfinished (photo INTEGER, tag INTEGER, PRIMARY KEY (photo, tag)) WITHOUT ROWID",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        time REAL NOT NULL,
        changes INTEGER NOT NULL,
        photo INTEGER,
        undone INTEGER NOT NULL
    )""",
    "CREATE INDEX steps_by_undone ON steps (undone, id)",
    """CREATE TABLE changes (
        step INTEGER NOT NULL REFERENCES steps,
        photo INTEGER NOT NULL,
        tag INTEGER NOT NULL,
        before INTEGER NOT NULL,
        after INTEGER NOT NULL,
        score REAL,
        position INTEGER NOT NULL,
        confirms INTEGER NOT NULL,
        PRIMARY KEY (step, photo, tag)
    ) WITHOUT ROWID""",
    "CREATE INDEX changes_confirming ON changes (photo) WHERE confirms",
)
