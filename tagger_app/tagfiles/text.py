"""Label files as text."""

import io
import json
import re
from pathlib import Path
from typing import Any

from tagger_app.domain.errors import FileError, UsageError, cause_of
from tagger_app.domain.files import Stamp
from tagger_app.tagfiles.safe_write import read_stamped

BYTE_ORDER_MARK = "\ufeff"
DEFAULT_ENCODING = "utf-8"
MEGABYTE = 1 << 20
_LINE_END = re.compile(r"\r\n?|\n")


def read_bytes(path: Path, name: str, limit: int) -> tuple[bytes, Stamp]:
    """A file of at most `limit` bytes. `name` is what messages call it."""
    try:
        if path.stat().st_size > limit:
            raise FileError(name, f"it is larger than the limit of {limit // MEGABYTE} MB")
        return read_stamped(path)
    except OSError as error:
        raise FileError(name, cause_of(error)) from error


def decode(content: bytes, name: str, encoding: str | None) -> str:
    try:
        return content.decode(encoding or DEFAULT_ENCODING)
    except LookupError as error:
        raise UsageError(f"--encoding {encoding}: there is no such encoding") from error
    except UnicodeError as error:
        raise FileError(
            name,
            f"it is not {encoding or 'UTF-8'} text. Save it as UTF-8, or name its encoding with "
            "--encoding, such as cp1252 or utf-16",
        ) from error


def parse_json(content: bytes, name: str, encoding: str | None) -> Any:
    try:
        return json.loads(decode(content, name, encoding).removeprefix(BYTE_ORDER_MARK))
    except (ValueError, RecursionError) as error:
        raise FileError(name, f"it is not valid JSON: {error}") from error


def as_text(value: Any) -> str:
    """A JSON value as text. Null is none."""
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def encode(text: str, name: str, encoding: str | None, replacing: bytes) -> bytes:
    """Encode a new version of a file, if its unchanged parts will keep their bytes."""
    codec = encoding or DEFAULT_ENCODING
    if encoding and replacing and replacing.decode(codec).encode(codec) != replacing:
        raise FileError(name, f"saving it as {codec} would change more than its tags")
    return text.encode(codec)


def encoding_refusal(text: str, encoding: str | None) -> str:
    """Why a file in this encoding can't hold the text; empty if it can."""
    try:
        text.encode(encoding or DEFAULT_ENCODING)
    except UnicodeError:
        return f"it can't be written in {encoding or 'UTF-8'}"
    return ""


def split_lines(text: str) -> tuple[str, list[str]]:
    """The byte-order mark, if any, and the lines with their ends."""
    mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    return mark, io.StringIO(text[len(mark) :], newline="").readlines()


def split_end(line: str) -> tuple[str, str]:
    content = line.rstrip("\r\n")
    return content, line[len(content) :]


def line_end_of(text: str) -> str:
    found = _LINE_END.search(text)
    return found[0] if found else "\n"


def join_lines(lines: list[str], inserted: dict[int, list[str]], line_end: str) -> str:
    """`lines` with new ones after the given indexes. A last line without an end stays so."""
    open_ended = bool(lines and lines[-1] and not split_end(lines[-1])[1])
    lines = lines.copy()
    for index, new in inserted.items():
        if lines[index] and not split_end(lines[index])[1]:
            lines[index] += line_end
        lines[index] += "".join(line + line_end for line in new)
    text = "".join(lines)
    return text.removesuffix(line_end) if open_ended else text
