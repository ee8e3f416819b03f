"""Compiles a search to SQL. What the user typed only ever travels as a parameter."""

import re
from collections.abc import Callable, Iterable

from tagger_app.catalog.database import IN_LIST, Database, id_list
from tagger_app.domain.query import And, Not, Query, QueryError, Term
from tagger_app.domain.tags import folded, folded_levels

# The photos for which any of these tags is suggested; or any tag at all, for None.
Suggested = Callable[[list[str] | None], Iterable[int]]

_TAGS_LIKE = "SELECT id FROM tags WHERE folded GLOB ?"
_WITH_TAG = f"id IN (SELECT photo FROM pairs WHERE state = ? AND tag IN ({_TAGS_LIKE}))"
# Looking for one tag beyond a number is quicker than counting them all.
_MORE_TAGS_THAN = (
    "(SELECT 1 FROM pairs WHERE photo = id AND state = 1 LIMIT 1 OFFSET ?) IS NOT NULL"
)
_COMPARISON = re.compile(r"(<=|>=|<|>|=|)([0-9]{1,9})")


def find(
    database: Database, query: Query, suggested: Suggested, with_rejections: bool
) -> list[int]:
    """The ids of the online photos that match. `with_rejections`: whether those can be unsaved."""
    compiler = _Compiler(database, suggested, with_rejections)
    condition = compiler.compile(query)
    sql = f"SELECT id FROM photos WHERE online AND {condition}"
    return database.numbers(sql, *compiler.parameters)


class _Compiler:
    def __init__(self, database: Database, suggested: Suggested, with_rejections: bool) -> None:
        self.parameters: list[object] = []
        self._database = database
        self._suggested = suggested
        self._with_rejections = with_rejections

    def compile(self, query: Query) -> str:
        if isinstance(query, Term):
            sql, *parameters = self._field(query) if query.field else self._word(query)
            self.parameters += parameters
            return f"({sql})"
        if isinstance(query, Not):
            return f"NOT {self.compile(query.part)}"
        joint = " AND " if isinstance(query, And) else " OR "
        return f"({joint.join([self.compile(part) for part in query.parts])})"

    def _word(self, term: Term) -> tuple[str, *tuple[object, ...]]:
        match "" if term.quoted else term.text.lower():
            case "untagged":
                return _counting_tags("=", 0)
            case "locked":
                return ("locked",)
            case "unsaved":
                differing = "state != saved AND (? OR state = 1 OR saved = 1)"
                return f"id IN (SELECT photo FROM pairs WHERE {differing})", self._with_rejections
        return _WITH_TAG, 1, _tag_pattern(term, term.text)

    def _field(self, term: Term) -> tuple[str, *tuple[object, ...]]:
        text = term.text
        match folded(term.field):
            case "tag":
                return _WITH_TAG, 1, _tag_pattern(term, text)
            case "rejected":
                return _WITH_TAG, -1, _tag_pattern(term, text) if text else "*"
            case "suggested":
                names = "SELECT name FROM tags WHERE folded GLOB ?"
                tags = self._database.column(names, _tag_pattern(term, text)) if text else None
                return f"id {IN_LIST}", id_list(self._suggested(tags))
            case "path":
                return "folded_path GLOB ?", _part_pattern(term, text.replace("\\", "/"))
            case "name":
                return "folded_name GLOB ?", _part_pattern(term, text)
            case "tags":
                if not (comparison := _COMPARISON.fullmatch(text)):
                    at = term.at + len("tags:")
                    raise QueryError("tags: takes a number, as in tags:2 or tags:<3", at)
                return _counting_tags(comparison[1] or "=", int(comparison[2]))
        return self._column_or_namespace(term)

    def _column_or_namespace(self, term: Term) -> tuple[str, *tuple[object, ...]]:
        """`split:test` is a table's column, but `creator:ansel` may be a tag."""
        any_row = "SELECT columns FROM readings WHERE columns IS NOT NULL"
        titles = self._database.column(
            f"SELECT DISTINCT key FROM ({any_row} LIMIT 500), json_each(columns)"
        )
        for title in titles:
            if folded(title).replace(" ", "_") == folded(term.field):
                # SQLite's own lower() is quick, but knows only ASCII.
                value = "lower(value)" if term.text.isascii() else "folded(value)"
                cells = "SELECT photo FROM readings, json_each(columns)"
                sql = f"id IN ({cells} WHERE key = ? AND {value} GLOB ?)"
                return sql, title, _pattern(term, folded(term.text))
        if not self._database.value(_TAGS_LIKE, f"*|{_pattern(term, folded(term.field))}:*"):
            known = ", ".join(["path", "name", "tags", "suggested", "rejected", *titles])
            raise QueryError(f"There is no field “{term.field}”. There are: {known}", term.at)
        return _WITH_TAG, 1, _tag_pattern(term, f"{term.field}:{term.text}")


def _counting_tags(comparison: str, number: int) -> tuple[str, *tuple[object, ...]]:
    least = {">": number + 1, ">=": number, "=": number}.get(comparison, 0)
    most = {"<": number - 1, "<=": number, "=": number}.get(comparison)
    if most is not None and most < 0:
        return ("0",)
    bounds = {_MORE_TAGS_THAN: least - 1} if least else {}
    if most is not None:
        bounds[f"NOT {_MORE_TAGS_THAN}"] = most
    return " AND ".join(bounds) or "1", *bounds.values()


def _pattern(term: Term, text: str) -> str:
    """For GLOB."""
    return re.sub(r"[\[?*]" if term.quoted else r"[\[?]", r"[\g<0>]", text)


def _tag_pattern(term: Term, text: str) -> str:
    """Whole levels, anywhere in the tag."""
    return f"*{_pattern(term, folded_levels(text))}*"


def _part_pattern(term: Term, text: str) -> str:
    """Any part, unless the user's own stars say where."""
    pattern = _pattern(term, folded(text))
    return pattern if "*" in text and not term.quoted else f"*{pattern}*"
