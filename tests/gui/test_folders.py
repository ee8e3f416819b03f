import sys

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tagger_app.gui import mishaps
from tagger_app.library import editing
from tests.collection import draw_photo, read_table, write_table


def test_drop_a_folder_then_find_it_among_the_recent(user, photos):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(photos)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(99, 99), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(99, 99), *rest))
    user.settle()
    assert user.chips == ["sea", "beach"]
    user.restart()
    user.click(user.window.centralWidget().recent[0])
    assert user.chips == ["sea", "beach"]


def test_missing_folder(user, tmp_path):
    user.window.open_folder(tmp_path / "gone")
    assert "no such folder" in user.dialog.text()


def test_empty_folder_then_untagged_then_tiny(user, tmp_path):
    user.open(tmp_path)
    assert user.workspace.empty_page.message.title == "No photos here"
    draw_photo(tmp_path / "a.jpg")
    user.until(lambda: user.workspace.photo_page.isVisible())
    user.settle()
    assert user.workspace.notice.message.title == "No tags yet"
    user.press("T")
    user.type("first")
    user.press("Return")
    assert user.workspace.notice.message.title == "Only 1 photo"


def test_read_only_folder_keeps_the_answers(user, photos):
    photos.chmod(0o555)
    user.open(photos)
    assert user.workspace.notice.message.title == "Read-only folder"
    user.press("1", "Ctrl+S")
    assert not user.dialog.confirm.isEnabled()
    assert "read-only" in user.dialog.table.rows[0][3]
    assert user.workspace.header.unsaved.text() == "1 unsaved edit"


def test_outside_edit_is_noticed(user, photos):
    user.open(photos)
    write_table(photos, read_table(photos) | {"coast/00.jpg": ["<b>theirs</b>"]})
    user.until(lambda: user.chips == ["<b>theirs</b>"])


def test_cancel_and_resume(user, photos):
    write_table(photos, read_table(photos) | {"coast/00.jpg": ["sea"]})
    user.window.open_folder(photos)
    session, footer = user.workspace.session, user.workspace.footer
    cancelled = []

    def cancel_once():
        if session.folder.indexing.progress and not cancelled:
            cancelled.append(True)
            footer.cancel.click()

    session.folder.indexing.changed.connect(cancel_once)
    user.until(footer.resume.isVisible)
    user.settle()
    assert "beach" in user.offered  # from the tags alone
    user.click(footer.resume)
    assert len(session.library.cache.described("classic")) == 36
    assert not footer.resume.isVisible()


def test_unexpected_error_shows_a_dialog_and_is_logged(user, photos, tagger_home, monkeypatch):
    user.open(photos)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    mishaps.catch_for(user.window)
    monkeypatch.setattr(editing, "answer", lambda *_: 1 / 0)
    user.press("1")
    assert "ZeroDivisionError" in user.dialog.text()
    assert "1 / 0" in (tagger_home / "logs/tagger.log").read_text()


def test_damaged_catalogue_is_restored_and_the_user_told(user, photos, tagger_home):
    user.open(photos)
    user.press("1")
    tags = user.chips
    user.restart()
    next(tagger_home.glob("libraries/*/catalog.sqlite")).write_bytes(b"garbage" * 1000)
    user.open(photos)
    assert "restored" in user.dialog.text()
    assert user.chips == tags
