"""All that the graph says of each paper, gathered so that a search or a survey reads one record."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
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
class Weakness:
    name: str  # of what has it
    evidence: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Digest:
    id: str
    properties: dict[str, Any]
    citation_key: str
    topics: dict[str, float]  # by the ids of `schema/topics.tsv`, the surest first
    possible_topics: dict[str, float]
    roles: list[Role]  # the surest first; none for an unnamed method
    claims: list[str]
    limitations: list[Weakness]

    @property
    def builds_on(self) -> list[Role]:
        """What its own work is based on, then the other methods that it uses."""
        used = [role for role in self.roles if role.edge == "USES" and role.type == "Method"]
        bases = [role for role in self.roles if role.is_basis and role.edge != "PROPOSES"]
        return list(dict.fromkeys(bases + used))

    @property
    def models(self) -> list[Role]:
        """The named ones that it only runs."""
        used = (role for role in self.roles if role.edge == "USES" and role.type == "Model")
        return [role for role in used if role.named and not role.is_basis]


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
                list(self._claims(edges, proposed)),
                list(self._limitations(edges)),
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

    def _claims(self, edges: list[Edge], proposed: set[str]) -> Iterator[str]:
        """The system is named only where it is not the one thing that the paper proposes."""
        for result in (self.nodes[edge.target] for edge in edges if edge.type == "CLAIMS"):
            filling = {edge.type: self.nodes[edge.target] for edge in self._leaving[result.id]}
            slots = {slot: filling[edge] for slot, edge in SLOT_EDGES.items() if edge in filling}
            if len(slots) == 1:  # a bare number says nothing outside its sentence
                continue
            if proposed == {slots["system"].id} or slots["system"].properties.get("anonymous"):
                del slots["system"]
            said = result.properties | {slot: node.label for slot, node in slots.items()}
            yield claim_text(said | {"kind": "reduction"} if said.get("reduction") else said)

    def _limitations(self, edges: list[Edge]) -> Iterator[Weakness]:
        for note in (self.nodes[edge.target] for edge in edges if edge.type == "NOTES"):
            weak = self.nodes[self._leaving[note.id][0].target]
            yield Weakness(weak.label, note.properties["evidence"], note.properties["confidence"])


def _surest_first(edges: Iterator[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda edge: -edge.properties["confidence"])
