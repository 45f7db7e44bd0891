import json
from collections import Counter

import pytest

from kg.errors import KGError
from kg.export.subset import select
from kg.schema import EDGES, ENTITY_TYPES
from tests.support import graph_of, stated


@pytest.fixture(scope="module")
def data(small):
    return small._snapshot().data


@pytest.fixture(scope="module")
def with_topics(full):
    return full._snapshot().data


@pytest.fixture(scope="module")
def doubtful(tmp_path_factory):
    papers = [
        stated(
            "Tamer beats Wilder by 3 points on MMLU. Wilder reaches 70% on MMLU. "
            "Tamer reaches 73% on MMLU. We run Tamer on Llama-3-8B.",
            """
            Method*|proposes|Tamer @0.9
            Method*|baseline|Wilder @0.5
            Benchmark*|uses|MMLU
            Model*|uses|Llama-3-8B
            R|Tamer|OUTPERFORMS|Wilder
            R|Tamer|EVALUATED_ON|MMLU @0.6
            R|Tamer|APPLIED_TO|Llama-3-8B
            N|Tamer|MMLU|-|3 points|gain|Wilder
            N|Wilder|MMLU|-|70%|score|-
            N|Tamer|MMLU|-|73%|score|- @0.6
            """,
            id="a",
            year=2025,
        ),
        stated(
            "We use Wilder on Llama.", "Method*|uses|Wilder\nModel*|uses|Llama", id="b", year=2025
        ),
        stated("We study Llama 3.", "Model*|uses|Llama 3", id="c", year=2024),
    ]
    return graph_of(tmp_path_factory.mktemp("doubtful") / "graph.kg", papers)._snapshot().data


def papers_of(part):
    return {node.id for node in part.nodes if node.type == "Paper"}


def ids_of(data, name):
    return [node.id for node in data.nodes if node.properties.get("name") == name]


def statements(part, *groups):
    name = {node.id: node.properties.get("name") or node.properties["text"] for node in part.nodes}
    edges = [edge for edge in part.edges if EDGES[edge.type].group in groups]
    return {(name[edge.source], edge.type, name[edge.target]) for edge in edges}


def test_no_choice_keeps_everything(data):
    assert select(data) == data
    assert select(data, min_confidence=0.01) == data


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"venues": ["iclr"]}, {"p1", "p2", "p3", "p4"}),
        ({"years": [2025]}, {"p3", "p4", "p5"}),
        ({"venues": ["ICLR", "ICML"], "years": [2025, 2026]}, {"p3", "p4"}),
    ],
)
def test_papers_are_chosen_by_venue_and_year(data, choice, expected):
    assert papers_of(select(data, **choice)) == expected


def test_an_entity_brings_the_papers_of_its_versions(doubtful):
    def papers_for(name):
        return papers_of(select(doubtful, entity_ids=ids_of(doubtful, name)))

    assert papers_for("Llama") == {"a", "b", "c"}
    assert papers_for("Llama 3") == {"a", "c"}
    assert papers_for("Llama-3-8B") == {"a"}


def test_a_doubtful_naming_does_not_choose_its_paper(doubtful):
    wilder = ids_of(doubtful, "Wilder")
    assert papers_of(select(doubtful, entity_ids=wilder, min_confidence=0.8)) == {"b"}


def test_a_version_joins_the_nearest_family_that_is_left(doubtful):
    part = select(doubtful, years=[2025])
    assert statements(part, "family") == {("Llama-3-8B", "VERSION_OF", "Llama")}


def test_facts_go_with_the_naming_that_they_rest_on(doubtful):
    assert statements(select(doubtful, min_confidence=0.9), "relation", "slot") == {
        ("Tamer", "APPLIED_TO", "Llama-3-8B"),
        ("3 points", "OF_SYSTEM", "Tamer"),
        ("3 points", "ON_BENCHMARK", "MMLU"),
    }


