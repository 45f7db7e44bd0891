"""What a paper says besides its entities and relations, as nodes and edges."""

from dataclasses import replace

from kg.records import FoundTopic
from kg.resolve.harvest import harvest
from kg.resolve.lexicon import Lexicon
from kg.schema import TOPICS
from tests.full_graph import FORGETTING, PAPERS, ZAPPING
from tests.resolve.joining import resolve
from tests.support import stated


def joined(papers=PAPERS):
    data = resolve(papers, lexicon=Lexicon()).data
    assert len({node.id for node in data.nodes}) == len(data.nodes)
    return {node.id: node.properties for node in data.nodes}, data


def ends(data, edge_type):
    return {(edge.source, edge.target) for edge in data.edges if edge.type == edge_type}


def test_a_paper_has_its_kind_and_key_sentences():
    nodes, _ = joined()
    assert (nodes["f1"]["kind"], nodes["f1"]["problem"]) == (
        "method",
        "Influence functions need a costly Hessian.",
    )
    assert {"problem", "contribution", "finding"} & set(nodes["f3"]) == {"contribution"}


def test_an_unnamed_method_is_placed_by_its_paper():
    nodes, data = joined()
    assert nodes["f1-method"] == {
        "name": "method of Forgetting Without Hessians",
        "aliases": [],
        "named": False,
        "papers": 1,
        "anonymous": True,
    }
    assert nodes["f3-method"]["name"].startswith("method of We propose a filter")
    [edge] = [edge for edge in data.edges if (edge.source, edge.target) == ("f1", "f1-method")]
    assert (edge.type, edge.properties) == (
        "PROPOSES",
        {"forms": [], "evidence": nodes["f1"]["contribution"], "confidence": 0.8},
    )
    assert ("f1-method", "scrub") in ends(data, "OUTPERFORMS")
    assert ends(data, "OF_SYSTEM") == {("f1-result-1", "f1-method"), ("f1-result-2", "f1-method")}


def test_unnamed_methods_are_never_joined_nor_harvested():
    papers = [
        stated(
            f"We propose way {n} with DPO.",
            "Method|proposes|@\nMethod*|uses|DPO",
            id=f"p{n}",
            title=f"{n}",
        )
        for n in range(9)
    ]
    nodes, _ = joined(papers)
    assert [node["papers"] for node in nodes.values() if "anonymous" in node] == [1] * 9
    assert [entry.name for entry in harvest(papers, Lexicon())] == ["DPO"]


def test_ids_hold_still_as_the_graph_grows_and_never_collide():
    assert set(joined([FORGETTING])[0]) <= set(joined()[0])
    taken = ("f1-method", "f1-limitation-1", "topic:unlearning")
    nodes, _ = joined([FORGETTING, *(stated(f"About {one}.", "", id=one) for one in taken)])
    assert all("abstract" in nodes[one] for one in taken)


def test_only_a_cut_is_a_reduction():
    nodes, _ = joined()
    assert (nodes["f1-result-1"]["kind"], nodes["f1-result-1"]["reduction"]) == ("gain", True)
    assert "reduction" not in nodes["f1-result-2"]


def test_a_limitation_lies_between_its_paper_and_its_entity():
    nodes, data = joined([ZAPPING])
    assert nodes["f2-limitation-1"] == {
        "evidence": "SCRUB leaks what it should forget.",
        "confidence": 0.95,
    }
    assert ends(data, "NOTES") == {("f2", "f2-limitation-1")}
    assert ends(data, "LIMITATION_OF") == {("f2-limitation-1", "scrub")}


def test_a_limitation_is_there_once_and_never_of_a_task():
    facts = "Method*|uses|DPO\nMethod*|uses|dpo\nTask|uses|parsing\nL|DPO|0\nL|dpo|0\nL|parsing|0"
    _, data = joined([stated("DPO, or dpo, fails at parsing.", facts, id="p")])
    assert ends(data, "LIMITATION_OF") == {("p-limitation-1", "dpo")}


def test_only_topics_with_papers_and_their_areas_are_nodes():
    nodes, data = joined()
    papers = {name: node["papers"] for name, node in nodes.items() if name.startswith("topic:")}
    areas = {
        f"topic:{one}": f"topic:{TOPICS[one].area}"
        for one in ("unlearning", "jailbreaks", "safety-alignment")
    }
    assert set(papers) == {*areas, *areas.values()}
    assert ends(data, "PART_OF") == set(areas.items())
    assert (papers["topic:jailbreaks"], papers["topic:safety-alignment"]) == (2, 1)
    filed = ends(data, "IN_TOPIC")
    for area in areas.values():
        assert papers[area] == len({paper for paper, topic in filed if areas[topic] == area})


def test_a_possible_topic_is_no_edge_and_an_unknown_one_nothing():
    paper, found = FORGETTING
    _, data = joined([(paper, replace(found, topics=(FoundTopic("alchemy", 0.9),)))])
    assert ends(data, "IN_TOPIC") == set()
    assert data.possible_topics == {"f1": (FoundTopic("jailbreaks", 0.3),)}
