"""Undo, and looking elsewhere, in the middle of a review."""

import threading

import pytest

from tagger_app.domain.records import Doubt
from tagger_app.library.candidates import Candidates
from tests.collection import read_table


@pytest.fixture
def review(user, photos):
    user.open(photos)
    user.press("Ctrl+2")
    user.enter("T", "camel")
    return user.workspace.tag_page.review


def page_of(user, review):
    return review.tag, review.doubt, user.candidates, set(review.ticked), review.selection.row


def test_undo_brings_back_the_page_with_its_ticks(user, review):
    user.press("Space", "Right", "Right", "Space")
    before, verdicts = page_of(user, review), review.verdicts
    user.press("Return", "J", "M", "Ctrl+Z")
    assert page_of(user, review) == before
    assert review.verdicts == verdicts
    user.press("Ctrl+Shift+Z")
    assert not verdicts.keys() & review.scores.keys()


def test_undo_keeps_to_the_photos_in_view(user, review):
    user.press("Return")
    user.enter("Ctrl+F", "path:woods")
    user.press("Ctrl+Z")
    assert {path[:5] for path in user.candidates} == {"woods"}


def test_ticks_outlast_a_look_elsewhere(user, review):
    proposed = set(review.ticked)
    user.press("Space", "Right", "Right", "Space")
    ticked = set(review.ticked)
    assert len(ticked ^ proposed) == 2
    user.press("Ctrl+1", "Ctrl+2", "M", "M")
    assert review.ticked == ticked


def test_a_page_that_is_begun_before_its_scores_keeps_its_order(user, review, monkeypatch):
    ready, score, proposed = threading.Event(), Candidates.score, set(review.ticked)

    def late_and_reversed(*question):
        ready.wait(60)
        return dict(reversed(score(*question).items()))

    monkeypatch.setattr(Candidates, "score", late_and_reversed)
    review.reload()
    user.until(lambda: review.seen)
    listed = user.candidates
    review.toggle()  # a double click
    review.toggle()
    review.commit()
    ready.set()
    user.settle()
    assert (user.candidates, review.ticked) == (listed, proposed)
    assert review.selection.current.id in proposed
    assert not user.workspace.session.status.unsaved


def test_an_empty_search_has_no_candidates_though_photos_are_locked(user, review):
    user.enter("Ctrl+L", "path:woods")
    user.enter("Ctrl+F", "nothing")
    assert user.candidates == []


def test_a_hard_case_gets_a_large_preview(user, review):
    page = user.workspace.tag_page
    small = page.preview.width()
    user.press("Z")
    assert page.preview.width() > 2 * small
    assert page.preview.zoom > 1
    assert page.grid.hasFocus()
    user.click(page.size_link)
    assert page.preview.width() == small


def test_undo_in_the_queue_asks_the_same_question_again(user, photos):
    user.open(photos)
    queue = user.workspace.queue_page.queue
    user.press("Ctrl+3")
    asked = queue.question
    user.press("N", "M", "Ctrl+Z")
    assert (queue.question, queue.doubt, queue.answered) == (asked, Doubt.MISSING, 0)
    user.press("Ctrl+Shift+Z")
    assert queue.question[:2] != asked[:2]
    assert queue.answered == 1


def test_the_vocabulary_never_acts_on_a_tag_that_the_filter_hides(user, photos):
    user.open(photos)
    tags = set(user.workspace.session.vocabulary)
    user.press("Ctrl+4")
    user.enter("T", "nothing")
    user.press("Del")
    assert user.dialog is None
    user.press("T", "Ctrl+A")
    user.type("mos")
    user.press("Return", "Del", "Return")
    assert tags - user.workspace.session.vocabulary.keys() == {"moss"}


def test_a_part_of_a_data_set_leads_to_the_whole(user, photos):
    user.open(photos / "coast")
    assert str(photos / "tags.csv") in user.workspace.notice.message.text
    user.click(user.workspace.notice.remedy)
    assert user.listed == sorted(read_table(photos))
    assert user.chips == ["sea", "beach"]


def test_a_table_about_other_photos_is_not_offered(user, photos):
    (photos / "more").mkdir()
    (photos / "more/new.jpg").write_bytes((photos / "coast/00.jpg").read_bytes())
    user.open(photos / "more")
    assert user.workspace.notice.message.title == "No tags yet"


def test_a_renamed_photo_stays_locked(user, photos):
    rows = (
        f"{file},{'test' if file == 'coast/00.jpg' else 'train'},{';'.join(tags)}\n"
        for file, tags in read_table(photos).items()
    )
    (photos / "tags.csv").write_text("file,split,tags\n" + "".join(rows))
    user.open(photos)
    user.enter("Ctrl+L", "split:test")
    (photos / "coast/00.jpg").rename(photos / "coast/renamed.jpg")
    user.press("F5")
    user.enter("Ctrl+F", "locked")
    assert user.listed == ["coast/renamed.jpg"]
    user.press("Ctrl+S", "Return")
    assert "coast/renamed.jpg,test,sea;beach\n" in (photos / "tags.csv").read_text()


def test_keys_change_nothing_while_no_photo_is_in_view(user, review):
    user.press("Ctrl+1", "Ctrl+C")
    user.enter("Ctrl+F", "nothing")
    for page in ("Ctrl+1", "Ctrl+2", "Ctrl+3"):
        user.press(page, "Ctrl+A", "Ctrl+V", "1", "W", "Z", "F", "Y", "Space", "Return")
    assert user.workspace.session.status.undo is None
    assert user.listed == []


def test_a_dialog_goes_with_its_folder(user, photos):
    user.open(photos)
    for key in ("Ctrl+B", "Ctrl+L", "Ctrl+S", "Ctrl+H", "Ctrl+E"):
        user.press(key)
        assert user.dialog
        user.open(photos)
        assert user.dialog is None


def test_the_vocabulary_starts_at_its_top_row_until_one_is_picked(user, photos):
    user.open(photos)
    user.press("Ctrl+4")
    tree = user.workspace.vocabulary_page.tree
    tree.order_by(0)
    user.press("Ctrl+1", "Ctrl+4")
    assert tree.current_key == "beach"
    user.press("Down", "Ctrl+1", "Ctrl+4")
    assert tree.current_key == "boat"
