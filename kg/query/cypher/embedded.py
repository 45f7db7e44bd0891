"""Cypher with no server. Only this module and `image` run the engine, kglite."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import kglite

from kg.errors import KGError
from kg.query.cypher.image import image_file, load_image
from kg.query.cypher.parsing.clauses import parse
from kg.query.cypher.statement import check_names, check_statement, too_slow
from kg.query.cypher.translation.clauses import translate
from kg.query.cypher.translation.code import with_own_names
from kg.query.cypher.translation.properties import EDGE_KEYS, NODE_KEYS, OWN_MAP, PATH_KEYS
from kg.query.table.rows import Rows
from kg.store.snapshot import Snapshot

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
    engine = load_image(image)
    engine.read_only(True)
    return engine
