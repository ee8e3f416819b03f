"""Whatever goes wrong, the user gets a clear message and loses nothing."""

import errno
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tagger_app.domain.errors import Cancelled
from tagger_app.domain.storage import Destination
from tagger_app.library import editing, saving
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.collection import draw_photo, read_table, snapshot

ROOT = Path(__file__).parents[2]


def command(*words, **options):
    words = [sys.executable, "-m", "tagger_app", *map(str, words)]
    return subprocess.run(words, capture_output=True, text=True, **options)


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
