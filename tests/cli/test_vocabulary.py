from tests.collection import read_table, snapshot, write_table


def test_rename_merges_and_carries_rejections(tagger, photos):
    tagger("reject", photos, "woods/01.jpg", "--tag", "sea")
    before = tagger.rows("tags", photos)
    assert "11 photos, merges" in tagger("rename", photos, "sea", "beach", "--dry-run").out
    tagger("rename", photos, "sea", "beach")
    rows = tagger.rows("tags", photos)
    assert rows["coast/00.jpg"] == {"file": "coast/00.jpg", "tags": ["beach"], "rejected": []}
    assert rows["woods/01.jpg"]["rejected"] == ["beach"]
    tagger("undo", photos)
    assert tagger.rows("tags", photos) == before


def test_rename_takes_the_levels_below_along(tagger, photos):
    write_table(photos, {"coast/00.jpg": ["a", "a|b", "ab"], "coast/01.jpg": ["a|a"]})
    tagger("rename", photos, "a", "a|a")
    tags = tagger.tags(photos)
    assert set(tags["coast/00.jpg"]) == {"a|a", "a|a|b", "ab"}
    assert tags["coast/01.jpg"] == ["a|a|a"]


def test_rename_onto_itself_changes_nothing(tagger, photos):
    before = snapshot(photos)
    assert "Nothing to change" in tagger("rename", photos, "sea", "sea").out
    tagger("save", photos)
    assert snapshot(photos) == before
    assert "No photo has" in tagger("rename", photos, "see", "sea", status=2).err


def test_query_selects_and_a_broken_one_is_wrong_usage(tagger, photos):
    tagger("add", photos, "--query", "untagged -path:dunes", "--tag", "todo")
    assert list(tagger.tags(photos, "--query", "todo")) == ["coast/01.jpg", "woods/01.jpg"]
    assert "coast/00.jpg" in tagger.tags(photos, "--query", "suggested:boat")
    assert "  (sea\n      ^" in tagger("tags", photos, "--query", "(sea", status=2).err


def test_locked_photos_are_not_edited_and_teach_nothing(tagger, photos):
    assert "12 photos locked" in tagger("lock", photos, "path:woods").out
    assert "locked" in tagger("add", photos, "woods/01.jpg", "--tag", "x", status=1).err
    assert "except 1 locked" in tagger("add", photos, "--query", "untagged", "--tag", "x").out
    assert tagger.tags(photos)["woods/01.jpg"] == []
    every = tagger.suggested(photos, "coast/00.jpg", "--top", 50, "--min-score", 0)
    assert "sand" in every
    assert "forest" not in every
    tagger("lock", photos, "x")
    assert "locked" in tagger("undo", photos, status=1).err
    tagger("lock", photos, "")
    tagger("undo", photos)
    assert tagger.tags(photos) == read_table(photos)
