"""A part of a graph that is itself a whole graph: every export format takes it as it is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from kg.errors import KGError
from kg.records import Edge, GraphData, Node
from kg.schema import EDGES, NODES, SLOT_EDGES

_GROUP = {name: edge_type.group for name, edge_type in EDGES.items()}


def select(
    data: GraphData,
    *,
    min_confidence: float = 0.0,
    venues: Iterable[str] = (),
    years: Iterable[int] = (),
    entity_ids: Iterable[str] = (),
) -> GraphData:
    """What the chosen papers say with at least `min_confidence`.

    A paper must be of one of `venues` (in any letter case), of one of `years`, and name one of
    `entity_ids` or a version of one; an empty list asks nothing. Choosing no paper is an error.
    """
    venues, years, entity_ids = {venue.casefold() for venue in venues}, set(years), set(entity_ids)
    if not (min_confidence or venues or years or entity_ids):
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
    if not chosen and (venues or years or entity_ids):
        raise KGError(f"No paper fits that choice.{_choices(papers)}")
    return said_by(data, chosen, min_confidence)


def _choices(papers: list[Node]) -> str:
    sentences = ""
    for key in ("venue", "year"):
        counts = Counter(paper.properties[key] for paper in papers if key in paper.properties)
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
    return {edge.source for edge in _roles(data, min_confidence) if edge.target in entity_ids}


def _roles(data: GraphData, min_confidence: float) -> Iterator[Edge]:
    return (e for e in data.edges if _GROUP[e.type] == "role" and _is_sure(e, min_confidence))


def _is_sure(fact: Node | Edge, min_confidence: float) -> bool:
    return bool(fact.properties["confidence"] >= min_confidence)


def said_by(data: GraphData, paper_ids: Collection[str], min_confidence: float = 0.0) -> GraphData:
    """The papers, and each fact of theirs whose entities they still name."""
    named = {(e.source, e.target) for e in _roles(data, min_confidence) if e.source in paper_ids}
    paper_counts = Counter(entity for _, entity in named)
    claimant = _kept_results(data, named, min_confidence)
    families = {e.source: e.target for e in data.edges if _GROUP[e.type] == "family"}

    nodes = []
    for node in data.nodes:
        if node.id in paper_counts:
            properties = node.properties | {"papers": paper_counts[node.id]}
            nodes.append(Node(node.id, node.type, properties))
        elif node.id in paper_ids or node.id in claimant:
            nodes.append(node)

    def holds(edge: Edge) -> bool:
        match _GROUP[edge.type]:
            case "role":
                return (edge.source, edge.target) in named
            case "relation":
                paper = edge.properties["paper"]
                ends_named = (paper, edge.source) in named and (paper, edge.target) in named
                return ends_named and _is_sure(edge, min_confidence)
            case "claim":
                return edge.target in claimant
            case _:
                return (claimant.get(edge.source), edge.target) in named

    edges = []
    for edge in data.edges:
        if _GROUP[edge.type] != "family":
            if holds(edge):
                edges.append(edge)
        elif edge.source in paper_counts:
            # Llama-3-8B stays a version of Llama when Llama 3 is left out.
            family: str | None = edge.target
            while family is not None and family not in paper_counts:
                family = families.get(family)
            if family is not None:
                edges.append(Edge(edge.source, edge.type, family, edge.properties))
    return GraphData(nodes, edges)


def _kept_results(
    data: GraphData, named: set[tuple[str, str]], min_confidence: float
) -> dict[str, str]:
    """The paper of each result that is sure enough and still has its system."""
    claimant = {e.target: e.source for e in data.edges if _GROUP[e.type] == "claim"}
    system = {e.source: e.target for e in data.edges if e.type == SLOT_EDGES["system"]}
    return {
        node.id: claimant[node.id]
        for node in data.nodes
        if NODES[node.type].group == "result"
        and _is_sure(node, min_confidence)
        and (claimant[node.id], system.get(node.id)) in named
    }
