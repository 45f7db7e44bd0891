from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from kg.records import (
    Extraction,
    FoundEntity,
    FoundLimitation,
    FoundRelation,
    FoundResult,
    FoundTopic,
    Paper,
)
from kg.store.graph_file import open_store
from kg.store.identity import paper_id
from tests.support import save

TEXT = st.text(min_size=1, max_size=12)
MAYBE = st.none() | TEXT
PLACE = st.integers(0, 99)
SPAN = st.tuples(PLACE, PLACE)
CHANCE = st.floats(0, 1)


def some(items):
    return st.lists(items, max_size=3).map(tuple)


PAPERS = st.builds(
    Paper,
    TEXT,
    TEXT | st.just(""),
    MAYBE,
    some(TEXT),
    MAYBE,
    st.none() | st.integers(1900, 2100),
    *[MAYBE] * 6,
)
EXTRACTIONS = st.builds(
    Extraction,
    some(st.builds(FoundEntity, TEXT, st.booleans(), TEXT, some(TEXT), SPAN, CHANCE)),
    some(st.builds(FoundRelation, PLACE, TEXT, PLACE, SPAN, CHANCE)),
    some(
        st.builds(
            FoundResult,
            TEXT,
            CHANCE,
            MAYBE,
            TEXT,
            MAYBE,
            PLACE,
            *[st.none() | PLACE] * 3,
            SPAN,
            CHANCE,
            st.booleans(),
        )
    ),
    some(TEXT),
    some(st.builds(FoundLimitation, PLACE, SPAN, CHANCE)),
    MAYBE,
    *[st.none() | SPAN] * 3,
    *[some(st.builds(FoundTopic, TEXT, CHANCE))] * 2,
    st.booleans(),
)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(PAPERS, EXTRACTIONS)
def test_what_is_saved_is_read_back(tmp_path_factory, paper, found):
    path = tmp_path_factory.mktemp("store") / "graph.kg"
    save(path, [(paper, found)])
    with open_store(path) as store:
        assert list(store.papers()) == [(replace(paper, id=paper_id(paper)), found)]


def test_an_id_is_the_inputs_then_the_doi_then_the_arxiv_id_then_a_hash():
    assert paper_id(Paper("Text.", "own", doi="10.1/X", arxiv="2401.1")) == "own"
    assert paper_id(Paper("Text.", doi="10.1/X", arxiv="2401.1")) == "10.1/x"
    assert paper_id(Paper("Text.", arxiv="2401.1")) == "2401.1"
    assert paper_id(Paper("Some text.")) == paper_id(Paper("some  text")) != paper_id(Paper("Text"))
