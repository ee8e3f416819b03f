"""The two ways in which a text file lists a photo's tags."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from tagger_app.domain.tags import distinct, normalise
from tagger_app.tagfiles.annotations.yolo import is_yolo
from tagger_app.tagfiles.joined_tags import edit_joined
from tagger_app.tagfiles.prose import is_sentence
from tagger_app.tagfiles.text import join_lines, line_end_of, split_end, split_lines

_BETWEEN = r",|\|\|\||;;;"  # kohya's marks divide the tags that it shuffles from those it keeps
_FIELD = re.compile(r"[\w /()\[\]\"-]+[:=]\s")


class Syntax(ABC):
    @abstractmethod
    def tags(self, text: str) -> tuple[str, ...]: ...

    def other_content(self, text: str) -> str:
        """What the text is, if not tags."""
        lines = [line for line in split_lines(text)[1] if line.strip()]
        if lines and is_yolo(lines):
            return "YOLO boxes"
        if len(lines) > 2 and 2 * sum(bool(_FIELD.match(line)) for line in lines) > len(lines):
            return "a list of properties"
        return "a sentence" if lines and self._is_prose(lines) else ""

    def is_evident(self, text: str) -> bool:
        """Whether the text speaks for a library that keeps its tags this way."""
        return bool(self.tags(text)) and not self.other_content(text)

    def edit(
        self, text: str, added: Sequence[str], removed: Collection[str]
    ) -> tuple[str, list[str]]:
        """The text with all the edits that read back right, and why each other one does not."""
        edited, reason = self._attempt(text, added, removed)
        if not reason:
            return edited, []
        refusals = []
        for tag in (*added, *removed):
            step = ((), (tag,)) if tag in removed else ((tag,), ())
            text, reason = self._attempt(text, *step)
            if reason:
                refusals.append(f"{tag!r} was not {'removed' if step[1] else 'saved'}: {reason}")
        return text, refusals

    def _attempt(
        self, text: str, added: Sequence[str], removed: Collection[str]
    ) -> tuple[str, str]:
        before = self.tags(text)
        wanted = distinct([*(tag for tag in before if tag not in removed), *added])
        if wanted == before:
            return text, ""
        edited = self._edit(text, [tag for tag in added if tag not in before], removed)
        if self.tags(edited) != wanted:
            return text, "part of it would be read as a separator"
        if content := self.other_content(edited):
            return text, f"the file would then be taken for {content}"
        return edited, ""

    @abstractmethod
    def _is_prose(self, lines: Sequence[str]) -> bool: ...

    @abstractmethod
    def _edit(self, text: str, added: Sequence[str], removed: Collection[str]) -> str: ...


class CommaSeparated(Syntax):
    """As kohya and taggui have it. Only the first line is tags."""

    def tags(self, text: str) -> tuple[str, ...]:
        return distinct(re.split(_BETWEEN, "".join(split_lines(text)[1][:1])))

    def is_evident(self, text: str) -> bool:
        is_note_with_heading = len(self.tags(text)) == 1 and len(split_lines(text.strip())[1]) > 1
        return super().is_evident(text) and not is_note_with_heading

    def _is_prose(self, lines: Sequence[str]) -> bool:
        return is_sentence(re.sub(_BETWEEN, ",", lines[0]))

    def _edit(self, text: str, added: Sequence[str], removed: Collection[str]) -> str:
        mark, lines = split_lines(text)
        first, end = split_end(lines[0]) if lines else ("", "\n")
        joiner = "," if re.search(r",\S", first) and ", " not in first else ", "
        first = edit_joined(first, _BETWEEN, joiner, added, removed)
        return mark + (first + end + "".join(lines[1:]) or "\n")  # kohya stops at an empty file


class OnePerLine(Syntax):
    """As Hydrus has it."""

    def tags(self, text: str) -> tuple[str, ...]:
        return distinct(split_lines(text)[1])

    def _is_prose(self, lines: Sequence[str]) -> bool:
        return 2 * sum(map(is_sentence, lines)) > len(lines)

    def _edit(self, text: str, added: Sequence[str], removed: Collection[str]) -> str:
        mark, lines = split_lines(text)
        last = max((index for index, line in enumerate(lines) if line.strip()), default=None)
        kept = ["" if normalise(line) in removed else line for line in lines]
        if last is None:
            kept, last = [""], 0
        return mark + join_lines(kept, {last: list(added)} if added else {}, line_end_of(text))
