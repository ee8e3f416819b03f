from tagger_app.domain.tags import levels, parents


def test_a_tag_with_endless_levels_is_one_word():
    assert len(parents("|".join("a" * 100))) == 99
    assert levels(endless := "|".join("a" * 1_000_000)) == [endless]
    assert parents(endless) == []
