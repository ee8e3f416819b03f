"""A search, as a tree. `at` is where in the typed text a part begins."""

from dataclasses import dataclass

from tagger_app.domain.errors import UsageError


@dataclass(frozen=True)
class Term:
    """`field:text`, or with no field a tag. `*` in the text stands for anything."""

    field: str
    text: str
    at: int
    quoted: bool = False  # then `*` is only a star, and `untagged` only a tag


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class And:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Query", ...]


Query = Term | Not | And | Or


class QueryError(UsageError):
    def __init__(self, cause: str, at: int, text: str = "") -> None:
        super().__init__(cause, at, text)
        self.cause, self.at, self.text = cause, at, text

    def __str__(self) -> str:
        before = self.text[: self.at][-60:]
        return f"{self.cause}\n  {before}{self.text[self.at :][:60]}\n  {' ' * len(before)}^"
