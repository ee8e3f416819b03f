"""The one way in which Tagger writes a user's file."""

import errno
import os
import shutil
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tagger_app.domain.files import Stamp

TEMPORARY_SUFFIX = ".tagger-tmp"


def read_stamped(path: Path) -> tuple[bytes, Stamp]:
    """A file's bytes, and the stamp to hand to `safe_write` when replacing them."""
    with path.open("rb") as file:
        stamp = Stamp.of(os.fstat(file.fileno()))
        return file.read(), stamp


def is_writable(place: Path) -> bool:
    # Renaming would get past a read-only file, and the administrator gets past anything, but
    # whoever took the write bits away meant "leave this alone".
    return not place.exists() or bool(place.stat().st_mode & 0o222 and os.access(place, os.W_OK))


def check_writable(path: Path) -> None:
    """Raise OSError if `safe_write` would be refused for lack of permission."""
    target = _target(path)
    for place, what in ((target, "the file"), (target.parent, "its folder")):
        if not is_writable(place):
            raise PermissionError(errno.EACCES, f"{what} is read-only")


def safe_write(
    path: Path,
    content: bytes,
    replacing: Stamp | None,
    verify: Callable[[bytes], None] | None = None,
) -> Stamp:
    """Make `path` hold `content`. Whatever happens, it is wholly old or wholly new.

    `replacing` is the stamp of the file that `content` was made from, or None for a new file.
    `verify` gets the bytes as read back from the disk, and raises if they are not right.
    Raises OSError, also if another program has changed or made the file meanwhile.
    """
    target = _target(path)
    check_writable(target)
    # The name is always the same, so the next save clears away what a killed one left.
    temporary = target.with_name(f".{zlib.crc32(os.fsencode(target.name)):08x}{TEMPORARY_SUFFIX}")
    temporary.unlink(missing_ok=True)
    try:
        with temporary.open("xb") as file:
            if replacing:
                _copy_permissions(target, temporary)
            file.write(content)
            file.flush()
            _flush(file.fileno())
        written = temporary.read_bytes()
        if written != content:
            raise OSError(errno.EIO, "the disk did not return what was written")
        if verify:
            verify(written)
        if (Stamp.of(target.stat()) if target.exists() else None) != replacing:
            raise OSError(errno.EBUSY, "another program changed it during the save")
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
    _flush_folder(target.parent)
    return Stamp.of(target.stat())


def _target(path: Path) -> Path:
    """The file behind any symbolic links, so that a link stays a link."""
    target = Path(os.path.realpath(path))
    if target.is_symlink():
        raise OSError(errno.ELOOP, "it is a link that leads in a circle")
    return target


def _copy_permissions(original: Path, copy: Path) -> None:
    status = original.stat()
    if hasattr(os, "chown"):
        with suppress(PermissionError):  # only the administrator may give a file away
            os.chown(copy, status.st_uid, status.st_gid)
    with suppress(PermissionError):  # memory cards and some network drives have no permissions
        shutil.copystat(original, copy)  # extended attributes too; writing then renews the time


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, that only reaches the drive's own memory
        import fcntl

        with suppress(OSError):  # network drives don't know it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    """Make the rename itself survive a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
