from hypothesis import given
from hypothesis import strategies as st

from tagger_app.domain.records import PhotoTags, Suggestion
from tagger_app.library.live.shortlist import Shortlist

rankings = st.dictionaries(st.sampled_from("abcdefghijklmnop"), st.floats(0, 1)).map(
    lambda scores: [Suggestion(*item) for item in sorted(scores.items(), key=lambda item: -item[1])]
)


@given(st.lists(rankings, min_size=2, max_size=5))
def test_a_shown_row_never_moves(refreshes):
    shortlist = Shortlist()
    for ranking in refreshes:
        before = [offer.tag for offer in shortlist.offers]
        shortlist.refresh(ranking, min_score=0.1)
        assert [offer.tag for offer in shortlist.offers][: len(before)] == before


def test_resorting_drops_the_answered_and_puts_the_best_first():
    shortlist = Shortlist()
    shortlist.refresh([Suggestion("a", 0.9), Suggestion("b", 0.5)], 0)
    shortlist.mark(PhotoTags(["a"], [], set()))
    shortlist.refresh([Suggestion("c", 0.8), Suggestion("b", 0.4)], 0)
    shortlist.resort()
    assert [(offer.tag, offer.score) for offer in shortlist.offers] == [("c", 0.8), ("b", 0.4)]
