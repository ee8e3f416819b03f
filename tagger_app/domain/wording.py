"""Turns numbers and names into the text of messages."""


def counted(number: int, noun: str) -> str:
    """`1 photo`, `4,999 photos`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    """Rounded as people say it."""
    for unit, length in (("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return counted(round(seconds / length), unit)
    return counted(max(round(seconds), 1), "second")


def printable(text: str) -> str:
    """`text` with control characters, and bytes of a file name that aren't UTF-8, spelt out."""
    if text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _is_unsafe(letter) else letter for letter in text)


def _is_unsafe(letter: str) -> bool:
    return letter < " " or "\x7f" <= letter <= "\x9f" or "\ud800" <= letter <= "\udfff"
