"""Making a Neo4j database hold a graph, by writing only how it differs from what is there.

Nothing is remembered between loads, so one that was cut off is mended by the next.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from neo4j import Record, Session, SummaryCounters

from kg.neo4j.connection import MARK, Server, open_session
from kg.neo4j.ownership import (
    OUR_LABELS,
    mark_of,
    refuse_another_file,
    refuse_losses,
    refuse_taken_ids,
)
from kg.records import Edge, GraphData, Node, Progress
from kg.schema import EDGES, ENTITY_TYPES, NODES
from kg.store.snapshot import Snapshot, collector_paused

_ROWS_A_BATCH = 5_000

# The label under which a type's ids are unique and indexed.
KEY_LABELS = {name: node.labels[-1] for name, node in NODES.items()}
CONSTRAINTS = [
    f"CREATE CONSTRAINT kg_{label.lower()}_id IF NOT EXISTS FOR (n:{label}) REQUIRE n.id IS UNIQUE"
    for label in dict.fromkeys(KEY_LABELS.values())
]
INDEXES = [
    *(
        f"CREATE INDEX kg_{label.lower()}_name IF NOT EXISTS FOR (n:{label}) ON (n.name)"
        for label in ("Entity", *ENTITY_TYPES)
    ),
    "CREATE INDEX kg_paper_year IF NOT EXISTS FOR (n:Paper) ON (n.year)",
    """CREATE FULLTEXT INDEX kg_text IF NOT EXISTS
    FOR (n:Paper|Entity) ON EACH [n.name, n.aliases, n.abstract]""",
]


def load(
    snapshot: Snapshot, file: Path, server: Server, replace: bool, progress: Progress | None
) -> dict[str, int]:
    mark = mark_of(snapshot.graph_id, file)
    with open_session(server, read_only=False) as session, collector_paused():
        if not replace:
            refuse_another_file(session, server, mark)
        data = snapshot.data
        refuse_taken_ids(session, server, {(KEY_LABELS[one.type], one.id) for one in data.nodes})
        difference = _Load(session, data, mark, progress)
        if not replace:
            refuse_losses(session, server, difference.stale_nodes, difference.stale_edges)
        for statement in CONSTRAINTS:
            session.run(statement).consume()
        counts = difference.write()
        # These come last, since filling an index at once is quicker than row by row.
        for statement in [*INDEXES, "CALL db.awaitIndexes(3600)"]:
            session.run(statement).consume()
    changes = {name: counts[name] for name in ("added", "updated", "removed", "detached")}
    return {"nodes": len(data.nodes), "edges": len(data.edges), **changes}


class _Load:
    """Making one compares; only `write` changes anything."""

    def __init__(
        self,
        session: Session,
        data: GraphData,
        mark: str,
        progress: Progress | None,
    ) -> None:
        self._session = session
        self._data = data
        self._mark = mark
        self._progress = progress
        self._counts: Counter[str] = Counter()
        self._done = 0
        self._nodes = {node.id: node for node in data.nodes}
        self._elements: dict[str, str] = {}  # the ids of the nodes that stay, by Neo4j's own ids
        self._advance(0)
        self._changed_nodes, self.stale_nodes = self._compare_nodes()
        self._new_edges, self._changed_edges, self.stale_edges = self._compare_edges()

    def write(self) -> Counter[str]:
        # Edges go first: deleting a much-used node with all of them would be one huge transaction.
        self._write(
            "MATCH ()-[r]->() WHERE elementId(r) = row DELETE r", self.stale_edges, "removed"
        )
        deleting = "MATCH (n) WHERE elementId(n) = row DETACH DELETE n"
        for counters in self._write(deleting, self.stale_nodes, "removed"):
            self._counts["detached"] += counters.relationships_deleted
        held = set(self._elements.values())
        self._write_nodes([node for node in self._data.nodes if node.id not in held], "added")
        self._write_nodes(self._changed_nodes, "updated")
        updating = "MATCH ()-[r]->() WHERE elementId(r) = row[0] SET r += row[1]"
        self._write(updating, self._changed_edges, "updated")
        self._create_edges(self._new_edges)
        return self._counts

    def _properties(self, item: Node | Edge) -> dict[str, Any]:
        """All that is ours to set; a null takes a property away, and a user's own are left."""
        if isinstance(item, Node):
            declared, more = NODES[item.type].properties, {"id": item.id, "type": item.type}
        else:
            declared, more = EDGES[item.type].properties, {}
        values = {one.name: item.properties.get(one.name) for one in declared}
        return values | more | {MARK: self._mark}

    def _is_current(self, item: Node | Edge, held: dict[str, Any]) -> bool:
        return all(held.get(name) == value for name, value in self._properties(item).items())

    def _marked(self, pattern: str, columns: str) -> Iterator[Record]:
        return iter(
            self._session.run(f"MATCH {pattern} WHERE x.{MARK} IS NOT NULL RETURN {columns}")
        )

    def _compare_nodes(self) -> tuple[list[Node], list[str]]:
        changed, stale = [], []
        for element, labels, held in self._marked("(x)", "elementId(x), labels(x), properties(x)"):
            node = self._nodes.get(str(held.get("id")))
            if node is None or KEY_LABELS[node.type] not in labels:
                stale.append(element)
                continue
            self._elements[element] = node.id
            same_labels = OUR_LABELS.intersection(labels) == set(NODES[node.type].labels)
            if same_labels and self._is_current(node, held):
                self._advance(1)
            else:
                changed.append(node)
        return changed, stale

    def _compare_edges(self) -> tuple[list[Edge], list[Any], list[str]]:
        missing: dict[tuple[Any, ...], Edge] = {
            (edge.source, edge.type, edge.target, str(edge.properties.get("paper"))): edge
            for edge in self._data.edges
        }
        changed, stale = [], []
        columns = "elementId(x), elementId(a), type(x), elementId(b), properties(x)"
        for element, start, edge_type, end, held in self._marked(
            f"(a)-[x:{'|'.join(EDGES)}]->(b)", columns
        ):
            source, target = self._elements.get(start), self._elements.get(end)
            edge = missing.pop((source, edge_type, target, str(held.get("paper"))), None)
            if edge is None:
                stale.append(element)
            elif self._is_current(edge, held):
                self._advance(1)
            else:
                changed.append([element, self._properties(edge)])
        return list(missing.values()), changed, stale

    def _write_nodes(self, nodes: list[Node], outcome: str) -> None:
        by_type = defaultdict(list)
        for node in nodes:
            by_type[node.type].append(self._properties(node))
        for name, rows in by_type.items():
            labels = NODES[name].labels
            if outcome == "added":
                statement = f"CREATE (n:{':'.join(labels)}) SET n = row"
            else:
                others = ":".join(sorted(OUR_LABELS.difference(labels)))
                statement = f"""MATCH (n:{KEY_LABELS[name]} {{id: row.id}})
                    REMOVE n:{others} SET n:{name}, n += row"""
            self._write(statement, rows, outcome)

    def _create_edges(self, edges: list[Edge]) -> None:
        groups = defaultdict(list)
        for edge in edges:
            source, target = (
                KEY_LABELS[self._nodes[end].type] for end in (edge.source, edge.target)
            )
            groups[source, edge.type, target].append(edge)
        for (source, edge_type, target), its in groups.items():
            # Lists travel faster than maps, whose keys would be sent again with every row.
            names = [one.name for one in EDGES[edge_type].properties]
            values = "".join(f"{name}: row[{place}], " for place, name in enumerate(names, 2))
            statement = f"""MATCH (a:{source} {{id: row[0]}}) MATCH (b:{target} {{id: row[1]}})
                CREATE (a)-[:{edge_type} {{{values}{MARK}: $graph}}]->(b)"""
            rows = [[edge.source, edge.target, *map(edge.properties.get, names)] for edge in its]
            self._write(statement, rows, "added")

    def _write(self, statement: str, rows: list[Any], outcome: str) -> list[SummaryCounters]:
        counters = []
        for start in range(0, len(rows), _ROWS_A_BATCH):
            batch = rows[start : start + _ROWS_A_BATCH]
            result = self._session.run(
                f"UNWIND $rows AS row {statement}", rows=batch, graph=self._mark
            )
            counters.append(result.consume().counters)
            self._counts[outcome] += len(batch)
            self._advance(0 if outcome == "removed" else len(batch))
        return counters

    def _advance(self, items: int) -> None:
        """One at a time is too often to tell of, so those are passed on by the batch."""
        self._done += items
        total = len(self._data.nodes) + len(self._data.edges)
        if self._progress and (items != 1 or self._done == total or not self._done % _ROWS_A_BATCH):
            self._progress(self._done, total)
