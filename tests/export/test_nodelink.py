import json

import networkx
import pytest

from kg.api.formats import ENDINGS, check_ending, write_file
from kg.errors import KGError, UsageError
from kg.export.nodelink import to_networkx
from kg.records import GraphData
from tests.awkward import AWKWARD, SENTENCE


def exported(data, folder):
    write_file(data, folder / "graph.json")
    return json.loads((folder / "graph.json").read_text(encoding="utf-8"))


def test_an_empty_graph_has_the_whole_frame(tmp_path):
    frame = {"directed": True, "multigraph": True, "graph": {}, "nodes": [], "edges": []}
    assert exported(GraphData([], []), tmp_path) == frame


def test_text_is_kept_exactly_and_parallel_edges_are_numbered(tmp_path):
    document = exported(AWKWARD, tmp_path)
    assert document["nodes"][0] == {"id": "a/b#c?d", "type": "Paper"} | AWKWARD.nodes[0].properties
    parallel = [edge for edge in document["edges"] if edge["source"] == "∇-gflownet"]
    assert [edge["key"] for edge in parallel] == [0, 1, 2]
    assert parallel[1] == {
        "source": "∇-gflownet",
        "target": "min-k%++",
        "key": 1,
        "type": "BASED_ON",
        "paper": "ends.",
        "evidence": SENTENCE,
        "confidence": 0.123456789012,
    }


def test_to_networkx_equals_the_file(small, tmp_path):
    for data in (AWKWARD, small._snapshot().data):
        graph = to_networkx(data)
        read = networkx.node_link_graph(exported(data, tmp_path), edges="edges")
        assert isinstance(graph, networkx.MultiDiGraph)
        assert networkx.utils.graphs_equal(graph, read)
        assert (len(graph), graph.size()) == (len(data.nodes), len(data.edges))


def test_editing_the_networkx_graph_leaves_ours_alone():
    to_networkx(AWKWARD).nodes["min-k%++"]["aliases"].clear()
    assert to_networkx(AWKWARD).nodes["min-k%++"]["aliases"] == ["Min-K%++", "MinK++"]


@pytest.mark.parametrize("ending", [ending for ending in ENDINGS if ending != ".html"])
def test_the_same_graph_gives_the_same_bytes(ending, tmp_path):
    first, second = tmp_path / f"a{ending}", tmp_path / f"b{ending.upper()}"
    write_file(AWKWARD, first)
    write_file(AWKWARD, second)
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("name", ["graph.xml", "graph", "graph.json.gz"])
def test_an_unknown_ending_lists_the_known(name, tmp_path):
    with pytest.raises(
        UsageError, match=r"\.html, \.json, \.graphml, \.ttl, \.nt, \.jsonld, \.rdf"
    ):
        check_ending(tmp_path / name)


def test_a_base_iri_is_not_silently_ignored(tmp_path):
    with pytest.raises(UsageError, match="only with RDF"):
        write_file(AWKWARD, tmp_path / "graph.json", base_iri="https://example.org/")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(KGError, match=r"graph\.json: cannot be written"):
        write_file(AWKWARD, tmp_path / "missing" / "graph.json")
