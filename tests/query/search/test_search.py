import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg import Graph, KGError
from tests.support import graph_of, stated


def ids(rows):
    return [row["paper_id"] for row in rows]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    papers = [
        ("images", "We remove noise from images. It is quick.", ("Ada Song", "Bo K. Müller")),
        ("music", "We study song generation. The songs have lyrics.", ("Ada Lin", "Song Bo")),
        ("drugs", "Screening is slow. We design molecules by optimization.", ("Cy Song",)),
    ]
    return graph_of(
        tmp_path_factory.mktemp("library") / "graph.kg",
        [stated(abstract, "", id=name, authors=authors) for name, abstract, authors in papers],
    )


def test_a_row_has_the_sentence_that_fits(small, command):
    status, out, _ = command("search", "keeps", "its", "skill", "-g", small.path, "--format=json")
    assert (status, json.loads(out)[0]) == (
        0,
        {
            "paper": "Calm Decoding",
            "year": 2025,
            "venue": "ICLR",
            "paper_id": "p3",
            "evidence": "It keeps its skill on GSM8K.",
        },
    )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("denoising pictures", "images"),
        ("drug compounds", "drugs"),
        ("optimisation", "drugs"),
        ("song generation", "music"),
    ],
)
def test_other_words_find_a_paper(library, words, expected):
    assert ids(library.search(words))[0] == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Ada Song", ["images"]),
        ("song, ada", ["images"]),
        ("Bo Muller", ["images"]),
        ("müller", ["images"]),
        ("Ada", ["images", "music"]),
    ],
)
def test_an_author_finds_their_papers_only(library, words, expected):
    assert ids(library.search(words)) == expected


def test_words_order_an_authors_papers(library):
    assert ids(library.search("Ada lyrics"))[0] == "music"


def test_a_name_finds_its_paper_first_and_then_those_that_write_it_otherwise(small):
    rows = small.search("Direct Preference Optimisation")
    assert (ids(rows)[0], set(ids(rows)[:5])) == ("p1", {"p1", "p3", "p4", "p5", "p6"})
    assert "R²-Guard also beats DPO." in [row["evidence"] for row in rows]
    assert "p6" in ids(small.search("others on direct preference optimization"))


@pytest.mark.parametrize(
    ("words", "first"),
    [("Min-K%++", "p6"), ("R2-Guard", "p4"), ("10.1000/prefs", "p1"), ("measuring harm", "p2")],
)
def test_names_titles_and_identifiers(small, words, first):
    assert ids(small.search(words))[0] == first


def test_a_topic_finds_a_paper_that_lacks_its_words(full):
    assert "f3" in ids(full.search("red teaming"))


@pytest.mark.parametrize("words", ['"Calm', "calm AND NOT (", "title:calm*", "NEAR(calm", "-calm^"])
def test_punctuation_is_text(small, words):
    assert ids(small.search(words))[0] == "p3"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters() | st.sampled_from("\"'*:(){}^-+ \0\udc80"), min_size=1))
def test_any_text_is_a_search(small, words):
    assert set(ids(small.search(f"{words}?"))) <= {f"p{number}" for number in range(1, 7)}


@pytest.mark.parametrize("words", ["zxqvw", "?!", "volcano"])
def test_what_no_paper_says_finds_none(small, command, words):
    outcome = command("search", words, "-g", small.path, "--format", "csv")
    assert outcome == (0, "paper,year,venue,paper_id,evidence\n", "No rows.\n")


def test_filters(full):
    assert ids(full.search("unlearning", venues="icml")) == ["f2"]
    assert ids(full.search("unlearning", years=2025, topics="Machine unlearning")) == ["f1"]
    assert ids(full.search("SCRUB", topics="topic:area-alignment")) == ["f2"]
    assert len(full.search("unlearning", limit=1)) == 1
    assert "venues: ICLR, ICML" in full.search("unlearning", venues="CVPR").notes[0]
    with pytest.raises(KGError, match=r"No topic is called .* nearest names: .*nlearning"):
        full.search("SCRUB", topics="machine unlerning")


@pytest.mark.parametrize("words", [[" "], ["calm", "--limit=-1"]])
def test_a_wrong_call(small, command, words):
    assert command("search", *words, "-g", small.path)[:2] == (2, "")


def test_a_search_follows_the_graph_and_does_not_load_it(tmp_path):
    assert graph_of(tmp_path / "graph.kg", []).search("proteins") == []
    graph_of(tmp_path / "graph.kg", [stated("We fold proteins.", "", id="p")]).search("fold")
    graph = Graph(tmp_path / "graph.kg")
    assert ids(graph.search("proteins")) == ["p"]
    assert "data" not in vars(graph._snapshot())
