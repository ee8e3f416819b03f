import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QLineEdit

from tagger_app.gui import theme
from tagger_app.gui.actions import COMMANDS
from tests.collection import read_table, write_table


@pytest.fixture
def opened(user, photos):
    user.open(photos)
    return user.workspace


def test_search_then_a_broken_one_then_none_found(user, opened):
    user.enter("Ctrl+F", "untagged -path:woods")
    assert user.listed == ["coast/01.jpg", "dunes/01.jpg"]
    user.press("1")
    assert user.listed == ["coast/01.jpg", "dunes/01.jpg"]  # though it has a tag now
    user.enter("Ctrl+F", "sea ) boat")
    assert "at character 5" in opened.notice.message.text
    user.enter("Ctrl+F", "nothing")
    user.click(opened.empty_page.remedy)
    assert len(user.listed) == 36
    assert opened.header.search.text() == ""


def test_most_to_gain_puts_the_incomplete_photos_first(user, opened):
    user.press("O", "O")
    assert {path[-6:] for path in user.listed[:6]} == {"00.jpg", "01.jpg"}


def test_why_and_similar(user, opened):
    user.press("W")
    why = opened.photo_page.why
    assert why.title.text() == f"Why “{user.offered[0]}”?"
    assert {photo.path[:5] for photo in why.voters.weights} == {"coast"}
    assert why.shares.values
    user.press("End", "F")
    assert user.listed[0] == "woods/11.jpg"
    assert {path[:5] for path in user.listed[:12]} == {"woods"}


def test_partly_present_tags_and_copy_paste(user, opened):
    user.press("Ctrl+C", "Right", "Ctrl+V")
    assert set(user.chips) == {"sea", "beach"}
    user.press("Shift+Right")
    faint = {chip.tag for chip in user.inspector.chips.chips if chip.property("faint")}
    assert faint == {"sky", "boat"}


def test_taking_back_a_rejection(user, opened):
    first = user.offered[0]
    user.press("Shift+1")
    user.click(user.inspector.rejected.chips[0].button)
    user.press("Right", "Left")
    assert first in user.offered


def test_history_goes_back_several_steps(user, opened):
    user.press("1", "2", "Ctrl+H")
    assert len(user.dialog.table.rows) == 3
    user.press("Down", "Down", "Return")
    assert user.chips == ["sea", "beach"]


def test_queue_by_keys(user, opened):
    queue = opened.queue_page.queue
    user.press("Ctrl+3")
    asked = []
    for key in "SYN":
        asked.append(queue.question[:2])
        user.press(key)
    assert len({*asked, queue.question[:2]}) == 4
    decided = opened.session.library.catalog.pairs.of(photo.id for photo, _ in asked)
    states = [(tag in decided[p.id].present, tag in decided[p.id].rejected) for p, tag in asked]
    assert states == [(False, False), (True, False), (False, True)]


def test_photos_below_the_fold_get_no_answer(user, opened):
    user.press("Ctrl+2", *["Ctrl++"] * 8)
    user.enter("T", "camel")
    review = opened.tag_page.review
    assert 0 < len(review.verdicts) < len(review.scores)
    seen = len(review.verdicts)
    user.press("Return")
    assert opened.session.status.undo.changes == seen


def test_never_suggest_and_delete(user, opened):
    user.press("Ctrl+4")
    opened.vocabulary_page.tree.point_at("sky")
    user.press("Ctrl+Shift+N")
    opened.vocabulary_page.tree.point_at("beach")
    user.press("Del", "Return", "Ctrl+1", "Right", "Left")
    assert user.chips == ["sea"]
    assert "boat" in user.offered
    assert not {"sky", "beach"} & set(user.offered)


def test_themes_switch_and_a_remapped_key_is_remembered(user, opened, photos):
    user.window.commands["theme"].trigger()
    assert theme.colours() is theme.DARK
    user.window.commands["theme"].trigger()
    assert theme.colours() is theme.LIGHT
    user.press("F1")
    table = user.dialog.table
    table.selectRow([command for command, _ in table.rows].index("Undo"))
    user.dialog.editor.setFocus()
    user.press("T")
    user.until(lambda: "Type a Tag" in user.dialog.remark.text())
    user.restart()
    user.open(photos)
    user.press("1", "T")
    assert user.chips == ["sea", "beach"]


def test_no_two_commands_share_a_key():
    keys = [
        key for command in COMMANDS.values() if command.keys for key in command.keys.split("; ")
    ]
    assert len({QKeySequence(key).toString() for key in keys} - {""}) == len(keys)


def test_every_page_fits_names_its_controls_and_shows_text_as_text(user, photos):
    write_table(photos, {file: [*tags, "<b>x</b>"] for file, tags in read_table(photos).items()})
    user.open(photos)
    for key in ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4"):
        user.press(key)
        smallest = user.window.minimumSizeHint()
        assert (smallest.width() <= 1280, smallest.height() <= 660) == (True, True)
    children = user.workspace.findChildren
    assert {label.textFormat() for label in children(QLabel)} == {Qt.TextFormat.PlainText}
    fields = [*children(QLineEdit), *children(QAbstractItemView)]
    assert not [w for w in fields if w.focusPolicy() and w.isVisible() and not w.accessibleName()]
    buttons = [w for w in children(QAbstractButton) if w.isVisible() and w.focusPolicy()]
    assert not [w for w in buttons if not (w.text() or w.accessibleName())]


def test_a_model_is_offered_and_nothing_happens_without_a_yes(user, opened):
    user.click(opened.notice.remedy)
    explanations = [b.accessibleDescription() for b in user.dialog.choices.buttons.values()]
    assert all("for 36 photos" in text for text in explanations[1:])
    user.dialog.choices.buttons["dinov2"].click()
    user.press("Esc")
    assert not opened.session.library.cache.described("dinov2")
    user.click(opened.footer.features)
    user.dialog.choices.buttons["dinov2"].click()
    user.press("Return", "Right", "Left")
    assert len(opened.session.library.cache.described("dinov2")) == 36
    assert set(user.offered[:2]) == {"sky", "boat"}
