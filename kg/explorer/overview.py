"""Where the overview's drawing puts its nodes: a small graph whole, a large one's leaders."""

import math
from collections import Counter, defaultdict
from itertools import combinations

import networkx as nx

from kg.explorer.layout import even_layout
from kg.records import GraphData
from kg.schema import EDGES

MOST_DRAWN_WHOLE = 400  # papers and entities
MOST_LEADERS = 60
_CHANCE = 0.8  # taken off the papers that two entities share, since one may be an accident
_LABEL_ROOM = 0.6  # labels are wide, so nodes need more room beside than above them


def first_places(data: GraphData, number: dict[str, int]) -> list[tuple[int, float, float]]:
    """Each drawn node with its x and y. Of a large graph, the most used comes first."""
    graph = (_linked if len(number) <= MOST_DRAWN_WHOLE else _leaders)(data, number)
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


def _leaders(data: GraphData, number: dict[str, int]) -> "nx.Graph[int]":
    """The most used entities, joined by the cosine of their sets of papers."""
    lists = _entities_used(data, number)
    counts = Counter(entity for used in lists for entity in used)
    uses = dict(counts.most_common(MOST_LEADERS))
    pairs = (pair for used in lists for pair in combinations(sorted(uses.keys() & used), 2))
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(uses)
    for (a, b), shared in Counter(pairs).items():
        graph.add_edge(a, b, weight=(shared - _CHANCE) / math.sqrt(uses[a] * uses[b]))
    return graph


def _entities_used(data: GraphData, number: dict[str, int]) -> list[list[int]]:
    """What each paper works with. Background mentions and metrics say little of its field."""
    left_out = {n.id for n in data.nodes if n.type == "Metric" or n.properties.get("anonymous")}
    entities_of = defaultdict(list)
    for edge in data.edges:
        is_work = EDGES[edge.type].group == "role" and edge.type != "MENTIONS"
        if is_work and edge.target not in left_out:
            entities_of[edge.source].append(number[edge.target])
    return list(entities_of.values())
