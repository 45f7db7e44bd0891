"""The graph as networkx has it: its node-link JSON, and a MultiDiGraph."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from kg.files.jsonlist import write_list
from kg.records import GraphData

if TYPE_CHECKING:
    import networkx


def write_json(data: GraphData, file: BinaryIO) -> None:
    file.write(b'{"directed": true, "multigraph": true, "graph": {},\n"nodes": ')
    write_list(_nodes(data), file)
    file.write(b',\n"edges": ')
    write_list(_edges(data), file)
    file.write(b"}\n")


def to_networkx(data: GraphData) -> "networkx.MultiDiGraph":
    """Equal to what `networkx.node_link_graph` reads from the JSON."""
    import networkx

    document = {"nodes": map(_own_lists, _nodes(data)), "edges": map(_own_lists, _edges(data))}
    return networkx.node_link_graph(document, directed=True, multigraph=True, edges="edges")


def _nodes(data: GraphData) -> Iterator[dict[str, Any]]:
    for node in data.nodes:
        yield {"id": node.id, "type": node.type, **node.properties}


def _edges(data: GraphData) -> Iterator[dict[str, Any]]:
    """`key` numbers the edges between one pair of nodes from 0, as networkx does."""
    earlier: Counter[tuple[str, str]] = Counter()
    for edge in data.edges:
        key = earlier[edge.source, edge.target]
        earlier[edge.source, edge.target] += 1
        ends = {"source": edge.source, "target": edge.target}
        yield {**ends, "key": key, "type": edge.type, **edge.properties}


def _own_lists(item: dict[str, Any]) -> dict[str, Any]:
    """A caller who edits the networkx graph must not edit ours."""
    return {
        name: list(value) if isinstance(value, list | tuple) else value
        for name, value in item.items()
    }
