"""GraphML for Gephi and its kind. networkx's writer takes no lists, and needs the whole graph."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO
from xml.sax.saxutils import escape, quoteattr

from kg.records import GraphData
from kg.schema import EDGES, NODES, EdgeType, NodeType
from kg.text.xml import xml_safe

_GRAPHML_TYPES = {"integer": "long", "decimal": "double", "boolean": "boolean"}


def write_graphml(data: GraphData, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(data))


def _lines(data: GraphData) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield from _keys("node", NODES.values(), ("type", "label", "color"))
    yield from _keys("edge", EDGES.values(), ("type", "label"))
    yield '<graph edgedefault="directed">'
    for node in data.nodes:
        drawn = {"type": node.type, "label": node.label, "color": NODES[node.type].colour}
        yield f"<node id={_quoted(node.id)}>{_data('node', drawn | node.properties)}</node>"
    for edge in data.edges:
        ends = f"source={_quoted(edge.source)} target={_quoted(edge.target)}"
        values = _data("edge", {"type": edge.type, "label": edge.type} | edge.properties)
        # Gephi merges the edges between two nodes unless this attribute tells them apart.
        yield f'<edge {ends} label="{edge.type}">{values}</edge>'
    yield "</graph>"
    yield "</graphml>"


def _keys(owner: str, types: Iterable[NodeType | EdgeType], added: Iterable[str]) -> Iterator[str]:
    kinds = dict.fromkeys(added, "string")
    kinds |= {declared.name: declared.kind for each in types for declared in each.properties}
    for name, kind in kinds.items():
        typed = f'attr.name="{name}" attr.type="{_GRAPHML_TYPES.get(kind, "string")}"'
        yield f'<key id="{owner}_{name}" for="{owner}" {typed}/>'


def _data(owner: str, values: dict[str, Any]) -> str:
    return "".join(
        f'<data key="{owner}_{name}">{_text(value)}</data>' for name, value in values.items()
    )


def _text(value: Any) -> str:
    """JSON spells numbers and booleans as GraphML does, and gives a list a form to read back."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return escape(xml_safe(text))


def _quoted(node_id: str) -> str:
    return quoteattr(xml_safe(node_id))
