"""Unnamed methods, reductions, limitations and topics in questions and cards."""

import pytest

from kg import Graph, KGError
from kg.records import FoundTopic

ASKED = [
    ("limitations", {"name": "SCRUB"}),
    ("claims", {"name": "CIFAR-10"}),
    ("who-beats", {"name": "SCRUB"}),
    ("who-extends", {"name": "SCRUB"}),
    ("evaluated-on", {"name": "CIFAR-10"}),
    ("survey", {}),
    ("find", {"text": "e"}),
]


def test_limitations_gives_the_sentences(full):
    assert full.query("limitations", {"name": "SCRUB"}) == [
        {
            "name": "SCRUB",
            "paper": "Zapping Memories",
            "year": 2024,
            "paper_id": "f2",
            "evidence": "SCRUB leaks what it should forget.",
            "confidence": 0.95,
        }
    ]


@pytest.mark.parametrize("sparql", [False, True])
def test_a_claimed_reduction_is_no_gain(full, sparql):
    rows = full.query("claims", {"name": "CIFAR-10"}, sparql=sparql)
    assert [(row["kind"], row["claim"]) for row in rows] == [("reduction", "90%"), ("score", "93%")]


def test_the_survey_and_the_cards_word_a_reduction_as_one(full):
    claim = "its method: reduction of 90% in runtime on CIFAR-10 against SCRUB"
    assert claim in full.query("survey")[0]["claims"]
    for name in ("f1", "CIFAR-10"):
        assert claim in full.show(name)


@pytest.mark.parametrize("sparql", [False, True])
@pytest.mark.parametrize("question", ["who-beats", "who-extends"])
def test_an_unnamed_method_comes_after_a_named_one_as_sure(full, question, sparql):
    rows = full.query(question, {"name": "SCRUB"}, sparql=sparql)
    assert [row["name"] for row in rows] == ["Zap", "method of Forgetting Without Hessians"]


def test_an_unnamed_method_is_in_no_ranking_and_found_only_on_purpose(full):
    assert full.query("top-methods", {"named": False}) == []
    assert full.query("find", {"text": "forgetting"}) == []
    with pytest.raises(KGError) as miss:
        full.query("who-uses", {"name": "method of Forgetting"})
    assert "Hessians" not in str(miss.value)
    card = full.show("method of Forgetting Without Hessians")
    assert "Method, which its paper does not name; id f1-method" in card
    assert card == full.show("f1-method")


def test_the_cards_show_every_part(full):
    assert {line.strip() for line in full.show("f1").splitlines()} >= {
        "kind: method",
        "Machine unlearning (topic:unlearning)",
        "Contribution: We propose a certified method based on SCRUB.",
        "Proposes: its method",
        "its method: beats SCRUB",
        'Influence function: "Influence functions need a costly Hessian."',
    }
    card = full.show("SCRUB")
    assert "Beaten by: Zap, method of Forgetting Without Hessians" in card
    assert 'Limitations\n  Zapping Memories [2024, f2]\n    "SCRUB leaks what it should' in card


def test_cypher_reaches_every_part(full):
    rows = full.query(
        """MATCH (m:Method {anonymous: true})<-[r:PROPOSES]-(p:Paper)-[t:IN_TOPIC]->(topic:Topic)
        MATCH (topic)-[:PART_OF]->(:Topic) WHERE topic.id = 'topic:unlearning'
        RETURN m.aliases AS aliases, r.forms AS forms, p.kind AS kind, t.confidence AS confidence"""
    )
    assert rows == [{"aliases": [], "forms": [], "kind": "method", "confidence": 0.95}]
    assert rows.notes == []


def test_possible_topics_are_in_a_cached_snapshot_and_in_no_export(full, tmp_path):
    possible = Graph(full.path)._snapshot().data.possible_topics
    assert possible == {"f1": (FoundTopic("jailbreaks", 0.3),)}
    assert b"0.3" not in full.export(tmp_path / "graph.json").path.read_bytes()


def test_neo4j_gives_the_same_rows(full, neo4j):
    full.load_neo4j()
    for question, params in ASKED:
        assert full.query(question, params, neo4j=True) == full.query(question, params) != []
    assert full.load_neo4j()["updated"] == 0
    assert neo4j("MATCH (t:Topic {id: 'topic:unlearning'}) RETURN t.papers AS n") == [{"n": 2}]
