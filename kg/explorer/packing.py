"""The graph in the compact form that `assets/data/graph.js` reads.

Papers and entities are numbered, papers first; topics have numbers of their own.
A sentence is a span of its paper's text.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from kg.export.bibtex import bibtex_entry
from kg.export.subset import Support
from kg.records import GraphData, Node
from kg.schema import EDGES, ENTITY_TYPES, KEY_SENTENCES, NODES, SLOT_EDGES, topic_named
from kg.store.name_index import short_names

_NOTHING = -1
_PAPER_DETAILS = ("title", "abstract", "authors", "url", "doi", "arxiv", "decision", "kind", "code")


@dataclass(frozen=True)
class Packed:
    graph: dict[str, Any]  # what the first screen needs
    texts: list[dict[str, Any]]  # one for each paper; most of the bytes, so they go compressed
    number: dict[str, int]


class _PaperText:
    def __init__(self, paper: Node, citation_key: str) -> None:
        known = paper.properties
        self.details = {key: known[key] for key in _PAPER_DETAILS if key in known}
        # The page only joins the entries, so they are those of `kg survey`.
        self.details |= {"citekey": citation_key, "bibtex": bibtex_entry(citation_key, known)}
        self.forms: dict[int, list[str]] = {}
        self._sentences: dict[str, int] = {}
        self.details["keySentences"] = {
            key: self.sentence_number(known[key]) for key in KEY_SENTENCES if key in known
        }

    def sentence_number(self, evidence: str) -> int:
        return self._sentences.setdefault(evidence, len(self._sentences))

    def packed(self) -> dict[str, Any]:
        sentences = [self._span_or_text(sentence) for sentence in self._sentences]
        return self.details | {"forms": self.forms, "sentences": sentences}

    def _span_or_text(self, sentence: str) -> tuple[int, int] | str:
        start = self.details["abstract"].find(sentence)
        return (start, start + len(sentence)) if start >= 0 else sentence


def pack(data: GraphData, citation_keys: dict[str, str]) -> Packed:
    papers = [node for node in data.nodes if node.type == "Paper"]
    entities = [node for node in data.nodes if node.type in ENTITY_TYPES]
    number = {node.id: place for place, node in enumerate(papers + entities)}
    texts = {paper.id: _PaperText(paper, citation_keys[paper.id]) for paper in papers}
    support = Support(data)
    graph = {
        "edgeTypes": [[edge.name, edge.group, edge.description] for edge in EDGES.values()],
        "papers": [
            [paper.id, *map(paper.properties.get, ("name", "venue", "year"))] for paper in papers
        ],
        "entities": [_entity_row(entity) for entity in entities],
        "facts": _facts(data, support, number, texts),
        "results": _results(data, support, number, texts),
        "limitations": _limitations(data, support, number, texts),
    }
    return Packed(graph | _topics(data, number), [text.packed() for text in texts.values()], number)


def _entity_row(entity: Node) -> list[Any]:
    """Its fourth cell is 1 for a proper name, 0 for a general term and -1 for no name."""
    name = entity.properties["name"]
    naming = -1 if entity.properties.get("anonymous") else int(entity.properties["named"])
    other_names = [alias for alias in entity.properties["aliases"] if alias != name]
    lists = [other_names, *(entity.properties.get(key, []) for key in ("joined", "links"))]
    while lists and not lists[-1]:  # most entities have none
        lists.pop()
    return [entity.id, name, entity.type, naming, *lists]


def _percent(confidence: float) -> int:
    """Rounded down, so that the page's filter keeps just what `select` would."""
    return int(round(confidence * 100, 6))


def _facts(
    data: GraphData, support: Support, number: dict[str, int], texts: dict[str, _PaperText]
) -> list[int]:
    """Seven numbers an edge: source, type, target, paper, sentence, confidence, support."""
    type_number = {name: place for place, name in enumerate(EDGES)}
    facts = []
    for edge in data.edges:
        group = EDGES[edge.type].group
        if group not in ("role", "relation", "family"):
            continue
        facts += [number[edge.source], type_number[edge.type], number[edge.target]]
        if group == "family":
            facts += [_NOTHING, _NOTHING, 100, 100]
            continue
        paper = support.paper_of(edge)
        sentence = texts[paper].sentence_number(edge.properties["evidence"])
        facts += [number[paper], sentence, _percent(edge.properties["confidence"])]
        facts.append(_percent(support.of_edge(edge)))
        if group == "role":
            texts[paper].forms[number[edge.target]] = edge.properties["forms"]
    return facts


def _results(
    data: GraphData, support: Support, number: dict[str, int], texts: dict[str, _PaperText]
) -> list[dict[str, Any]]:
    claimant = support.claimant
    slot_of = {edge_type: slot for slot, edge_type in SLOT_EDGES.items()}
    slots: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for edge in data.edges:
        if edge.type in slot_of:
            filled = slot_of[edge.type], number[edge.target], _percent(support.of_edge(edge))
            slots[edge.source].append(filled)
    return [
        {
            "paper": number[claimant[node.id]],
            "text": " ".join(filter(None, map(node.properties.get, ("qualifier", "text")))),
            "kind": "reduction" if "reduction" in node.properties else node.properties["kind"],
            "sentence": texts[claimant[node.id]].sentence_number(node.properties["evidence"]),
            "confidence": _percent(node.properties["confidence"]),
            "support": _percent(support.of_claim[node.id]),
            "fillers": slots[node.id],
        }
        for node in data.nodes
        if NODES[node.type].group == "result"
    ]


def _limitations(
    data: GraphData, support: Support, number: dict[str, int], texts: dict[str, _PaperText]
) -> list[list[int]]:
    """Each as its entity, paper, sentence, confidence and support."""
    notes = {node.id: node.properties for node in data.nodes if node.type == "Limitation"}
    rows = []
    for edge in (edge for edge in data.edges if edge.type == "LIMITATION_OF"):
        paper, note = support.paper_of(edge), notes[edge.source]
        sentence = texts[paper].sentence_number(note["evidence"])
        sureness = map(_percent, (note["confidence"], support.of_edge(edge)))
        rows.append([number[edge.target], number[paper], sentence, *sureness])
    return rows


def _topics(data: GraphData, number: dict[str, int]) -> dict[str, Any]:
    """The topics and areas, and a filing for each `IN_TOPIC`: paper, topic and confidence."""
    declared = {node.id: topic_named(node.label) for node in data.nodes if node.type == "Topic"}
    place = {topic_id: at for at, topic_id in enumerate(declared)}
    area = {edge.source: place[edge.target] for edge in data.edges if edge.type == "PART_OF"}
    return {
        "topics": [
            [topic_id, topic.name, area.get(topic_id), topic.scope, short_names(topic)]
            for topic_id, topic in declared.items()
        ],
        "filings": [
            [number[edge.source], place[edge.target], _percent(edge.properties["confidence"])]
            for edge in data.edges
            if edge.type == "IN_TOPIC"
        ],
    }
