"""Whose the things in a database are, and what a load must therefore not take or delete."""

from pathlib import Path

from neo4j import Session

from kg.errors import KGError
from kg.neo4j.connection import MARK, Server
from kg.schema import EDGES, NODES
from kg.store.identity import digest

OUR_LABELS = {label for node in NODES.values() for label in node.labels}
_OUR_PROPERTIES = {MARK, "id", "type"} | {
    one.name for types in (NODES, EDGES) for its in types.values() for one in its.properties
}

_HAS_OWN_PROPERTY = "any(key IN keys(x) WHERE NOT key IN $properties)"
_NODES_WITH_ADDITIONS = f"""UNWIND $nodes AS element MATCH (x) WHERE elementId(x) = element
    AND ({_HAS_OWN_PROPERTY} OR any(label IN labels(x) WHERE NOT label IN $labels)
        OR EXISTS {{ (x)-[r]-() WHERE r.{MARK} IS NULL OR NOT type(r) IN $types }})
    RETURN coalesce(x.name, x.id)"""
_EDGES_WITH_ADDITIONS = f"""UNWIND $edges AS element MATCH (a)-[x]->(b) WHERE elementId(x) = element
    AND {_HAS_OWN_PROPERTY}
    RETURN coalesce(a.name, a.id) + ' ' + type(x) + ' ' + coalesce(b.name, b.id)"""


def mark_of(graph_id: str, file: Path) -> str:
    """A copy has its original's id, so the mark also tells the file by its path and its inode."""
    file = file.resolve()
    places = (digest(ascii(place))[:8] for place in (str(file), file.stat().st_ino or str(file)))
    return "-".join([graph_id, *places])


def _is_same_file(mark: str, other: str) -> bool:
    """A file that was moved keeps its inode, and one that was restored keeps its path."""
    (graph_id, *places), (other_id, *other_places) = mark.split("-"), other.split("-")
    return graph_id == other_id and (not other_places or bool(set(places) & set(other_places)))


def refuse_another_file(session: Session, server: Server, mark: str) -> None:
    others = f"MATCH (n) WHERE n.{MARK} <> $mark RETURN DISTINCT n.{MARK}"
    if not all(_is_same_file(mark, str(one)) for one in session.run(others, mark=mark).value()):
        raise KGError(
            f"Neo4j at {server.uri} holds a graph that was loaded from another file. "
            "Add --replace to put this one in its place."
        )


def refuse_taken_ids(session: Session, server: Server, ours: set[tuple[str, str]]) -> None:
    """`ours` has the label and the id of each node."""
    for label in sorted({label for label, _ in ours}):
        theirs = f"MATCH (n:{label}) WHERE n.{MARK} IS NULL AND n.id IS :: STRING RETURN n.id"
        for taken in session.run(theirs).value():
            if (label, taken) in ours:
                raise KGError(
                    f'Neo4j at {server.uri} has a {label} with the id "{taken}" that `kg load` '
                    "did not write. Give it another id or label; nothing was changed."
                )


def refuse_losses(session: Session, server: Server, nodes: list[str], edges: list[str]) -> None:
    """Unless the user has added nothing to the nodes and edges that are to go."""
    ours = {"labels": [*OUR_LABELS], "types": [*EDGES], "properties": [*_OUR_PROPERTIES]}
    holders = [
        *session.run(_NODES_WITH_ADDITIONS, ours, nodes=nodes).value(),
        *session.run(_EDGES_WITH_ADDITIONS, ours, edges=edges).value(),
    ]
    if holders:
        more = f" and {len(holders) - 1:,} more" if holders[1:] else ""
        raise KGError(
            f"Neo4j at {server.uri} has edges, labels or properties of your own on what is no "
            f'longer in the graph: "{holders[0]}"{more}. Nothing was changed. Move them, or add '
            "--replace to lose them."
        )
