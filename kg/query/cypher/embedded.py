"""Cypher with no server. This is the only module that runs the engine, kglite."""

import warnings
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import kglite
import msgspec

from kg.errors import KGError
from kg.query.cypher.parsing.clauses import parse
from kg.query.cypher.statement import check_names, check_statement, too_slow
from kg.query.cypher.translation.clauses import translate
from kg.query.cypher.translation.code import with_own_names
from kg.query.cypher.translation.properties import EDGE_KEYS, NODE_KEYS, OWN_MAP, PATH_KEYS
from kg.query.table.rows import Rows
from kg.records import Edge, GraphData, Node
from kg.schema import EDGES, NODES
from kg.store.snapshot import Snapshot, collector_paused

_EDGES_A_BATCH = 20_000
# Of the engine's optimisations, those that fuse clauses give wrong counts and lose variables.
_SOUND_PASSES = {
    "optimize_nested_queries",
    "push_where_into_match.1",
    "push_where_into_match.2",
    "extract_pushable_rel_predicates",
    "optimize_pattern_start_node",
    "reorder_match_patterns",
    "push_limit_into_match",
    "mark_fast_var_length_paths",
    "mark_disjoint_fixed_trails",
}


def run_embedded(snapshot: Snapshot, text: str, params: dict[str, Any], seconds: float) -> Rows:
    check_statement(text)
    check_names(text)
    try:
        query = translate(parse(text), params)
    except RecursionError:
        raise KGError("The query is nested too deeply. Split it with WITH.") from None
    engine = _open(image_file(snapshot))
    # To start from the other end of a pattern would turn its list of edges round.
    passes = (
        _SOUND_PASSES - {"optimize_pattern_start_node"} if query.has_edge_lists else _SOUND_PASSES
    )
    try:
        result = engine.cypher(
            query.text,
            params=params,
            timeout_ms=max(1, round(seconds * 1000)),
            disabled_passes=[one for one in kglite.cypher_pass_names() if one not in passes],
        )
        assert isinstance(result, kglite.ResultView)
        values = [
            [_plain(row[name]) for name in query.columns.values()] for row in result.to_list()
        ]
    except kglite.CypherTimeoutError:
        raise too_slow(seconds) from None
    except (kglite.KgError, ValueError, TypeError, OverflowError) as error:
        raise KGError(with_own_names(str(error))) from error
    return Rows(query.columns, values, [*query.notes, *map(with_own_names, result.warnings)])


def _plain(value: Any) -> Any:
    """A node or an edge becomes its properties, and a path the list of its nodes and edges."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == NODE_KEYS:
        return {key: item for key, item in sorted(value["properties"].items()) if item is not None}
    if value.keys() == EDGE_KEYS:
        return dict(sorted({"type": value["type"], **value["properties"]}.items()))
    if value.keys() == PATH_KEYS:
        steps = zip(value["relationships"], value["nodes"][1:], strict=True)
        return _plain([value["nodes"][0], *(part for step in steps for part in step)])
    meant = value.pop(OWN_MAP, value)
    return {key: _plain(item) for key, item in value.items() if item is not None or key in meant}


@lru_cache(maxsize=1)
def _open(image: Path) -> kglite.KnowledgeGraph:
    kglite.set_query_warning_policy("silent")  # they reach the user as notes
    try:
        engine = kglite.load(str(image))
    except kglite.KgError as error:
        raise KGError(f"{image}: cannot be read. Delete this file; it is made again.") from error
    engine.read_only(True)
    return engine


def image_file(snapshot: Snapshot) -> Path:
    def write(path: Path) -> None:
        with collector_paused(), warnings.catch_warnings():
            warnings.simplefilter("ignore", kglite.MappedFallbackWarning)
            try:
                _build(snapshot.data).save(str(path), fsync=False)
            except kglite.FileIoError as error:
                raise OSError(str(error)) from error

    return snapshot.cached("engine.kgl", write)


def _build(data: GraphData) -> kglite.KnowledgeGraph:
    engine = _with_nodes(data.nodes)
    types = {node.id: node.type for node in data.nodes}
    groups: dict[tuple[str, str, str], list[Edge]] = defaultdict(list)
    for edge in data.edges:
        groups[types[edge.source], edge.type, types[edge.target]].append(edge)
    for ends, edges in groups.items():
        _add_edges(engine, *ends, edges)
    held = engine.shape
    if held != (len(data.nodes), len(data.edges)):
        raise KGError(
            f"The query engine holds {held[0]:,} nodes and {held[1]:,} edges, not "
            f"{len(data.nodes):,} and {len(data.edges):,}. Please report this fault."
        )
    return engine


def _with_nodes(nodes: list[Node]) -> kglite.KnowledgeGraph:
    records: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for node in nodes:
        # Without a title of its own, even a null one, a node would answer `n.title` with its id.
        records[node.type].append({"id": node.id, "title": None, **node.properties})
    tables = [
        {"type": name, "id_field": "id", "title_field": "title", "records": its}
        for name, its in records.items()
    ]
    engine = kglite.from_records(msgspec.json.encode({"nodes": tables}).decode())
    for name, its in records.items():
        for label in NODES[name].labels[1:]:
            engine.add_label(name, [record["id"] for record in its], label)
    return engine


def _add_edges(
    engine: kglite.KnowledgeGraph, source: str, edge_type: str, target: str, edges: list[Edge]
) -> None:
    """By CREATE, since the bulk import folds the edges that several papers state into one."""
    names = [declared.name for declared in EDGES[edge_type].properties]
    properties = ", ".join(f"{name}: row[{place}]" for place, name in enumerate(names, 2))
    statement = f"""UNWIND $rows AS row
        MATCH (a:{source} {{id: row[0]}}) MATCH (b:{target} {{id: row[1]}})
        CREATE (a)-[:{edge_type} {{{properties}}}]->(b)"""
    for start in range(0, len(edges), _EDGES_A_BATCH):
        batch = edges[start : start + _EDGES_A_BATCH]
        rows = [[edge.source, edge.target, *map(edge.properties.get, names)] for edge in batch]
        engine.cypher(statement, params={"rows": rows}, timeout_ms=0)
