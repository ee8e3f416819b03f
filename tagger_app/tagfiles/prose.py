"""Tells a caption that is a sentence from one that is a list of tags."""

_OPENERS = frozenset({"a", "an", "this", "these", "there"})
_FUNCTION_WORDS = _OPENERS | {"the", "is", "are", "was", "of", "in", "on", "at", "with", "and"}


def is_sentence(caption: str) -> bool:
    """One long tag among others, such as a film's title, does not make a sentence."""
    parts = [words for part in caption.lower().split(",") if (words := part.split())]
    if "。" in caption:
        return True
    if max(map(len, parts), default=0) < 3:
        return False
    return (
        (len(parts[0]) >= 3 and parts[0][0] in _OPENERS)
        or (len(parts[-1]) >= 3 and parts[-1][-1].endswith("."))
        or 2 * sum(map(_is_clause, parts)) > len(parts)
        or (parts[-1][-1].endswith(".") and any(map(_is_clause, parts)))
    )


def _is_clause(words: list[str]) -> bool:
    return len(words) + sum(word in _FUNCTION_WORDS for word in words) >= 6
