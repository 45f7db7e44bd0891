"""All that the graph says of each paper, gathered so that a search or a survey reads one record."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kg.export.bibtex import citation_keys
from kg.query.claims import claim_text
from kg.records import Edge, GraphData
from kg.schema import EDGES, SLOT_EDGES, topic_named


@dataclass(frozen=True, slots=True)
class Role:
    """What a paper does with an entity. `lineage` is its id, and then those of its families."""

    edge: str
    lineage: tuple[str, ...]
    name: str
    type: str
    named: bool
    confidence: float
    evidence: str
    is_basis: bool  # whether what the paper proposes is based on it


@dataclass(frozen=True, slots=True)
class Digest:
    id: str
    properties: dict[str, Any]
    citation_key: str
    topics: dict[str, float]  # by the ids of `schema/topics.tsv`, the surest first
    possible_topics: dict[str, float]
    roles: list[Role] = field(default_factory=list)  # the surest first; none for an unnamed method
    claims: list[str] = field(default_factory=list)
    limitations: list[tuple[str, str]] = field(default_factory=list)  # a name and a sentence


class Digester:
    def __init__(self, data: GraphData) -> None:
        self._data = data
        self.nodes = {node.id: node for node in data.nodes}
        self._leaving: dict[str, list[Edge]] = defaultdict(list)
        for edge in data.edges:
            self._leaving[edge.properties.get("paper", edge.source)].append(edge)
        self._family = {e.source: e.target for e in data.edges if e.type == "VERSION_OF"}

    def digests(self) -> Iterator[Digest]:
        papers = {node.id: node.properties for node in self._data.nodes if node.type == "Paper"}
        keys = citation_keys(papers)
        for paper_id, properties in papers.items():
            edges = self._leaving[paper_id]
            proposed = {edge.target for edge in edges if edge.type == "PROPOSES"}
            filings = _surest_first(edge for edge in edges if edge.type == "IN_TOPIC")
            possible = self._data.possible_topics.get(paper_id, ())
            yield Digest(
                paper_id,
                properties,
                keys[paper_id],
                {
                    topic_named(self.nodes[e.target].label).id: e.properties["confidence"]
                    for e in filings
                },
                {topic.id: topic.confidence for topic in possible},
                list(self._roles(edges, proposed)),
                [self._claim(edge.target, proposed) for edge in edges if edge.type == "CLAIMS"],
                [self._limitation(edge.target) for edge in edges if edge.type == "NOTES"],
            )

    def _roles(self, edges: list[Edge], proposed: set[str]) -> Iterator[Role]:
        bases = {e.target for e in edges if e.type == "BASED_ON" and e.source in proposed}
        for edge in _surest_first(edge for edge in edges if EDGES[edge.type].group == "role"):
            entity, said = self.nodes[edge.target], edge.properties
            if entity.properties.get("anonymous"):
                continue
            lineage = [entity.id]
            while lineage[-1] in self._family:
                lineage.append(self._family[lineage[-1]])
            what = entity.label, entity.type, entity.properties["named"]
            source = said["confidence"], said["evidence"]
            yield Role(edge.type, tuple(lineage), *what, *source, entity.id in bases)

    def _claim(self, result_id: str, proposed: set[str]) -> str:
        """The system is named only where it is not the one thing that the paper proposes."""
        filling = {edge.type: self.nodes[edge.target] for edge in self._leaving[result_id]}
        slots = {slot: filling[edge] for slot, edge in SLOT_EDGES.items() if edge in filling}
        if proposed == {slots["system"].id} or slots["system"].properties.get("anonymous"):
            del slots["system"]
        result = self.nodes[result_id].properties
        kind = "reduction" if result.get("reduction") else result["kind"]
        return claim_text(result | {"kind": kind} | {slot: n.label for slot, n in slots.items()})

    def _limitation(self, limitation_id: str) -> tuple[str, str]:
        weak = self.nodes[self._leaving[limitation_id][0].target]
        name = "" if weak.properties.get("anonymous") else weak.label
        return name, self.nodes[limitation_id].properties["evidence"]


def _surest_first(edges: Iterator[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda edge: -edge.properties["confidence"])
