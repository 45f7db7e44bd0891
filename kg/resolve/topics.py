"""The topics that have papers, and their areas, as nodes and edges."""

from collections import defaultdict

from kg.records import Edge, Extraction, FoundTopic, Node, Paper
from kg.resolve.ids import unused
from kg.schema import TOPICS


def known_topics(found: tuple[FoundTopic, ...]) -> tuple[FoundTopic, ...]:
    """A user's model may have learnt another list."""
    return tuple(topic for topic in found if topic.id in TOPICS)


def topic_graph(
    papers: list[tuple[Paper, Extraction]], taken: set[str]
) -> tuple[list[Node], list[Edge]]:
    filed = [(paper.id, topic) for paper, found in papers for topic in known_topics(found.topics)]
    members: dict[str, set[str]] = defaultdict(set)
    for paper, topic in filed:
        for holder in filter(None, (topic.id, TOPICS[topic.id].area)):
            members[holder].add(paper)
    ids = {topic: unused(f"topic:{topic}", taken, topic) for topic in sorted(members)}
    nodes = [
        Node(own_id, "Topic", {"name": TOPICS[topic].name, "papers": len(members[topic])})
        for topic, own_id in ids.items()
    ]
    edges = [
        Edge(paper, "IN_TOPIC", ids[topic.id], {"confidence": topic.confidence})
        for paper, topic in filed
    ]
    edges += [
        Edge(own_id, "PART_OF", ids[area], {})
        for topic, own_id in ids.items()
        if (area := TOPICS[topic].area)
    ]
    return nodes, edges
