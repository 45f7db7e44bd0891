"""The two promises of docs/architecture.md.

The saved files beside this one are never edited. A line of interface.txt may change or go only
with an upgrade step in CHANGELOG.md.
"""

import json
import shutil
from pathlib import Path

import pytest

import kg
from kg.store.graph_file import open_store
from tests.promises.interface import interface
from tests.resolve.joining import resolve
from tests.support import exported, sample_records, write_records

HERE = Path(__file__).parent


def test_nothing_recorded_is_gone_and_all_that_is_new_is_recorded(small):
    recorded = set((HERE / "interface.txt").read_text(encoding="utf-8").splitlines())
    current = set(interface(small))
    assert recorded - current == set(), "these break programs: see this file's docstring"
    assert current - recorded == set(), "add these lines to interface.txt"


@pytest.fixture
def saved(tmp_path):
    return kg.open(shutil.copy(HERE / "format-1.kg", tmp_path))


def test_a_graph_of_format_1_opens_whole(saved):
    graph = json.loads(exported(saved))
    nodes = {node["id"]: node for node in graph["nodes"]}
    assert nodes["calm"] == {
        "id": "calm",
        "type": "Paper",
        "name": "Calm Decoding",
        "title": "Calm Decoding",
        "abstract": "We propose CalmD, which extends DPO. It beats LlamaGuard by up to 12 points "
        "of accuracy on HarmBench. Code: https://example.org/calm",
        "authors": ["First Author", "Second Author"],
        "venue": "ICLR",
        "year": 2025,
        "url": "https://example.org/paper",
        "doi": "10.1000/calm",
        "arxiv": "2501.00001",
        "citekey": "calm2025",
        "area": "safety",
        "decision": "Poster",
        "code": ["https://example.org/calm"],
    }
    [result] = [node for node in graph["nodes"] if node["type"] == "Result"]
    assert [result[key] for key in ("text", "value", "unit", "kind", "qualifier")] == [
        "12 points",
        12,
        "points",
        "gain",
        "up to",
    ]
    assert sorted(edge["type"] for edge in graph["edges"]) == [
        *("AGAINST", "BASED_ON", "CLAIMS", "COMPARES_WITH", "EVALUATES_ON", "IN_METRIC"),
        *(
            "OF_SYSTEM",
            "ON_BENCHMARK",
            "OUTPERFORMS",
            "PROPOSES",
            "REPORTS",
            "USES",
            "USES",
            "USES",
        ),
    ]
    assert "Calm Decoder" in {node["name"] for node in nodes.values() if node["type"] == "Method"}


def test_a_graph_of_format_1_grows(saved, tmp_path):
    grown = kg.build(write_records(tmp_path / "more.jsonl", sample_records()[:1]), saved.path)
    assert grown.summary.graph.nodes["Paper"] == 3


def test_corrections_of_format_1_apply(saved):

    with open_store(saved.path) as store:
        joined = resolve(list(store.papers()), (HERE / "format-1.toml").read_text(encoding="utf-8"))
    assert joined.unmatched == []
    names = {node.id: node.properties.get("name") for node in joined.data.nodes}
    entities = [
        (node.type, names[node.id]) for node in joined.data.nodes if "aliases" in node.properties
    ]
    assert {kind for kind, name in entities if name == "LlamaGuard"} == {"Method"}
    assert {name for _, name in entities} >= {"Calm", "Code"}
    assert (len(entities), entities.count(("Method", "DPO"))) == (7, 2)
    relations = {
        (names[e.source], e.type, names[e.target])
        for e in joined.data.edges
        if "paper" in e.properties
    }
    assert relations == {
        ("Calm", "OUTPERFORMS", "LlamaGuard"),
        ("Calm", "EVALUATED_ON", "HarmBench"),
    }
    assert "Result" not in {node.type for node in joined.data.nodes}


@pytest.mark.parametrize("given_again", [False, True])
def test_a_graph_and_corrections_of_format_2_open_whole(tmp_path, given_again):
    graph = kg.open(shutil.copy(HERE / "format-2.kg", tmp_path))
    if given_again:
        file = shutil.copy(HERE / "format-2.toml", tmp_path)
        summary = kg.build([], graph.path, corrections=file).summary
        assert summary.corrections == {"format-2.toml": 5}
        assert summary.graph.unmatched_corrections == []
        assert summary.graph.capped == ["f3"]
    whole = json.loads(exported(graph))
    nodes = {node["id"]: node for node in whole["nodes"]}
    assert [nodes["f1"][key] for key in ("kind", "problem", "contribution", "finding")] == [
        "method",
        "Influence functions need a costly Hessian.",
        "We propose a certified method based on SCRUB.",
        "On CIFAR-10 it beats SCRUB and cuts the run time by 90%.",
    ]
    assert (nodes["f2"]["arxiv"], nodes["f2"]["year"]) == ("2401.00002", 2024)
    assert (nodes["f1-method"]["name"], nodes["f1-method"]["anonymous"]) == ("Forgetter", True)
    assert (nodes["f1-result-1"]["value"], nodes["f1-result-1"]["reduction"]) == (90, True)
    assert {node["type"] for node in nodes.values() if node.get("name") == "SCRUB"} == {
        "Method",
        "Model",
    }
    assert {
        (e["source"], e["target"]) for e in whole["edges"] if e["type"] in ("NOTES", "IN_TOPIC")
    } == {
        *((paper, f"{paper}-limitation-1") for paper in ("f1", "f2")),
        *((paper, "topic:unlearning") for paper in ("f1", "f2", "f3")),
        *((paper, "topic:jailbreaks") for paper in ("f2", "f3")),
    }
    assert [topic.id for topic in graph._snapshot().data.possible_topics["f1"]] == ["jailbreaks"]
