"""Whatever goes wrong, the user gets a clear message and loses nothing."""

import errno
import os
import resource
import subprocess
import sys
import threading
import time
from multiprocessing import active_children

import pytest

from tagger_app.domain.errors import Cancelled
from tagger_app.domain.storage import Destination
from tagger_app.library import editing, feature_sets, saving
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.collection import draw_photo, read_table, snapshot
from tests.end_to_end.programs import ROOT, command
from tests.imaging.pretrained.hub import local_hub


@pytest.fixture
def edited(tmp_path):
    """A library of three photos, each with an edit that is to go inside it."""
    for name in "abc":
        draw_photo(tmp_path / f"{name}.jpg")
    with Library(tmp_path) as library:
        editing.add(library, list(scan(library).ids.values()), ["mine"])
        yield library


def save(library, found=None, **options):
    return saving.save(library, found or scan(library), Destination.EMBEDDED, **options)


def test_random_kills():
    run = [sys.executable, "-m", "tests.end_to_end.kills", "25"]
    result = subprocess.run(run, cwd=ROOT, capture_output=True, text=True)
    assert "25 kills, nothing lost" in result.stdout, result.stderr


def test_full_disk_while_saving(edited, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = {path: content for path, (content, _) in snapshot(edited.root).items()}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        errors = list(save(edited).errors)
    assert errors == [f"{name}.jpg: No space left on device" for name in "abc"]
    assert {path: content for path, (content, _) in snapshot(edited.root).items()} == before
    assert save(edited).photos == 3


def test_full_disk_under_the_catalogue(photos):
    def no_file_may_grow():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))

    command("add", photos, "coast/01.jpg", "--tag", "first", check=True)
    result = command("add", photos, "coast/01.jpg", "--tag", "second", preexec_fn=no_file_may_grow)
    assert (result.returncode, "catalog.sqlite" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr
    command("save", photos, check=True)
    assert read_table(photos)["coast/01.jpg"] == ["first"]


def test_photo_that_vanishes_during_a_save(edited, tmp_path_factory):
    found, away = scan(edited), tmp_path_factory.mktemp("away") / "b.jpg"
    (edited.root / "b.jpg").rename(away)
    saved = save(edited, found)
    assert (saved.photos, [error.split(":")[0] for error in saved.errors]) == (2, ["b.jpg"])
    away.rename(edited.root / "b.jpg")
    assert save(edited).files == {"b.jpg"}


def test_stopped_save_is_finished_by_the_next(edited, monkeypatch):
    def stop(progress):
        raise Cancelled

    monkeypatch.setattr(saving, "_BATCH", 1)
    with pytest.raises(Cancelled):
        save(edited, report=stop)
    assert edited.unsaved_count() == 2
    assert save(edited).photos == 2


def test_window_and_commands_at_once(user, photos):
    user.open(photos)
    tags = [f"tag {number}" for number in range(4)]
    script = '"$0" -m tagger_app add "$1" coast/00.jpg --tag "$2" && "$0" -m tagger_app save "$1"'
    others = [
        subprocess.Popen(
            ["sh", "-c", script, sys.executable, photos, tag], stdout=subprocess.DEVNULL
        )
        for tag in tags
    ]
    accepted = user.offered[0]
    user.press("1", "Ctrl+S", "Return")
    assert [other.wait() for other in others] == [0] * 4
    everything = {"sea", "beach", accepted, *tags}
    user.until(lambda: set(user.chips) == everything)
    assert set(read_table(photos)["coast/00.jpg"]) == everything


def test_quitting_at_once_keeps_the_answer(user, photos):
    user.window.open_folder(photos)
    user.until(lambda: user.chips)
    user.workspace.photo_page.review.add(["mine"])
    user.restart()
    user.open(photos)
    assert "mine" in user.chips


def test_quitting_during_a_save_leaves_the_rest_for_the_next(user, edited, monkeypatch):
    begun, flush = threading.Event(), os.fsync

    def slowly(descriptor):
        begun.set()
        time.sleep(0.3)
        flush(descriptor)

    user.open(edited.root)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", slowly)
        user.workspace.session.folder.save(Destination.EMBEDDED, print)
        assert begun.wait(10)
        user.restart()
    assert sorted(path.name for path in edited.root.iterdir()) == ["a.jpg", "b.jpg", "c.jpg"]
    assert save(edited).photos == 2
    assert all(b"mine" in path.read_bytes() for path in edited.root.iterdir())


def test_quitting_while_a_decoder_hangs(user, tmp_path):
    os.mkfifo(stuck := tmp_path / "stuck")  # opening it never ends
    draw_photo(photo := tmp_path / "photos/a.tif")
    with Library(photo.parent) as library:
        editing.add(library, list(scan(library).ids.values()), ["mine"])
    user.window.open_folder(photo.parent)
    user.until(lambda: user.workspace.session.folder.last_scan)
    stuck.replace(photo)  # before the worker process has started
    user.until(lambda: user.workspace.session.folder.indexing.progress and active_children())
    user.window.close()
    assert not active_children()
    with Library(photo.parent) as library:
        assert library.unsaved_count() == 1
        assert not library.cache.described("classic") and not library.cache.problems()


def test_a_download_that_breaks_off_in_the_window(user, photos, tmp_path, monkeypatch):
    user.open(photos)
    offered = user.offered
    with local_hub(monkeypatch, tmp_path / "hub") as hub:
        hub.breaks_after = 1_000_000
        user.workspace.session.folder.choose_features("dinov2", None)
        user.until(lambda: user.dialog)
        assert "Cannot download facebook/dinov2-small" in user.dialog.text()
        user.press("Return")
        assert user.offered == offered

        user.workspace.session.folder.choose_features("dinov2", None)
        user.until(lambda: len(hub.starts) == 2)
        user.restart()
    assert hub.starts == [0, 1_000_000]
    with Library(photos) as library:
        assert feature_sets.chosen(library) == "classic"


def test_a_reader_that_stops_early_causes_no_complaint(photos):
    reading, writing = os.pipe()
    os.close(reading)
    run = [sys.executable, "-m", "tagger_app", "tags", photos]
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    result = subprocess.run(run, stdout=writing, stderr=subprocess.PIPE, env=buffered)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")
