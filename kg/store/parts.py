"""The joined graph in SQLite, as a part for each entity, paper and topic.

Each run of joining is an edition, and a part knows the edition that last changed it. So a file
that was made from one edition can catch up with a later one.
"""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any

import msgspec

from kg.records import Edge, FoundTopic, GraphData, Node

_TABLES = """
CREATE TABLE IF NOT EXISTS parts (section INT, id TEXT, edition INT, part BLOB);
CREATE UNIQUE INDEX IF NOT EXISTS parts_by_id ON parts (section, id);
CREATE INDEX IF NOT EXISTS parts_by_edition ON parts (edition);
CREATE TABLE IF NOT EXISTS editions (edition INTEGER PRIMARY KEY, version TEXT);
CREATE TABLE IF NOT EXISTS findings (findings BLOB);
"""
EDGE_COUNT = "edges"
# What a paper's part counts. CAPPED is followed by its id.
RELATIONS, UNFIT, WITHOUT_ENTITIES, CAPPED = "relations", "unfit", "without entities", "capped:"

_LATE_EDGES = {"VERSION_OF": 1, "IN_TOPIC": 2, "PART_OF": 3}  # in a whole graph, after the rest


class Section(IntEnum):
    ENTITY = 0
    PAPER = 1
    TOPIC = 2


class Part(msgspec.Struct, array_like=True):
    """Its first node gives it its id. A paper's has all that the paper says."""

    nodes: list[Node]
    edges: list[Edge] = []
    types: dict[str, str] = {}  # of the nodes that its edges lead to
    introduced: list[str] = []  # the proper names that a paper proposes
    possible_topics: tuple[FoundTopic, ...] = ()
    counts: dict[str, int] = {}  # what it adds to the graph's, beyond its nodes and edges

    def link(self, source: str, kind: str, target: str, target_type: str, **known: Any) -> None:
        self.edges.append(Edge(source, kind, target, known))
        self.types[target] = target_type


class Findings(msgspec.Struct):
    """What joining has to tell."""

    leading_name: str | None = None
    unmatched: list[str] = []  # a line for each correction that is not applied
    contradictions: list[str] = []  # a new file is refused for these; a stored one only reported
    counts: dict[str, int] = {}  # the nodes by type, the edges, and the sums of the parts' own

    @property
    def capped(self) -> list[str]:
        """The ids of the papers that had more than the model takes at once."""
        return [what.removeprefix(CAPPED) for what in self.counts if what.startswith(CAPPED)]


_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Part).decode


def _packed(section: Section, part: Part) -> bytes:
    """A paper's evidence repeats its abstract, and each change copies the whole file."""
    return zlib.compress(_encode(part), 1) if section is Section.PAPER else _encode(part)


def _unpacked(section: Section, saved: bytes) -> Part:
    return _decode(zlib.decompress(saved) if section is Section.PAPER else saved)


class Parts:
    """Reads a joined graph."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database

    def findings(self) -> Findings:
        saved = self._db.execute("SELECT findings FROM findings").fetchone()
        return msgspec.msgpack.decode(saved[0], type=Findings) if saved else Findings()

    def editions(self) -> dict[str, int]:
        """Those that a file can catch up from, by the version of the graph."""
        return dict(self._db.execute("SELECT version, edition FROM editions"))

    def changed_ids(self, since: int) -> dict[Section, list[str]]:
        """Of the parts that are new, changed or gone."""
        ids: dict[Section, list[str]] = {section: [] for section in Section}
        sql = "SELECT section, id FROM parts WHERE edition > ?"
        for section, own_id in self._db.execute(sql, [since]):
            ids[section].append(own_id)
        return ids

    def changed(self, section: Section, since: int = 0) -> Iterator[Part]:
        """The new and changed parts, in the order of their ids."""
        rows = self._db.execute(
            """SELECT part FROM parts WHERE section = ? AND part NOT NULL
            AND rowid IN (SELECT rowid FROM parts WHERE edition > ?) ORDER BY id""",
            [section, since],
        )
        return (_unpacked(section, saved) for (saved,) in rows)

    def whole(self) -> GraphData:
        data = GraphData([], [])
        for section in Section:
            for part in self.changed(section):
                data.nodes.extend(part.nodes)
                data.edges.extend(part.edges)
                if part.possible_topics:
                    data.possible_topics[part.nodes[0].id] = part.possible_topics
        data.edges.sort(key=lambda edge: _LATE_EDGES.get(edge.type, 0))
        return data


class Edition:
    """Writes the next edition. A part that is gone leaves its id, for the files that catch up."""

    def __init__(self, database: sqlite3.Connection, version: str) -> None:
        database.executescript(_TABLES)
        self._db, self._version = database, version
        self.counts = Counter(Parts(database).findings().counts)
        self._number = max(Parts(database).editions().values(), default=0) + 1

    def forget_earlier(self) -> None:
        """No file made from them may be built on, since it holds what is to leave no trace."""
        self._db.execute("DELETE FROM editions")

    def put(self, section: Section, parts: Iterable[Part]) -> None:
        for part in parts:
            self._write(section, part.nodes[0].id, part)

    def remove(self, section: Section, ids: Iterable[str]) -> None:
        for own_id in ids:
            self._write(section, own_id, None)

    def replace(self, section: Section, parts: Iterable[Part]) -> None:
        by_id = {part.nodes[0].id: part for part in parts}
        held = self._db.execute("SELECT id FROM parts WHERE section = ?", [section]).fetchall()
        self.remove(section, (own_id for (own_id,) in held if own_id not in by_id))
        self.put(section, by_id.values())

    def _write(self, section: Section, own_id: str, part: Part | None) -> None:
        key, saved = [section.value, own_id], part and _packed(section, part)
        sql = "SELECT part FROM parts WHERE section = ? AND id = ?"
        [before] = self._db.execute(sql, key).fetchone() or [None]
        if saved != before:
            self._count(before and _unpacked(section, before), -1)
            self._count(part, 1)
            row = [*key, self._number, saved]
            self._db.execute("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", row)

    def _count(self, part: Part | None, step: int) -> None:
        if part:
            for node in part.nodes:
                self.counts[node.type] += step
            self.counts[EDGE_COUNT] += len(part.edges) * step
            for what, count in part.counts.items():
                self.counts[what] += count * step

    def finish(self, findings: Findings) -> None:
        has_forgotten = self._number > 1 and not Parts(self._db).editions()
        if has_forgotten:
            self._db.execute("DELETE FROM parts WHERE part IS NULL")
        findings.counts = dict(sorted((+self.counts).items()))
        self._db.execute("DELETE FROM findings")
        self._db.execute("INSERT INTO findings VALUES (?)", [_encode(findings)])
        self._db.execute("INSERT INTO editions VALUES (?, ?)", [self._number, self._version])
        self._db.commit()
        if has_forgotten:
            self._db.execute("VACUUM")  # or what was deleted would stay in the file
