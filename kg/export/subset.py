"""A part of a graph that is itself a whole graph: every export format takes it as it is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from kg.errors import KGError
from kg.export.spellings import as_named_by
from kg.records import Edge, GraphData, Node
from kg.schema import EDGES, SLOT_EDGES

_GROUP = {name: edge_type.group for name, edge_type in EDGES.items()}
_CLAIMING = ("claim", "note")
_SUBJECT_EDGES = (SLOT_EDGES["system"], "LIMITATION_OF")


def select(
    data: GraphData,
    *,
    min_confidence: float = 0.0,
    venues: Iterable[str] = (),
    years: Iterable[int] = (),
    entity_ids: Iterable[str] = (),
    topic_ids: Iterable[str] = (),
) -> GraphData:
    """What the chosen papers say with at least `min_confidence`.

    A paper must be of one of `venues` (in any letter case), of one of `years`, in one of
    the topics or areas `topic_ids`, and name one of `entity_ids` or a version of one; an empty
    list asks nothing. Choosing no paper is an error.
    """
    venues, years, entity_ids = {venue.casefold() for venue in venues}, set(years), set(entity_ids)
    topic_ids = set(topic_ids)
    is_choice = bool(venues or years or entity_ids or topic_ids)
    if not (min_confidence or is_choice):
        return data
    papers = [node for node in data.nodes if node.type == "Paper"]
    chosen = {
        paper.id
        for paper in papers
        if (not venues or paper.properties.get("venue", "").casefold() in venues)
        and (not years or paper.properties.get("year") in years)
    }
    if entity_ids:
        chosen &= papers_naming(data, with_versions(data, entity_ids), min_confidence)
    if topic_ids:
        chosen &= papers_in(data, topic_ids, min_confidence)
    if not chosen and is_choice:
        raise KGError(no_paper_fits([paper.properties for paper in papers]))
    return said_by(data, chosen, min_confidence)


def no_paper_fits(papers: list[dict[str, Any]], problem: str = "No paper fits that choice.") -> str:
    """The message for an empty choice, given the properties of all papers."""
    sentences = problem
    for key in ("venue", "year"):
        counts = Counter(paper[key] for paper in papers if paper.get(key))
        values = sorted(value for value, _ in counts.most_common(20))
        more = ", ..." if len(counts) > len(values) else "."
        listed = ", ".join(map(str, values)) + more
        sentences += f" The graph's {key}s: {listed}" if values else f" No paper has a {key}."
    return sentences


def with_versions(data: GraphData, entity_ids: Iterable[str]) -> set[str]:
    """The entities, their versions, and the versions of those."""
    versions = defaultdict(list)
    for edge in data.edges:
        if _GROUP[edge.type] == "family":
            versions[edge.target].append(edge.source)
    found, waiting = set(), list(entity_ids)
    while waiting:
        if (entity := waiting.pop()) not in found:
            found.add(entity)
            waiting += versions[entity]
    return found


def papers_naming(
    data: GraphData, entity_ids: Collection[str], min_confidence: float = 0.0
) -> set[str]:
    return {
        edge.source
        for edge in data.edges
        if _GROUP[edge.type] == "role"
        and edge.target in entity_ids
        and edge.properties["confidence"] >= min_confidence
    }


def papers_in(data: GraphData, topic_ids: set[str], min_confidence: float = 0.0) -> set[str]:
    parts = {e.source for e in data.edges if e.type == "PART_OF" and e.target in topic_ids}
    return {
        edge.source
        for edge in data.edges
        if edge.type == "IN_TOPIC"
        and (edge.target in topic_ids or edge.target in parts)
        and edge.properties["confidence"] >= min_confidence
    }


class Support:
    """The highest `min_confidence` that keeps each fact: the one rule of exports and the page.

    A fact is no surer than what it rests on: a relation on its paper's naming of both ends, a
    result on that of its system, a limitation on that of its entity, and a result's slot on the
    result and the naming of the filler.
    """

    def __init__(self, data: GraphData) -> None:
        self._naming: dict[tuple[str, str], float] = {
            (edge.source, edge.target): edge.properties["confidence"]
            for edge in data.edges
            if _GROUP[edge.type] == "role"
        }
        # Both are by the id of a result or a limitation.
        self.claimant = {e.target: e.source for e in data.edges if _GROUP[e.type] in _CLAIMING}
        subject = {e.source: e.target for e in data.edges if e.type in _SUBJECT_EDGES}
        self.of_claim: dict[str, float] = {
            node.id: min(
                node.properties["confidence"],
                self._naming[self.claimant[node.id], subject[node.id]],
            )
            for node in data.nodes
            if node.id in self.claimant
        }

    def paper_of(self, edge: Edge) -> str:
        """The paper that states an edge. None states a `VERSION_OF` or a `PART_OF`."""
        return str(edge.properties.get("paper") or self.claimant.get(edge.source, edge.source))

    def of_edge(self, edge: Edge) -> float:
        paper = self.paper_of(edge)
        match _GROUP[edge.type]:
            case "role":
                return self._naming[paper, edge.target]
            case "relation":
                own: float = edge.properties["confidence"]
                return min(own, self._naming[paper, edge.source], self._naming[paper, edge.target])
            case "subject":
                return float(edge.properties["confidence"])
            case "claim" | "note":
                return self.of_claim[edge.target]
            case _:
                return min(self.of_claim[edge.source], self._naming[paper, edge.target])


def said_by(data: GraphData, paper_ids: Collection[str], min_confidence: float = 0.0) -> GraphData:
    """The papers, and each fact of theirs that has enough `Support`."""
    support = Support(data)

    def holds(edge: Edge) -> bool:
        return support.paper_of(edge) in paper_ids and support.of_edge(edge) >= min_confidence

    paper_counts = Counter(e.target for e in data.edges if _GROUP[e.type] == "role" and holds(e))
    paper_counts += _topic_counts(
        data, [e for e in data.edges if e.type == "IN_TOPIC" and holds(e)]
    )
    claims = {e.target for e in data.edges if _GROUP[e.type] in _CLAIMING and holds(e)}
    families = {e.source: e.target for e in data.edges if _GROUP[e.type] == "family"}

    kept: dict[str, list[Edge]] = defaultdict(list)
    lost: dict[str, list[Edge]] = defaultdict(list)
    for edge in data.edges:
        if _GROUP[edge.type] == "role":
            (kept if edge.source in paper_ids else lost)[edge.target].append(edge)
    leaves_out = bool(lost)

    nodes = []
    for node in data.nodes:
        if node.id in paper_counts:
            properties = node.properties | {"papers": paper_counts[node.id]}
            if leaves_out and node.id in kept:
                properties = as_named_by(properties, kept[node.id], lost[node.id])
            nodes.append(Node(node.id, node.type, properties))
        elif node.id in paper_ids or node.id in claims:
            nodes.append(node)

    edges = []
    for edge in data.edges:
        if _GROUP[edge.type] != "family":
            if edge.source in paper_counts if edge.type == "PART_OF" else holds(edge):
                edges.append(edge)
        elif edge.source in paper_counts:
            # Llama-3-8B stays a version of Llama when Llama 3 is left out.
            family: str | None = edge.target
            while family is not None and family not in paper_counts:
                family = families.get(family)
            if family is not None:
                edges.append(Edge(edge.source, edge.type, family, edge.properties))
    possible = {paper: some for paper, some in data.possible_topics.items() if paper in paper_ids}
    return GraphData(nodes, edges, possible)


def _topic_counts(data: GraphData, filings: list[Edge]) -> Counter[str]:
    """How many of these papers each topic has, and each area."""
    areas = {edge.source: edge.target for edge in data.edges if edge.type == "PART_OF"}
    members = {
        (topic, edge.source)
        for edge in filings
        for topic in (edge.target, areas.get(edge.target, edge.target))
    }
    return Counter(topic for topic, _ in members)
