"""Cypher on a Neo4j server, with rows of the same shape as the embedded engine's."""

from typing import Any

from neo4j import Query
from neo4j.exceptions import Neo4jError
from neo4j.graph import Node, Path, Relationship

from kg.neo4j.connection import MARK, Server, open_session
from kg.query.cypher.statement import check_names, check_statement, too_slow
from kg.query.table.rows import Rows

_NAMES_IN_USE = """CALL db.labels() YIELD label RETURN label AS name
    UNION CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType AS name"""


def run_remote(server: Server, text: str, params: dict[str, Any], seconds: float) -> Rows:
    check_statement(text)
    with open_session(server, read_only=True) as session:
        check_names(text, session.run(_NAMES_IN_USE).value())
        try:
            result = session.run(Query(text, timeout=seconds), params)
            rows = Rows(result.keys(), ([plain(value) for value in row] for row in result))
        except Neo4jError as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise too_slow(seconds) from None
            raise
        if not session.run("MATCH (:Paper) RETURN 1 LIMIT 1").value():
            rows.notes.append(f"Neo4j at {server.uri} holds no papers. `kg load` puts them there.")
    return rows


def plain(value: Any) -> Any:
    if isinstance(value, Node | Relationship):
        properties = plain(dict(value))
        if isinstance(value, Relationship):
            properties["type"] = value.type
        return dict(sorted(properties.items()))
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if key != MARK}
    return value.to_native() if hasattr(value, "to_native") else value
