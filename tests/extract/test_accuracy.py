"""Checks on real abstracts, which are not ours to ship: they run where `../shared` has them."""

import os
from pathlib import Path

import pytest

import kg
from benchmarks import score
from kg.schema import fits

SHARED = Path(__file__).parents[3] / "shared"
DEV = SHARED / "labels/dev-full.jsonl.gz"
FLOORS = {
    "entities": 84,
    "named": 86,
    "roles": 79,
    "proposes": 89,
    "anonymous": 76,
    "relations": 65,
    "results": 50,
    "limitations": 61,
    "problem": 91,
    "contribution": 96,
    "finding": 91,
    "kind": 91,
    "topics": 78,
    "top topic": 92,
    "  OUTPERFORMS": 53,
    "  reductions": 55,
}

pytestmark = pytest.mark.skipif(
    not SHARED.is_dir() and os.environ.get("CI") != "true",
    reason="needs the real abstracts in ../shared",
)


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    return kg.build(DEV, tmp_path_factory.mktemp("dev") / "dev.kg")


def test_accuracy_keeps_its_floors(dev):
    found = score.read_graph(dev.export(dev.path.with_suffix(".json")).path)
    scores = score.score(score.read_labels(DEV), found)
    assert {name: scores[name] for name, floor in FLOORS.items() if scores[name][2] < floor} == {}


def test_every_fact_has_its_verbatim_sentence_and_fits_the_schema(dev):
    graph = dev.to_networkx()
    for source, target, edge in graph.edges(data=True):
        assert fits(edge["type"], graph.nodes[source]["type"], graph.nodes[target]["type"])
        fact = graph.nodes[target] if edge["type"] in ("CLAIMS", "NOTES") else edge
        if "evidence" in fact:
            paper = graph.nodes[edge.get("paper", source)]
            assert fact["evidence"] == paper.get("title") or fact["evidence"] in paper["abstract"]
            assert 0 <= fact["confidence"] <= 1


def test_the_first_users_files(tmp_path):
    graph = kg.build(sorted(SHARED.glob("samples/*.txt")), tmp_path / "graph.kg")
    assert graph.query("MATCH (p:Paper) RETURN p.year AS year, count(p) AS n") == [
        {"year": 2025, "n": 38}
    ]
    called = "MATCH (e:Entity) WHERE $name IN e.aliases RETURN e.type AS type, e.aliases AS aliases"
    types = {
        "DPO": "Method",
        "LlamaGuard": "Model",
        "AlpacaEval 2": "Benchmark",
        "machine unlearning": "Task",
    }
    for name, kind in types.items():
        assert [row["type"] for row in graph.query(called, {"name": name})] == [kind]
    assert "Direct Preference Optimization" in graph.query(called, {"name": "DPO"})[0]["aliases"]
    [row] = graph.query(
        "MATCH ({name: 'R²-Guard'})-[r:OUTPERFORMS]->({name: 'LlamaGuard'}) "
        "RETURN r.evidence AS said"
    )
    assert "surpasses" in row["said"]
