"""What joining keeps for its next run, in SQLite, so that it loads only what a change touches."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from kg.resolve.entities import Entity
from kg.resolve.occurrences import Occurrence, in_order
from kg.resolve.synonyms import Form
from kg.resolve.tallies import Tallies

_TABLES = """
CREATE TABLE IF NOT EXISTS memory (memory BLOB);
CREATE TABLE IF NOT EXISTS papers (id TEXT PRIMARY KEY, stamp TEXT, stems TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS occurrences (number INTEGER PRIMARY KEY, paper TEXT, node TEXT, it BLOB);
CREATE INDEX IF NOT EXISTS occurrences_by_paper ON occurrences (paper);
CREATE INDEX IF NOT EXISTS occurrences_by_node ON occurrences (node);
CREATE TABLE IF NOT EXISTS spellings (key TEXT, number INT, PRIMARY KEY (key, number))
    WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS entities (
    node TEXT PRIMARY KEY, id TEXT, type TEXT, name TEXT, named INT, papers INT, ties BLOB
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS entities_by_id ON entities (id);
CREATE TABLE IF NOT EXISTS ties (tie TEXT, node TEXT, PRIMARY KEY (tie, node)) WITHOUT ROWID;
"""
_KEYS_A_QUERY = 500
_encode = msgspec.msgpack.Encoder().encode
_decode_occurrence = msgspec.msgpack.Decoder(Occurrence).decode


class Memory(msgspec.Struct):
    """What each run reads whole."""

    tallies: Tallies = msgspec.field(default_factory=Tallies)
    forms: dict[str, Form] = {}
    long_forms: dict[str, str] = {}
    unsettled: set[str] = set()  # the names that any change may decide otherwise
    capitals: dict[str, bool] = {}
    # What the corrections reached, which is joined again whether they still do or not.
    mended_papers: set[str] = set()
    mended_facts: set[str] = set()
    mended_nodes: set[str] = set()
    mended_occurrences: set[tuple[str, str]] = set()
    lost_names: set[str] = set()  # the main names of dropped occurrences alone


class Shown(NamedTuple):
    """All that a paper's nodes and edges need of an entity."""

    id: str
    type: str
    name: str
    named: bool


class Ledger:
    """An occurrence is loaded once a run, and saved as it is before any correction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        database.executescript(_TABLES)
        self._db = database
        self._loaded: dict[int, Occurrence] = {}
        saved = database.execute("SELECT memory FROM memory").fetchone()
        self.memory = msgspec.msgpack.decode(saved[0], type=Memory) if saved else Memory()

    def save_memory(self) -> None:
        self._db.execute("DELETE FROM memory")
        self._db.execute("INSERT INTO memory VALUES (?)", [_encode(self.memory)])

    def _select(self, sql: str, keys: Iterable[Any]) -> Iterator[Any]:
        """The rows of `sql`, which ends in IN."""
        waiting = iter(sorted(keys))
        while some := list(islice(waiting, _KEYS_A_QUERY)):
            yield from self._db.execute(f"{sql} ({','.join('?' * len(some))})", some)

    def stamps(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT id, stamp FROM papers"))

    def stems(self, paper: str) -> set[str]:
        [stems] = self._db.execute("SELECT stems FROM papers WHERE id = ?", [paper]).fetchone()
        return set(stems.split())

    def add_paper(self, paper: str, stamp: str, stems: set[str]) -> None:
        self._db.execute("INSERT INTO papers VALUES (?, ?, ?)", [paper, stamp, " ".join(stems)])

    def remove_papers(self, papers: Collection[str]) -> list[Occurrence]:
        """Returns their occurrences."""
        gone = self.of_papers(papers)
        self._db.executemany("DELETE FROM papers WHERE id = ?", zip(papers))
        self._db.executemany("DELETE FROM occurrences WHERE paper = ?", zip(papers))
        self._db.executemany("DELETE FROM spellings WHERE key = ? AND number = ?", _keyed(gone))
        for one in gone:
            del self._loaded[one.number]
        return gone

    def add_occurrences(self, new: list[Occurrence]) -> None:
        [last] = self._db.execute("SELECT coalesce(max(number), 0) FROM occurrences").fetchone()
        for number, one in enumerate(new, last + 1):
            one.number, self._loaded[number] = number, one
        self.save_occurrences(new)
        self._db.executemany("INSERT INTO spellings VALUES (?, ?)", _keyed(new))

    def save_occurrences(self, changed: Iterable[Occurrence]) -> None:
        rows = ((one.number, one.paper, one.node, _encode(one)) for one in changed)
        self._db.executemany("INSERT OR REPLACE INTO occurrences VALUES (?, ?, ?, ?)", rows)

    def of_papers(self, papers: Iterable[str]) -> list[Occurrence]:
        return self._occurrences("SELECT number FROM occurrences WHERE paper IN", papers)

    def of_nodes(self, nodes: Iterable[str]) -> list[Occurrence]:
        return self._occurrences("SELECT number FROM occurrences WHERE node IN", nodes)

    def spelt(self, keys: Iterable[str]) -> list[Occurrence]:
        """Those that have a form with one of these spelling keys."""
        return self._occurrences("SELECT number FROM spellings WHERE key IN", keys)

    def _occurrences(self, sql: str, keys: Iterable[str]) -> list[Occurrence]:
        numbers, loaded = {number for (number,) in self._select(sql, keys)}, self._loaded
        missing = numbers.difference(loaded)
        for number, saved in self._select(
            "SELECT number, it FROM occurrences WHERE number IN", missing
        ):
            loaded[number] = _decode_occurrence(saved)
        return in_order(map(loaded.__getitem__, sorted(numbers)))

    def shown(self, nodes: Iterable[str]) -> dict[str, Shown]:
        rows = self._select("SELECT node, id, type, name, named FROM entities WHERE node IN", nodes)
        return {node: Shown(*rest) for node, *rest in rows}

    def is_entity_id(self, wanted: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM entities WHERE id = ?", [wanted]).fetchone())

    def tied_by(self, ties: Iterable[str]) -> set[str]:
        return {node for (node,) in self._select("SELECT node FROM ties WHERE tie IN", ties)}

    def ties_of(self, nodes: Iterable[str]) -> list[tuple[str, str]]:
        """Each tie with its node."""
        rows = self._select("SELECT node, ties FROM entities WHERE node IN", nodes)
        return [(tie, node) for node, ties in rows for tie in msgspec.msgpack.decode(ties)]

    def replace_entities(self, old: Collection[str], new: Mapping[str, Entity]) -> None:
        self._db.executemany("DELETE FROM ties WHERE tie = ? AND node = ?", self.ties_of(old))
        self._db.executemany("DELETE FROM entities WHERE node = ?", zip(old))
        rows = (
            (node, one.id, one.type, one.name, one.named, one.papers, _encode(one.ties))
            for node, one in sorted(new.items())
        )
        self._db.executemany("INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        ties = sorted((tie, node) for node, one in new.items() for tie in one.ties)
        self._db.executemany("INSERT INTO ties VALUES (?, ?)", ties)

    def leading_name(self) -> str | None:
        sql = "SELECT name FROM entities WHERE named ORDER BY papers DESC, id LIMIT 1"
        return next((name for (name,) in self._db.execute(sql)), None)


def _keyed(occurrences: Iterable[Occurrence]) -> Iterator[tuple[str, int]]:
    """In the table's own order, in which it is quickest to write."""
    numbers = defaultdict(list)
    for one in occurrences:
        for key in one.spelling_keys:
            numbers[key].append(one.number)
    return ((key, number) for key in sorted(numbers) for number in numbers[key])
