import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagger_app.domain.query import QueryError
from tagger_app.library import editing
from tagger_app.library.library import Library
from tagger_app.library.query_parser import DEEPEST, MOST_TERMS, quoted
from tagger_app.library.scan import scan
from tagger_app.library.search import find
from tests.collection import draw_photo

TABLE = """file,Split,tags
trip/a.jpg,test,Places|Italy|Bari;sea;blue sky
trip/b.jpg,train,Sea;boat;creator:ansel
trip/Föhr.jpg,Prüfung,seal;Straße;a*b;[x]
c.jpg,train,untagged;' --
d.jpg,test,
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    for line in TABLE.splitlines()[1:]:
        draw_photo(folder / line.partition(",")[0])
    (folder / "tags.csv").write_text(TABLE, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAGGER_HOME", str(tmp_path_factory.mktemp("home")))
        with Library(folder) as opened:
            ids = scan(opened).ids
            editing.reject(opened, [ids["d.jpg"]], ["boat"])
            editing.add(opened, [ids["c.jpg"]], ["'; DROP TABLE photos; --"])
            yield opened


def found(library, query):
    ids = find(library, query, lambda tags: [1] if tags == ["boat"] else [])
    return "".join(sorted(p.path.rpartition("/")[2][0] for p in library.catalog.photos.get(ids)))


@pytest.mark.parametrize(
    ("query", "initials"),
    [
        ("SEA", "ab"),
        ("se", ""),
        ("se*", "Fab"),
        ("italy", "a"),
        ("Places|Italy", "a"),
        ("places|bari", ""),
        ("blue", ""),
        ('"Blue Sky"', "a"),
        ("“blue sky”", "a"),
        ("strasse", "F"),
        ("sea boat", "b"),
        ("sea AND -boat", "a"),
        ("bari OR boat OR seal", "Fab"),
        ("seal OR sea boat", "Fb"),
        ("NOT (sea OR seal)", "cd"),
        ('"a*b"', "F"),
        ('"s*"', ""),
        ("[x]", "F"),
        ("untagged", "d"),
        ('"untagged"', "c"),
        ("unsaved", "c"),
        ("rejected:boat", "d"),
        ("rejected:", "d"),
        ("suggested:BOAT", "c"),
        ("tags:<3", "d"),
        ("tags:>=4", "F"),
        ("tags:3", "abc"),
        ("tags:<0", ""),
        ("tags:>3", "F"),
        ("tags:<=3", "abcd"),
        ("-tags:>=0", ""),
        ("path:TRIP/", "Fab"),
        ("name:föhr", "F"),
        ("name:trip", ""),
        ("name:a*", "a"),
        ("split:test", "ad"),
        ("split:PRÜFUNG", "F"),
        ("-split:t*", "F"),
        ("creator:ansel", "b"),
        ('"\'; DROP TABLE photos; --"', "c"),
    ],
)
def test_search(library, query, initials):
    assert found(library, query) == initials


@pytest.mark.parametrize(
    ("query", "at", "cause"),
    [
        ("(sea OR boat", 12, "bracket"),
        ("sea OR", 6, "missing"),
        ("sea ) boat", 4, "can't stand here"),
        ("OR sea", 0, "can't stand here"),
        ('sea "blue', 4, "quote"),
        ("sea tags:many", 9, "number"),
        ("sea spilt:test", 4, "no field"),
        ("", 0, "missing"),
        ("-" * 500 + "sea", 500, "deep"),
    ],
)
def test_broken_query_points_at_the_place(library, query, at, cause):
    with pytest.raises(QueryError, match=cause) as raised:
        found(library, query)
    assert raised.value.at == at
    assert str(raised.value).endswith(" " * min(at, 60) + "^")


def test_the_largest_allowed_queries_run(library):
    assert found(library, " OR ".join(["boat"] * MOST_TERMS)) == "b"
    nested = "boat"
    for depth in range(DEEPEST):
        nested = f"(sea {nested})" if depth % 2 else f"(split:none OR {nested})"
    assert found(library, nested) == "b"


WORDS = {"sea": set("ab"), "boat": {"b"}, "seal": {"F"}, "split:test": set("ad")}
expressions = st.recursive(
    st.sampled_from(sorted(WORDS)).map(lambda word: (word, WORDS[word])),
    lambda inner: st.one_of(
        inner.map(lambda a: (f"-{a[0]}", set("Fabcd") - a[1])),
        st.builds(lambda a, b: (f"({a[0]} {b[0]})", a[1] & b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]} OR {b[0]})", a[1] | b[1]), inner, inner),
    ),
    max_leaves=8,
)


@given(expressions)
def test_operators_match_set_algebra(library, expression):
    assert set(found(library, expression[0])) == expression[1]


def test_every_tag_can_be_searched_for(library):
    for tag in library.catalog.vocabulary.counts():
        assert set(library.catalog.pairs.photos_with(tag)) <= set(find(library, quoted(tag), list))
