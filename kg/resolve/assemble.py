"""Writes out the nodes and edges, once every occurrence has its entity."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from kg.records import (
    Edge,
    Extraction,
    FoundEntity,
    FoundLimitation,
    FoundRelation,
    FoundResult,
    GraphData,
    Node,
    Paper,
    Span,
)
from kg.resolve.caption import caption
from kg.resolve.correcting import MendedFacts
from kg.resolve.entities import Entity, reasons_for_joins
from kg.resolve.families import find_families
from kg.resolve.ids import unused
from kg.resolve.occurrences import Occurrence
from kg.resolve.synonyms import Synonyms
from kg.resolve.topics import known_topics, topic_graph
from kg.schema import KEY_SENTENCES, NODES, ROLE_EDGES, ROLES, SLOT_EDGES, fits, role_edge

_GIVEN = [one.name for one in NODES["Paper"].properties if one.name in Paper.__slots__]
_STATED = ("text", "value", "unit", "kind", "qualifier")


def _present(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in properties.items()
        if value not in (None, "", (), [])
    }


class _Text:
    def __init__(self, paper: Paper) -> None:
        text = paper.text
        self._at = cache(lambda span: text[slice(*span)])  # held once, however many facts it shows

    def sentence(self, span: Span | None) -> str | None:
        return span and self._at(span)

    def source(self, span: Span, confidence: float) -> dict[str, Any]:
        return {"evidence": self._at(span), "confidence": confidence}


class Assembler:
    def __init__(self, entities: dict[str, Entity], taken: set[str], mended: MendedFacts) -> None:
        self._entities, self._taken, self._mended = entities, taken, mended
        self._nodes: list[Node] = []
        self._edges: list[Edge] = []
        self.unfit_relations = 0

    def assemble(
        self,
        papers: list[tuple[Paper, Extraction]],
        occurrences: list[Occurrence],
        synonyms: Synonyms,
    ) -> GraphData:
        by_paper: dict[str, dict[int, Occurrence]] = defaultdict(dict)
        for one in occurrences:
            by_paper[one.paper.id][one.place] = one
        entities = sorted(self._entities.values(), key=lambda entity: entity.id)
        for entity in entities:
            properties = {
                "name": entity.name,
                "aliases": entity.aliases,
                "named": entity.named,
                "papers": entity.papers,
            }
            if reasons := reasons_for_joins(entity, synonyms):
                properties["joined"] = reasons
            if entity.links:
                properties["links"] = sorted(entity.links)
            if entity.occurrences[0].entity.anonymous:
                properties["anonymous"] = True
            self._nodes.append(Node(entity.id, entity.type, properties))
        for paper, found in papers:
            self._add_paper(paper, found, by_paper[paper.id])
        self._edges += [
            Edge(member.id, "VERSION_OF", family.id, {})
            for member, family in find_families(entities)
            if {member, family} not in self._mended.unrelated
        ]
        topics, filings = topic_graph(papers, self._taken)
        possible = {
            paper.id: some
            for paper, found in papers
            if (some := known_topics(found.possible_topics))
        }
        return GraphData(self._nodes + topics, self._edges + filings, possible)

    def _add_paper(
        self, paper: Paper, found: Extraction, occurrences: dict[int, Occurrence]
    ) -> None:
        text = _Text(paper)
        at = {place: self._entities[one.node] for place, one in occurrences.items()}
        proposed = next(
            (at[place].name for place, one in occurrences.items() if one.is_coined), None
        )
        given = {name: getattr(paper, name) for name in _GIVEN}
        read = {"code": found.code, "kind": found.kind}
        read |= {name: text.sentence(getattr(found, name)) for name in KEY_SENTENCES}
        properties = _present({"name": caption(paper, proposed), **given, **read})
        self._nodes.append(Node(paper.id, "Paper", properties))

        mentions: dict[Entity, list[FoundEntity]] = defaultdict(list)
        for place, one in occurrences.items():
            mentions[at[place]].append(one.entity)
        for entity, same in mentions.items():
            first = min(
                same,
                key=lambda one: ((one.role, entity.type) not in ROLE_EDGES, ROLES.index(one.role)),
            )
            forms = list(dict.fromkeys(form for one in same for form in one.forms))
            kind = role_edge(first.role, entity.type)
            evidence = (found.contribution if first.anonymous else None) or first.evidence
            source = text.source(evidence, first.confidence)
            self._edges.append(Edge(paper.id, kind, entity.id, {"forms": forms, **source}))

        for relation in self._relations(paper, found, occurrences):
            head, tail = at[relation.head].id, at[relation.tail].id
            source = text.source(relation.evidence, relation.confidence)
            self._edges.append(Edge(head, relation.type, tail, {"paper": paper.id, **source}))

        for number, result in enumerate(found.results, 1):
            slots = _filled_slots(result, at)
            if slots and (paper.id, result) not in self._mended.withdrawn:
                stated = _present({name: getattr(result, name) for name in _STATED})
                stated |= {"reduction": True} if result.reduction else {}
                stated |= text.source(result.evidence, result.confidence)
                self._add_said(paper, "CLAIMS", "Result", number, stated, slots)

        for number, limitation in _limitations(found, at):
            if (paper.id, limitation) not in self._mended.withdrawn:
                source = text.source(limitation.evidence, limitation.confidence)
                about = {"LIMITATION_OF": at[limitation.entity]}
                self._add_said(paper, "NOTES", "Limitation", number, source, about)

    def _add_said(
        self,
        paper: Paper,
        edge_type: str,
        node_type: str,
        number: int,
        properties: dict[str, Any],
        about: dict[str, Entity],
    ) -> None:
        """A node that belongs to one paper, with its edges to the entities that it is about."""
        own_id = unused(f"{paper.id}-{node_type.lower()}-{number}", self._taken, paper.id)
        self._taken.add(own_id)
        self._nodes.append(Node(own_id, node_type, properties))
        self._edges.append(Edge(paper.id, edge_type, own_id, {}))
        self._edges += [Edge(own_id, edge, entity.id, {}) for edge, entity in about.items()]

    def _relations(
        self, paper: Paper, found: Extraction, occurrences: dict[int, Occurrence]
    ) -> Iterator[FoundRelation]:
        """One for each pair of nodes and type, the surest, if it still fits the voted types."""
        seen = set()
        stated = [*self._mended.added.get(paper.id, ()), *found.relations]
        for relation in sorted(stated, key=lambda one: -one.confidence):
            if relation.head not in occurrences or relation.tail not in occurrences:
                continue
            head, tail = occurrences[relation.head].node, occurrences[relation.tail].node
            fact = (head, relation.type, tail)
            if head == tail or fact in seen or self._mended.is_dropped(fact, paper.id):
                continue
            seen.add(fact)
            if fits(relation.type, self._entities[head].type, self._entities[tail].type):
                yield relation
            else:
                self.unfit_relations += 1


def _limitations(found: Extraction, at: dict[int, Entity]) -> Iterator[tuple[int, FoundLimitation]]:
    """Each with its number in the paper. Joining may have made two of them one."""
    seen = set()
    for number, one in enumerate(found.limitations, 1):
        weak = at.get(one.entity)
        if weak and fits("LIMITATION_OF", "Limitation", weak.type):
            if (weak, one.evidence) not in seen:
                yield number, one
            seen.add((weak, one.evidence))


def _filled_slots(result: FoundResult, at: dict[int, Entity]) -> dict[str, Entity]:
    """By edge type; nothing for a result that has lost its system."""
    slots: dict[str, Entity] = {}
    for slot, edge in SLOT_EDGES.items():
        entity = at.get(getattr(result, slot))
        if entity and fits(edge, "Result", entity.type) and entity not in slots.values():
            slots[edge] = entity
    return slots if SLOT_EDGES["system"] in slots else {}
