import errno
import os
import subprocess
import sys

import pytest

from tagger_app.domain.files import Stamp
from tagger_app.tagfiles.safe_write import read_stamped, safe_write


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"old")
    return path


def replace(path, verify=None):
    return safe_write(path, b"new", read_stamped(path)[1], verify)


def contents(file):
    return {path.name: path.read_bytes() for path in file.parent.iterdir()}


def test_keeps_permissions_and_renews_the_time(file):
    file.chmod(0o640)
    os.utime(file, (1000, 1000))
    assert replace(file) == Stamp.of(file.stat())
    assert contents(file) == {"a.txt": b"new"}
    assert file.stat().st_mode & 0o777 == 0o640
    assert file.stat().st_mtime > 1000


def test_a_name_of_the_greatest_length(tmp_path):
    path = tmp_path / ("n" * 255)
    safe_write(path, b"new", None)
    assert contents(path) == {path.name: b"new"}


def test_a_link_stays_a_link(file):
    link = file.with_name("link")
    link.symlink_to(file.name)
    replace(link)
    assert link.is_symlink()
    assert file.read_bytes() == b"new"


def test_a_loop_of_links_is_refused(tmp_path):
    link = tmp_path / "link"
    link.symlink_to("link")
    with pytest.raises(OSError, match="circle"):
        safe_write(link, b"new", None)
    assert link.is_symlink()


@pytest.mark.parametrize("what", ["the file", "its folder"])
def test_what_is_read_only_is_refused(file, what):
    locked = file if what == "the file" else file.parent
    locked.chmod(0o555)
    with pytest.raises(PermissionError, match=f"{what} is read-only"):
        replace(file)
    locked.chmod(0o755)
    assert contents(file) == {"a.txt": b"old"}


def test_a_failed_check_leaves_the_old_file(file):
    def verify(written):
        raise ValueError(written.decode())

    with pytest.raises(ValueError, match="new"):
        replace(file, verify)
    assert contents(file) == {"a.txt": b"old"}


def test_a_full_disk_leaves_the_old_file(file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        replace(file)
    assert contents(file) == {"a.txt": b"old"}


def test_another_programs_change_stands(file):
    with pytest.raises(OSError, match="another program"):
        replace(file, lambda written: file.write_bytes(b"theirs"))
    with pytest.raises(OSError, match="another program"):
        safe_write(file, b"new", None)
    assert contents(file) == {"a.txt": b"theirs"}


def test_a_file_that_vanishes_is_not_brought_back(file):
    with pytest.raises(OSError, match="another program"):
        replace(file, lambda written: file.unlink())
    assert contents(file) == {}


def test_the_next_save_clears_up_after_a_killed_one(file):
    script = (
        "import os, sys, pathlib; from tagger_app.tagfiles.safe_write import *\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "safe_write(path, b'new', read_stamped(path)[1], lambda written: os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == 9
    assert sorted(contents(file).values()) == [b"new", b"old"]
    assert file.read_bytes() == b"old"
    replace(file)
    assert contents(file) == {"a.txt": b"new"}
