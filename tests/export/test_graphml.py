import json
from xml.etree import ElementTree

import networkx
import pytest

from kg.api.formats import write_file
from tests.awkward import AWKWARD, SENTENCE_IN_XML


@pytest.fixture
def path(tmp_path):
    write_file(AWKWARD, tmp_path / "graph.graphml")
    return tmp_path / "graph.graphml"


def test_ids_and_typed_values_read_back(path):
    graph = networkx.read_graphml(path)
    assert list(graph) == [node.id for node in AWKWARD.nodes]
    assert graph.nodes["∇-gflownet"] == {
        "type": "Method",
        "label": "∇-GFlowNet",
        "color": "#0072B2",
        "name": "∇-GFlowNet",
        "aliases": '["∇-GFlowNet"]',
        "named": True,
        "papers": 1,
        "links": '["urn:example:∇", "https://example.org/?a&b"]',
    }
    paper = graph.nodes["a/b#c?d"]
    assert (paper["abstract"], paper["year"]) == (SENTENCE_IN_XML, 2025)
    assert json.loads(paper["authors"]) == ["Zoë, Z.", "Al", "Al"]
    assert (graph.nodes["result-0"]["label"], graph.nodes["result-0"]["value"]) == ("some", 1e-7)


def test_parallel_edges_stay_apart(path):
    edges = networkx.read_graphml(path)["∇-gflownet"]["min-k%++"].values()
    assert [(edge["type"], edge.get("paper")) for edge in edges] == [
        ("BASED_ON", "a/b#c?d"),
        ("BASED_ON", "ends."),
        ("VERSION_OF", None),
    ]


def test_gephi_gets_each_edges_kind(path):
    kinds = [edge.get("label") for edge in ElementTree.parse(path).iterfind(".//{*}edge")]
    assert kinds == [edge.type for edge in AWKWARD.edges]


def test_a_limitation_and_a_reduction_are_labelled(full, tmp_path):
    nodes = networkx.read_graphml(full.export(tmp_path / "full.graphml").path).nodes
    assert nodes["f1-result-1"]["label"] == "reduction of 90%"
    assert nodes["f2-limitation-1"]["label"] == "SCRUB leaks what it should forget."
    assert (nodes["f1-method"]["anonymous"], nodes["topic:unlearning"]["papers"]) == (True, 2)


def test_a_resolved_graph_reads_back_whole(small, tmp_path):
    data = small._snapshot().data
    write_file(data, tmp_path / "small.graphml")
    graph = networkx.read_graphml(tmp_path / "small.graphml")
    assert graph.is_directed()
    assert (len(graph), graph.size()) == (len(data.nodes), len(data.edges))
