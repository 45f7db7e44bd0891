"""The nodes and edges of one entity or one paper, once every occurrence has its entity."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from kg.records import (
    Extraction,
    FoundLimitation,
    FoundRelation,
    FoundResult,
    Node,
    Paper,
    Span,
)
from kg.resolve.caption import caption
from kg.resolve.correcting import MendedFacts
from kg.resolve.entities import Entity, reasons_for_joins
from kg.resolve.ids import unused
from kg.resolve.ledger import Shown
from kg.resolve.occurrences import Occurrence
from kg.resolve.synonyms import Synonyms
from kg.resolve.topics import known_topics, topic_counts, topic_id
from kg.schema import KEY_SENTENCES, NODES, ROLE_EDGES, ROLES, SLOT_EDGES, fits, role_edge
from kg.store.parts import CAPPED, RELATIONS, UNFIT, WITHOUT_ENTITIES, Part

_GIVEN = [one.name for one in NODES["Paper"].properties if one.name in Paper.__slots__]
_STATED = ("text", "value", "unit", "kind", "qualifier")


def _present(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in properties.items()
        if value not in (None, "", (), [])
    }


def entity_part(entity: Entity, family: Entity | None, synonyms: Synonyms) -> Part:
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
    if entity.anonymous:
        properties["anonymous"] = True
    part = Part([Node(entity.id, entity.type, properties)])
    if family:
        part.link(entity.id, "VERSION_OF", family.id, family.type)
    return part


class PaperAssembler:
    """`shown` has the entities by node, and `is_taken` knows the ids of papers and entities."""

    def __init__(
        self,
        paper: Paper,
        found: Extraction,
        occurrences: list[Occurrence],
        shown: Mapping[str, Shown],
        mended: MendedFacts,
        is_taken: Callable[[str], bool],
    ) -> None:
        self._paper, self._found, self._mended, self._is_taken = paper, found, mended, is_taken
        self._text, self._part = paper.text, Part([])
        unnamed_last = sorted(occurrences, key=lambda one: one.anonymous)
        self._occurrences = {one.place: one for one in unnamed_last}
        self._at = {one.place: shown[one.node] for one in unnamed_last}

    def assemble(self) -> Part:
        paper, found, part = self._paper, self._found, self._part
        part.counts = topic_counts(found.topics) | {WITHOUT_ENTITIES: int(not self._at)}
        if found.capped:
            part.counts[CAPPED + paper.id] = 1
        part.possible_topics = known_topics(found.possible_topics)
        self._add_paper()
        self._add_roles()
        self._add_relations()
        self._add_results()
        for number, limitation in _limitations(found, self._at):
            if (paper.id, limitation) not in self._mended.withdrawn:
                source = self._source(limitation.evidence, limitation.confidence)
                about = {"LIMITATION_OF": self._at[limitation.entity]}
                self._add_said("NOTES", "Limitation", number, source, about)
        for topic in known_topics(found.topics):
            own_id = topic_id(topic.id, self._is_taken)
            part.link(paper.id, "IN_TOPIC", own_id, "Topic", confidence=topic.confidence)
        return part

    def _source(self, span: Span, confidence: float) -> dict[str, Any]:
        return {"evidence": self._text[slice(*span)], "confidence": confidence}

    def _add_paper(self) -> None:
        paper, found = self._paper, self._found
        coined = (self._at[at].name for at, one in self._occurrences.items() if one.is_coined)
        given = {name: getattr(paper, name) for name in _GIVEN}
        read = {"code": found.code, "kind": found.kind}
        spans = {name: getattr(found, name) for name in KEY_SENTENCES}
        read |= {name: span and self._text[slice(*span)] for name, span in spans.items()}
        properties = _present({"name": caption(paper, next(coined, None)), **given, **read})
        self._part.nodes.append(Node(paper.id, "Paper", properties))

    def _add_roles(self) -> None:
        mentions: dict[Shown, list[Occurrence]] = defaultdict(list)
        for place, one in self._occurrences.items():
            mentions[self._at[place]].append(one)
        for entity, same in mentions.items():
            first = min(
                same,
                key=lambda one: ((one.role, entity.type) not in ROLE_EDGES, ROLES.index(one.role)),
            )
            forms = list(dict.fromkeys(form for one in same for form in one.forms))
            kind = role_edge(first.role, entity.type)
            evidence = self._found.contribution if first.anonymous else None
            evidence = evidence or self._found.entities[first.place].evidence
            source = self._source(evidence, first.confidence)
            self._part.link(self._paper.id, kind, entity.id, entity.type, forms=forms, **source)
            if kind == "PROPOSES" and entity.named:
                self._part.introduced += forms

    def _add_relations(self) -> None:
        """One for each pair of nodes and type, the surest, if it still fits the voted types."""
        paper, counts = self._paper.id, self._part.counts
        counts[RELATIONS] = counts[UNFIT] = 0
        for relation in self._distinct_relations():
            head, tail = self._at[relation.head], self._at[relation.tail]
            if fits(relation.type, head.type, tail.type):
                source = self._source(relation.evidence, relation.confidence)
                self._part.link(head.id, relation.type, tail.id, tail.type, paper=paper, **source)
                counts[RELATIONS] += 1
            else:
                counts[UNFIT] += 1

    def _distinct_relations(self) -> Iterator[FoundRelation]:
        paper, at, seen = self._paper.id, self._occurrences, set()
        stated = [*self._mended.added.get(paper, ()), *self._found.relations]
        for relation in sorted(stated, key=lambda one: -one.confidence):
            if relation.head in at and relation.tail in at:
                head, tail = at[relation.head].node, at[relation.tail].node
                fact = (head, relation.type, tail)
                if not (head == tail or fact in seen or self._mended.is_dropped(fact, paper)):
                    seen.add(fact)
                    yield relation

    def _add_results(self) -> None:
        for number, result in enumerate(self._found.results, 1):
            slots = _filled_slots(result, self._at)
            if slots and (self._paper.id, result) not in self._mended.withdrawn:
                stated = _present({name: getattr(result, name) for name in _STATED})
                stated |= {"reduction": True} if result.reduction else {}
                stated |= self._source(result.evidence, result.confidence)
                self._add_said("CLAIMS", "Result", number, stated, slots)

    def _add_said(
        self,
        edge_type: str,
        node_type: str,
        number: int,
        properties: dict[str, Any],
        about: dict[str, Shown],
    ) -> None:
        """A node that belongs to the paper, with its edges to the entities that it is about."""
        paper = self._paper.id
        own_id = unused(f"{paper}-{node_type.lower()}-{number}", self._is_taken, paper)
        self._part.nodes.append(Node(own_id, node_type, properties))
        self._part.link(paper, edge_type, own_id, node_type)
        for edge, entity in about.items():
            self._part.link(own_id, edge, entity.id, entity.type)


def _limitations(found: Extraction, at: dict[int, Shown]) -> Iterator[tuple[int, FoundLimitation]]:
    """Each with its number in the paper. Joining may have made two of them one."""
    seen = set()
    for number, one in enumerate(found.limitations, 1):
        weak = at.get(one.entity)
        if weak and fits("LIMITATION_OF", "Limitation", weak.type):
            if (weak, one.evidence) not in seen:
                yield number, one
            seen.add((weak, one.evidence))


def _filled_slots(result: FoundResult, at: dict[int, Shown]) -> dict[str, Shown]:
    """By edge type; nothing for a result that has lost its system."""
    slots: dict[str, Shown] = {}
    for slot, edge in SLOT_EDGES.items():
        entity = at.get(getattr(result, slot))
        if entity and fits(edge, "Result", entity.type) and entity not in slots.values():
            slots[edge] = entity
    return slots if SLOT_EDGES["system"] in slots else {}
