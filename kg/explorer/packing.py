"""The graph in the compact form that `assets/graph.js` reads.

Papers and entities are numbered, papers first. A sentence is a span of its paper's text.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from kg.export.subset import Support
from kg.records import GraphData, Node
from kg.schema import EDGES, ENTITY_TYPES, NODES, SLOT_EDGES

_NOTHING = -1
_PAPER_DETAILS = ("title", "abstract", "authors", "url", "doi", "arxiv", "decision", "area", "code")


@dataclass(frozen=True)
class Packed:
    graph: dict[str, Any]  # what the first screen needs
    texts: list[dict[str, Any]]  # one for each paper; most of the bytes, so they go compressed
    number: dict[str, int]


class _PaperText:
    def __init__(self, paper: Node) -> None:
        self.details = {
            key: paper.properties[key] for key in _PAPER_DETAILS if key in paper.properties
        }
        self.forms: dict[int, list[str]] = {}
        self._sentences: dict[str, int] = {}

    def sentence_number(self, evidence: str) -> int:
        return self._sentences.setdefault(evidence, len(self._sentences))

    def packed(self) -> dict[str, Any]:
        sentences = [self._span_or_text(sentence) for sentence in self._sentences]
        return self.details | {"forms": self.forms, "sentences": sentences}

    def _span_or_text(self, sentence: str) -> tuple[int, int] | str:
        start = self.details["abstract"].find(sentence)
        return (start, start + len(sentence)) if start >= 0 else sentence


def pack(data: GraphData) -> Packed:
    papers = [node for node in data.nodes if node.type == "Paper"]
    entities = [node for node in data.nodes if node.type in ENTITY_TYPES]
    number = {node.id: place for place, node in enumerate(papers + entities)}
    texts = {paper.id: _PaperText(paper) for paper in papers}
    support = Support(data)
    graph = {
        "edgeTypes": [[edge.name, edge.group, edge.description] for edge in EDGES.values()],
        "papers": [
            [paper.id, *map(paper.properties.get, ("name", "venue", "year"))] for paper in papers
        ],
        "entities": [_entity_row(entity) for entity in entities],
        "facts": _facts(data, support, number, texts),
        "results": _results(data, support, number, texts),
    }
    return Packed(graph, [text.packed() for text in texts.values()], number)


def _entity_row(entity: Node) -> list[Any]:
    name, named = entity.properties["name"], entity.properties["named"]
    other_names = [alias for alias in entity.properties["aliases"] if alias != name]
    row = [entity.id, name, entity.type, int(named)]
    if joined := entity.properties.get("joined"):
        return [*row, other_names, joined]
    return [*row, other_names] if other_names else row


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
