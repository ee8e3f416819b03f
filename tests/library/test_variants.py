from tagger_app.library.variants import proposed_merges


def merges(**counts):
    return {old: (new, reason) for old, new, reason in proposed_merges(counts)}


def test_variants_go_to_the_commonest_form():
    assert merges(beach=9, Beach=2, beaches=1, berry=1, berries=4, ice_cream=1, icecream=2) == {
        "Beach": ("beach", "letter case"),
        "beaches": ("beach", "plural"),
        "berry": ("berries", "plural"),
        "ice_cream": ("icecream", "spacing or accents"),
    }


def test_misspellings():
    assert merges(avocado=9, avacado=1, bicycle=6, bicylce=1) == {
        "avacado": ("avocado", "spelling"),
        "bicylce": ("bicycle", "spelling"),
    }


def test_different_words_are_left_alone():
    assert not merges(
        beef=9, beer=1, roasted=9, toasted=1, plan=5, planes=1, summer2023=9, summer2024=1
    )
