"""A node's neighbourhood as a plain pyvis `Network`, for a program to restyle."""

import re
from collections import Counter, defaultdict

from pyvis.network import Network

from kg.explorer.document import SHAPES
from kg.records import Edge, GraphData, Node
from kg.schema import ENTITY_TYPES, NODES

_LONGEST_LABEL = 40
_BOOTSTRAP = re.compile(r'<(?:link|script)\s+\w+="[^"]*/bootstrap@[^>]*>(?:</script>)?')


class OfflineNetwork(Network):  # type: ignore[misc]
    def generate_html(self, *arguments: object, **options: object) -> str:
        """pyvis would fetch Bootstrap from the web, only to draw a border."""
        return _BOOTSTRAP.sub("", super().generate_html(*arguments, **options))


def neighbourhood(data: GraphData, centre: str, limit: int) -> Network:
    """The node, its `limit` strongest neighbours, and an arrow for each statement among them."""
    nodes = {node.id: node for node in data.nodes if node.type in ("Paper", *ENTITY_TYPES)}
    edges = [edge for edge in data.edges if edge.source in nodes and edge.target in nodes]
    links = Counter(
        edge.target if edge.source == centre else edge.source
        for edge in edges
        if centre in (edge.source, edge.target)
    )
    proposers = {e.source for e in edges if e.type == "PROPOSES" and e.target == centre}

    def strength(other: str) -> tuple[bool, int, int]:
        return other in proposers, links[other], nodes[other].properties.get("papers", 0)

    network = OfflineNetwork(directed=True, cdn_resources="in_line")
    network.barnes_hut(gravity=-5000, spring_length=130, spring_strength=0.03)  # for labels
    for member in [centre, *sorted(links, key=strength, reverse=True)[:limit]]:
        _add_node(network, nodes[member])
    statements = defaultdict(list)
    for edge in edges:
        if edge.source in network.node_map and edge.target in network.node_map:
            statements[edge.source, edge.type, edge.target].append(edge)
    for same in statements.values():
        _add_arrow(network, same)
    return network


def _add_node(network: Network, node: Node) -> None:
    name, papers = node.properties["name"], node.properties.get("papers", 0)
    network.add_node(
        node.id,
        label=name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…",
        shape=SHAPES[node.type][0],
        color=NODES[node.type].colour,
        size=8 + 4 * papers**0.3,
        title=node.type,  # no paper's words: pyvis makes HTML of a node's title that holds "href"
        name=name,
        type=node.type,
        papers=papers,
    )


def _add_arrow(network: Network, same: list[Edge]) -> None:
    surest = max(same, key=lambda edge: edge.properties.get("confidence", 1))
    words = surest.type.lower().replace("_", " ")
    network.add_edge(
        surest.source,
        surest.target,
        label=f"{words} ×{len(same)}" if len(same) > 1 else words,
        title=surest.properties.get("evidence", words),
        font={"size": 10, "align": "middle"},
        type=surest.type,
    )
