"""The node and edge types, as `schema/graph.toml` declares them."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from kg.files.shipped import shipped


@dataclass(frozen=True)
class Property:
    name: str
    kind: str  # string, integer, decimal, boolean or list
    required: bool


@dataclass(frozen=True)
class NodeType:
    name: str
    group: str  # paper, entity, result, limitation or topic
    colour: str
    description: str
    properties: tuple[Property, ...]

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.name, "Entity") if self.group == "entity" else (self.name,)


@dataclass(frozen=True)
class EdgeType:
    name: str
    group: str  # role, relation, family, claim, slot, note, weakness, subject or area
    description: str
    ends: frozenset[tuple[str, str]]
    properties: tuple[Property, ...]

    @property
    def sides(self) -> list[tuple[str, ...]]:
        """The types that it starts at and those that it ends at, in the order of `NODES`."""
        sides = zip(*self.ends, strict=True)
        return [tuple(name for name in NODES if name in side) for side in sides]


@dataclass(frozen=True)
class Topic:
    id: str
    name: str
    area: str  # the id of its area; empty for an area
    scope: str


_DECLARED = tomllib.loads(shipped("schema/graph.toml").read_text(encoding="utf-8"))


def _properties(group: str) -> tuple[Property, ...]:
    kinds = _DECLARED["properties"].get(group, {})
    return tuple(Property(name, kind.rstrip("?"), kind[-1] != "?") for name, kind in kinds.items())


NODES = {
    name: NodeType(name, properties=_properties(node["group"]) + _properties(name), **node)
    for name, node in _DECLARED["nodes"].items()
}
EDGES = {
    name: EdgeType(
        name,
        edge["group"],
        edge["description"],
        frozenset(pair for sources, targets in edge["ends"] for pair in product(sources, targets)),
        _properties(edge["group"]),
    )
    for name, edge in _DECLARED["edges"].items()
}

# The model's outputs follow the order of these four.
ENTITY_TYPES = tuple(name for name, node in NODES.items() if node.group == "entity")
RELATIONS = tuple(name for name, edge in EDGES.items() if edge.group == "relation")
ROLES = ("proposes", "baseline", "trains", "uses", "mentions")
SLOT_EDGES: dict[str, str] = {
    edge["slot"]: name for name, edge in _DECLARED["edges"].items() if "slot" in edge
}

PAPER_KINDS = ("method", "resource", "study", "theory", "position")
KEY_SENTENCES = ("problem", "contribution", "finding")


def _read_topics() -> dict[str, Topic]:
    _, *lines = shipped("schema/topics.tsv").read_text(encoding="utf-8").splitlines()
    return {cells[0]: Topic(*cells) for cells in (line.split("\t") for line in lines)}


TOPICS = _read_topics()  # areas too
_TOPICS_BY_NAME = {topic.name: topic for topic in TOPICS.values()}

ALWAYS_NAMED = {"Benchmark": True, "Task": False}  # the other types may be either

ROLE_EDGES: dict[tuple[str, str], str] = {
    (edge["role"], target): name
    for name, edge in _DECLARED["edges"].items()
    if "role" in edge
    for _, target in sorted(EDGES[name].ends)
}


def fits(edge_type: str, source_type: str, target_type: str) -> bool:
    return (source_type, target_type) in EDGES[edge_type].ends


def topic_named(name: str) -> Topic:
    """That of a node, whose id may differ: a paper can have taken it."""
    return _TOPICS_BY_NAME[name]


def topics_within(chosen: Iterable[Topic]) -> list[str]:
    """Their ids, with an area's topics in its place."""
    ids = {topic.id for topic in chosen}
    return [one.id for one in TOPICS.values() if one.area and ids & {one.id, one.area}]


def role_edge(role: str, entity_type: str) -> str:
    """The edge from a paper to an entity; a role that the type cannot have counts as a use."""
    return ROLE_EDGES.get((role, entity_type)) or ROLE_EDGES["uses", entity_type]
