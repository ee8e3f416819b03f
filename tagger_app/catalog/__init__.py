"""Everything that Tagger stores, in SQLite: photos, decisions, the journal and caches."""
