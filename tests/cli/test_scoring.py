from tests.collection import read_table, write_table


def test_suspects_ranks_a_stray_tag_first_until_it_is_confirmed(tagger, photos):
    tags = read_table(photos)
    tags["coast/05.jpg"].append("camel")
    write_table(photos, tags)

    def suspects():
        rows = tagger.rows("suspects", photos, "--min-score", "0").values()
        return [
            (item["score"], row["file"], item["tag"]) for row in rows for item in row["suspects"]
        ]

    assert max(suspects())[1:] == ("coast/05.jpg", "camel")
    tagger("remove", photos, "coast/05.jpg", "--tag", "camel")
    tagger("add", photos, "coast/05.jpg", "--tag", "camel")
    assert ("coast/05.jpg", "camel") not in [found[1:] for found in suspects()]


def test_accept_is_one_step_within_its_limits(tagger, photos):
    before = tagger.tags(photos)
    preview = tagger("accept", photos, "--min-score", "0.5", "--dry-run").out
    assert "18 suggestions on 6 photos" in preview
    assert tagger.tags(photos) == before

    tagger("accept", photos, "--min-score", "0.5")
    assert all(len(tags) == 4 for tags in tagger.tags(photos).values())
    tagger("undo", photos)
    tagger("accept", photos, "coast/00.jpg", "--min-score", "0.5", "--tag", "sky")
    assert tagger.tags(photos) == before | {"coast/00.jpg": ["sea", "beach", "sky"]}
    assert "skye" in tagger("accept", photos, "--min-score", "0", "--tag", "skye", status=2).err


def test_nlmc_is_a_method(tagger, photos):
    found = tagger.suggested(photos, "coast/00.jpg", "--method", "nlmc", "--top", "2")
    assert set(found) == {"sky", "boat"}
