"""Reads the search language."""

import re
from functools import cache
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from tagger_app.domain.query import And, Not, Or, Query, QueryError, Term
from tagger_app.domain.tags import storable

LONGEST = 10_000
DEEPEST = 20  # brackets and NOTs within one another; SQLite's parser gives up not far beyond
MOST_TERMS = 200

_GRAMMAR = r"""
    ?start: any_of
    ?any_of: all_of (_OR all_of)*
    ?all_of: part (_AND? part)*
    ?part: TERM -> term | (_NOT | "-") part -> negation | "(" any_of ")"

    _OR.2: /OR(?![^\s()"])/
    _AND.2: /AND(?![^\s()"])/
    _NOT.2: /NOT(?![^\s()"])/
    TERM: /([^\s()":-][^\s()":]*:)?"(\\.|[^"\\])*"|[^\s()"-][^\s()"]*/
    %ignore /\s+/
"""
_TERM = re.compile(r'(?:(?P<field>[^":]+):)?(?:"(?P<quoted>.*)"|(?P<word>.*))', re.DOTALL)
_RESERVED = {"or", "and", "not", "untagged", "unsaved", "locked"}
# Phones and word processors curl the quotes that people type.
_STRAIGHT = str.maketrans("“”„", '"""')


def parse(text: str) -> Query:
    """Raises QueryError, which points at the place."""
    text = storable(text)
    if len(text) > LONGEST:
        raise QueryError(f"A search can have {LONGEST:,} characters at most", LONGEST, text)
    try:
        query = cast(Query, _parser().parse(text if '"' in text else text.translate(_STRAIGHT)))
    except UnexpectedCharacters as error:
        raise QueryError("This quote is never closed", error.pos_in_stream or 0, text) from error
    except UnexpectedToken as error:
        if error.token.type != "$END":
            at = error.token.start_pos or 0
            raise QueryError(f"“{error.token}” can't stand here", at, text) from error
        unclosed = "RPAR" in error.expected
        cause = "A bracket is never closed" if unclosed else "A tag is missing at the end"
        raise QueryError(cause, len(text), text) from error
    _check_size(query, text)
    return query


def quoted(tag: str) -> str:
    """The search that finds this tag."""
    if re.fullmatch(r"\w[\w|.]*", tag) and tag.lower() not in _RESERVED:
        return tag
    return '"' + re.sub(r'(["\\])', r"\\\1", tag) + '"'


class _ToQuery(Transformer[Token, Query]):
    def term(self, tokens: list[Token]) -> Query:
        (token,) = tokens
        parts = _TERM.fullmatch(token)
        assert parts, "the last alternative matches anything"
        in_quotes = parts["quoted"] is not None
        text = re.sub(r'\\(["\\])', r"\1", parts["quoted"]) if in_quotes else parts["word"]
        return Term(parts["field"] or "", text, token.start_pos or 0, in_quotes)

    def negation(self, parts: list[Query]) -> Query:
        return Not(parts[0])

    def all_of(self, parts: list[Query]) -> Query:
        return And(tuple(parts))

    def any_of(self, parts: list[Query]) -> Query:
        return Or(tuple(parts))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_ToQuery())


def _check_size(query: Query, text: str) -> None:
    waiting, terms = [(query, 0)], 0
    while waiting:
        part, depth = waiting.pop()
        if not isinstance(part, Term):
            inner = [part.part] if isinstance(part, Not) else reversed(part.parts)
            waiting += [(each, depth + 1) for each in inner]
        elif depth > DEEPEST:
            raise QueryError(f"A search can be {DEEPEST} levels deep at most", part.at, text)
        elif (terms := terms + 1) > MOST_TERMS:
            raise QueryError(f"A search can have {MOST_TERMS} terms at most", part.at, text)
