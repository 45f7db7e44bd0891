"""What the first screen draws, and where: a small graph whole, a large one as its areas."""

import math
from collections import Counter, defaultdict
from itertools import combinations
from typing import Any

import networkx as nx

from kg.explorer.areas import Area, find_areas, used_together
from kg.explorer.layout import even_layout
from kg.records import GraphData
from kg.schema import EDGES

MOST_DRAWN_WHOLE = 400  # papers and entities
MOST_DRAWN_OF_AREA = 60
_LABEL_ROOM = 0.6  # labels are wide, so nodes need more room beside than above them


def overview(data: GraphData, number: dict[str, int]) -> dict[str, Any]:
    """`placed` lists [node, x, y], and is empty where the areas are drawn."""
    if len(number) <= MOST_DRAWN_WHOLE:
        return {"placed": _placed(_linked(data, number)), "areas": []}
    entities_of = _entities_used(data, number)
    areas = find_areas(entities_of)
    if not areas:
        uses = Counter(entity for used in entities_of.values() for entity in used)
        leading = [entity for entity, _ in uses.most_common(MOST_DRAWN_OF_AREA)]
        return {"placed": _placed(used_together(entities_of, leading)), "areas": []}
    centres = even_layout(_area_graph(entities_of, areas))
    products = {
        number[node.id]
        for node in data.nodes
        if node.type in ("Model", "Benchmark") and node.properties["named"]
    }
    described = [
        {
            "shared": area.shared,
            "leader": _label_entity(area, products),
            "centre": centres[place],
            "papers": area.papers,
            "entities": list(area.entities),
            "placed": _placed(used_together(entities_of, list(area.entities)[:MOST_DRAWN_OF_AREA])),
        }
        for place, area in enumerate(areas)
    ]
    return {"placed": [], "areas": described}


def _label_entity(area: Area, products: set[int]) -> int:
    """An area is better named after an idea than after one model or benchmark."""
    return max(area.entities, key=lambda e: area.entities[e] / (3 if e in products else 1))


def _placed(graph: "nx.Graph[int]") -> list[tuple[int, float, float]]:
    return [(node, x, y) for node, (x, y) in even_layout(graph, _LABEL_ROOM).items()]


def _linked(data: GraphData, number: dict[str, int]) -> "nx.Graph[int]":
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(number.values())
    graph.add_edges_from(
        (number[edge.source], number[edge.target])
        for edge in data.edges
        if edge.source in number and edge.target in number
    )
    # A hub pulls weakly, or all would crowd around it.
    for a, b, attributes in graph.edges(data=True):
        attributes["weight"] = 1 / math.sqrt(max(graph.degree[a], graph.degree[b]))
    return graph


def _entities_used(data: GraphData, number: dict[str, int]) -> dict[int, list[int]]:
    """What each paper works with. Background mentions and metrics say little of its area."""
    metrics = {node.id for node in data.nodes if node.type == "Metric"}
    entities_of = defaultdict(list)
    for edge in data.edges:
        is_work = EDGES[edge.type].group == "role" and edge.type != "MENTIONS"
        if is_work and edge.target not in metrics:
            entities_of[number[edge.source]].append(number[edge.target])
    return entities_of


def _area_graph(entities_of: dict[int, list[int]], areas: list[Area]) -> "nx.Graph[int]":
    """The areas, joined by the papers that draw on both."""
    area_of = {entity: place for place, area in enumerate(areas) for entity in area.entities}
    touched = (sorted({area_of[e] for e in used if e in area_of}) for used in entities_of.values())
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(len(areas)))
    for (a, b), shared in Counter(p for some in touched for p in combinations(some, 2)).items():
        graph.add_edge(a, b, weight=shared / math.sqrt(len(areas[a].papers) * len(areas[b].papers)))
    return graph