@pytest.mark.parametrize("years", [[], [2024], [2025]])
@pytest.mark.parametrize("min_confidence", [0, 0.55, 0.7, 0.92, 1])
@pytest.mark.parametrize("graph", ["data", "doubtful", "with_topics"])
def test_every_part_is_a_whole_graph(request, graph, min_confidence, years):
    part = select(request.getfixturevalue(graph), min_confidence=min_confidence, years=years)
    ids = {node.id for node in part.nodes}
    assert all(edge.source in ids and edge.target in ids for edge in part.edges)
    named = {(e.source, e.target) for e in part.edges if EDGES[e.type].group == "role"}
    counted = {n.id: n.properties["papers"] for n in part.nodes if n.type in ENTITY_TYPES}
    assert counted == dict(Counter(entity for _, entity in named))
    claimant = {edge.target: edge.source for edge in part.edges if edge.type == "CLAIMS"}
    with_system = {edge.source for edge in part.edges if edge.type == "OF_SYSTEM"}
    assert {n.id for n in part.nodes if n.type == "Result"} == set(claimant) == with_system
    for edge in part.edges:
        if paper := edge.properties.get("paper"):
            assert {(paper, edge.source), (paper, edge.target)} <= named
        elif EDGES[edge.type].group == "slot":
            assert (claimant[edge.source], edge.target) in named


def test_topics_and_limitations_follow_their_papers_and_their_confidence(with_topics):
    def kept(**choice):
        nodes = select(with_topics, **choice).nodes
        return {
            n.id: n.properties.get("papers") for n in nodes if n.type in ("Topic", "Limitation")
        }

    assert select(with_topics, min_confidence=0.01) == with_topics
    assert kept(venues=["ICLR"]) == {
        "f1-limitation-1": None,
        "topic:unlearning": 1,
        "topic:area-trust": 1,
    }
    assert kept(min_confidence=0.75) == {
        **dict.fromkeys(["f2-limitation-1", "f3-limitation-1"]),
        **dict.fromkeys(["topic:unlearning", "topic:area-trust"], 2),
        **dict.fromkeys(["topic:jailbreaks", "topic:safety-alignment", "topic:area-alignment"], 1),
    }
    assert select(with_topics, years=[2024]).possible_topics == {}


def test_a_part_tells_nothing_of_the_papers_that_it_leaves_out(tmp_path):
    secret = "Method*|uses|Calm Token Decoding|CTD\nMethod*|uses|Hush-Net"
    papers = [
        stated(f"Study {n} uses Calm Token Decoding (CTD) and Hush-Net.", secret, id=f"secret{n}")
        for n in range(2)
    ]
    facts = "Method*|uses|Calm Token Decoding\nMethod*|uses|HushNet\nMethod*|uses|Quiet Routing|QR"
    papers.append(
        stated("Calm Token Decoding, HushNet, Quiet Routing (QR).", facts, id="open", year=2025)
    )
    whole = graph_of(tmp_path / "graph.kg", papers)._snapshot().data
    said = [
        repr([node.properties for node in part.nodes])
        for part in (whole, select(whole, years=[2025]))
    ]
    for word in ("secret", "CTD", "Hush-Net"):
        assert (word in said[0], word in said[1]) == (True, False)
    assert 'QR: defined as "Quiet Routing" in paper open' in said[1]


def test_no_id_of_a_part_spells_a_name_that_only_other_papers_use(tmp_path):
    secret = "Method|uses|secret plan decoding|SPD"
    papers = [
        stated(f"Study {n} uses secret plan decoding (SPD).", secret, id=f"s{n}") for n in range(3)
    ]
    facts = "Method|uses|SPD\nMethod*|uses|HushNet\nR|HushNet|BASED_ON|SPD"
    papers.append(stated("HushNet extends SPD.", facts, id="open", year=2025))
    graph = graph_of(tmp_path / "graph.kg", papers)
    assert graph.query("MATCH ()-[:BASED_ON]->(m) RETURN m.id") == [
        {"m.id": "secret-plan-decoding"}
    ]
    graph.export(out := tmp_path / "part.json", years=[2025])
    assert "secret" not in out.read_text(encoding="utf-8")
    part = json.loads(out.read_bytes())
    [relation] = [edge for edge in part["edges"] if edge["type"] == "BASED_ON"]
    assert relation["source"] == "hushnet"
    assert {node["id"]: node["name"] for node in part["nodes"]}[relation["target"]] == "SPD"


def test_the_whole_graph_is_left_as_it_was(data):
    before = repr(data)
    select(data, years=[2024])
    assert repr(data) == before


def test_a_choice_of_no_paper_says_what_there_is(data):
    with pytest.raises(KGError, match=r"No paper fits.* venues: ICLR\. .* years: 2024, 2025\."):
        select(data, venues=["ICRL"])
