"""The embedded engine's own copy of the graph, which catches up with the joined one."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import kglite
import msgspec

from kg.errors import KGError
from kg.records import Edge, Node
from kg.schema import EDGES, ENTITY_TYPES, NODES, RELATIONS
from kg.store.parts import EDGE_COUNT, Part, Parts, Section
from kg.store.snapshot import Snapshot

_PARTS_A_BATCH = 5_000
_TYPES = {Section.TOPIC: ("Topic",), Section.ENTITY: ENTITY_TYPES}


def image_file(snapshot: Snapshot) -> Path:
    return snapshot.caught_up("engine.kgl", "Cypher", _catch_up)


def load_image(image: Path) -> kglite.KnowledgeGraph:
    kglite.set_query_warning_policy("silent")  # they reach the user as notes
    try:
        return kglite.load(str(image))
    except kglite.KgError as error:
        raise KGError(f"{image}: cannot be read. Delete this file; it is made again.") from error


def _catch_up(scratch: Path, parts: Parts, since: int, earlier: Path | None) -> None:
    kglite.set_query_warning_policy("silent")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", kglite.MappedFallbackWarning)
            engine = load_image(earlier) if earlier else kglite.KnowledgeGraph()
            if earlier:
                _take_out(engine, parts, since)
            _put_in(engine, parts, since)
            _check(engine, parts.findings().counts)
            engine.save(str(scratch), fsync=False)
    except kglite.KgError as error:
        raise OSError(str(error)) from error


def _each(engine: kglite.KnowledgeGraph, rows: list[Any], statement: str) -> None:
    if rows:
        engine.cypher(f"UNWIND $rows AS row {statement}", params={"rows": rows}, timeout_ms=0)


def _take_out(engine: kglite.KnowledgeGraph, parts: Parts, since: int) -> None:
    """All of the changed parts, but for the entities and topics that other parts still lead to."""
    ids = parts.changed_ids(since)
    paper = "MATCH (p:Paper {id: row})"
    stated = f"{paper} MATCH (p)-->()-[r:{'|'.join(RELATIONS)}]->() WHERE r.paper = row DELETE r"
    for statement in (
        stated,
        f"{paper} MATCH (p)-[:CLAIMS|NOTES]->(said) DETACH DELETE said",
        f"{paper} DETACH DELETE p",
    ):
        _each(engine, ids[Section.PAPER], statement)
    for section, types in _TYPES.items():
        present = {part.nodes[0].id: part.nodes[0].type for part in parts.changed(section, since)}
        for kind in types:
            node = f"MATCH (n:{kind} {{id: row}})"
            staying = [one for one in ids[section] if present.get(one) == kind]
            gone = [one for one in ids[section] if present.get(one) != kind]
            _each(engine, staying, f"{node} MATCH (n)-[r:VERSION_OF|PART_OF]->() DELETE r")
            _each(engine, gone, f"{node} DETACH DELETE n")


def _put_in(engine: kglite.KnowledgeGraph, parts: Parts, since: int) -> None:
    for section in _TYPES:
        linked: list[Part] = []  # their edges may lead to any later one
        for batch in _batches(parts.changed(section, since)):
            _add_nodes(engine, (node for part in batch for node in part.nodes))
            linked += (part for part in batch if part.edges)
        _add_edges(engine, linked)
    for batch in _batches(parts.changed(Section.PAPER, since)):
        _add_nodes(engine, (node for part in batch for node in part.nodes))
        _add_edges(engine, batch)


def _batches(parts: Iterator[Part]) -> Iterator[list[Part]]:
    return iter(lambda: list(islice(parts, _PARTS_A_BATCH)), [])


def _add_nodes(engine: kglite.KnowledgeGraph, nodes: Iterable[Node]) -> None:
    """Or give those that are there their new properties."""
    records: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for node in nodes:
        # Without a title of its own, even a null one, a node would answer `n.title` with its id.
        records[node.type].append({"id": node.id, "title": None, **node.properties})
    tables = [
        {"type": name, "id_field": "id", "title_field": "title", "records": its}
        for name, its in records.items()
    ]
    engine.extend(kglite.from_records(msgspec.json.encode({"nodes": tables}).decode()), "replace")
    for name, its in records.items():
        for label in NODES[name].labels[1:]:
            engine.add_label(name, [record["id"] for record in its], label)


def _add_edges(engine: kglite.KnowledgeGraph, parts: list[Part]) -> None:
    """By CREATE, since the bulk import folds the edges that several papers state into one."""
    groups: dict[tuple[str, str, str], list[Edge]] = defaultdict(list)
    for part in parts:
        types = part.types | {part.nodes[0].id: part.nodes[0].type}
        for edge in part.edges:
            groups[types[edge.source], edge.type, types[edge.target]].append(edge)
    for (source, kind, target), edges in groups.items():
        names = [declared.name for declared in EDGES[kind].properties]
        properties = ", ".join(f"{name}: row[{place}]" for place, name in enumerate(names, 2))
        rows = [[edge.source, edge.target, *map(edge.properties.get, names)] for edge in edges]
        ends = f"MATCH (a:{source} {{id: row[0]}}) MATCH (b:{target} {{id: row[1]}})"
        _each(engine, rows, f"{ends} CREATE (a)-[:{kind} {{{properties}}}]->(b)")


def _check(engine: kglite.KnowledgeGraph, counts: dict[str, int]) -> None:
    held, whole = (
        engine.shape,
        (sum(counts.get(kind, 0) for kind in NODES), counts.get(EDGE_COUNT, 0)),
    )
    if held != whole:
        raise KGError(
            f"The query engine holds {held[0]:,} nodes and {held[1]:,} edges, not "
            f"{whole[0]:,} and {whole[1]:,}. Please report this fault."
        )
