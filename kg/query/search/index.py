"""The search index: a cached SQLite file with each paper's words, vector and digest."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from kg.query.search.digests import Digest, Digester
from kg.query.search.stems import TOKENIZER, any_of, normalized
from kg.query.search.vectors import Floats, shipped_vectors, unit
from kg.records import GraphData, Node
from kg.schema import ENTITY_TYPES, TOPICS
from kg.store.cached_database import new_database, open_database
from kg.store.snapshot import Snapshot, collector_paused

_TABLES = f"""
CREATE TABLE papers (number INTEGER PRIMARY KEY, id TEXT UNIQUE, venue TEXT, year INT);
CREATE TABLE digests (number INTEGER PRIMARY KEY, digest BLOB, names TEXT);
CREATE TABLE vectors (number INTEGER PRIMARY KEY, vector BLOB);
CREATE TABLE entities (id TEXT PRIMARY KEY, names TEXT, named INT) WITHOUT ROWID;
CREATE TABLE roles (entity TEXT, number INT, edge TEXT);
CREATE TABLE topics (topic TEXT, number INT, confidence REAL, is_filed INT);
CREATE VIRTUAL TABLE texts
    USING fts5(title, abstract, names, authors, content='', tokenize='{TOKENIZER}');
CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance);
"""
_BM25 = "bm25(texts, 2, 1, 0.5, 1)"
_BETWEEN_AUTHORS = " 0 0 "  # two words, so that no name is read across two authors
_MOST_ALIASES = 4
_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Digest).decode


class Index:
    """A paper goes by its number here, which is its row in `vectors`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @cached_property
    def vectors(self) -> Floats:
        joined = b"".join(self._column("SELECT vector FROM vectors ORDER BY number"))
        halves = np.frombuffer(joined, dtype=np.float16).reshape(-1, shipped_vectors().size)
        return halves.astype(np.float32)

    def papers(self) -> list[tuple[int, str | None, int | None]]:
        """Each one's number, venue and year."""
        return self._database.execute("SELECT number, venue, year FROM papers").fetchall()

    def number_of(self, paper_id: str) -> int:
        return int(self._column("SELECT number FROM papers WHERE id = ?", paper_id)[0])

    def digest(self, number: int) -> Digest:
        return _decode(self._column("SELECT digest FROM digests WHERE number = ?", number)[0])

    def other_names(self, number: int) -> str:
        """What the graph adds to a paper's words: its topics, and its entities' other names."""
        return str(self._column("SELECT names FROM digests WHERE number = ?", number)[0])

    def matching(self, query: str) -> dict[int, float]:
        """The BM25 score of each paper that a full-text query finds."""
        sql = f"SELECT rowid, -{_BM25} FROM texts WHERE texts MATCH ?"
        return dict(self._database.execute(sql, [query]))

    def saying(self, phrases: Iterable[str], columns: str = "title abstract") -> set[int]:
        sql = "SELECT rowid FROM texts WHERE texts MATCH ?"
        return set(self._column(sql, f"{{{columns}}}: {any_of(phrases)}"))

    def entity(self, entity_id: str) -> tuple[list[str], bool]:
        """Its name and then its aliases, and whether they are proper names."""
        sql = "SELECT names, named FROM entities WHERE id = ?"
        names, named = self._database.execute(sql, [entity_id]).fetchone()
        return names.splitlines(), bool(named)

    def roles(self, entity_id: str) -> list[tuple[int, str]]:
        """The papers that name an entity or a version of it, each with the type of its edge."""
        sql = "SELECT number, edge FROM roles WHERE entity = ?"
        return self._database.execute(sql, [entity_id]).fetchall()

    def entities_within(self, papers: set[int], fewest: int, share: float) -> list[str]:
        """Those that `fewest` of the papers work with, if these are `share` of all that do."""
        sql = """SELECT entity FROM roles WHERE edge != 'MENTIONS' GROUP BY entity
            HAVING sum(number IN (SELECT value FROM json_each(?))) >= max(?, ? * count(*))"""
        return self._column(sql, str(sorted(papers)), fewest, share)

    def chances(self, topic: str) -> dict[int, float]:
        """Of each paper that is in the topic, or may be."""
        sql = "SELECT number, confidence FROM topics WHERE topic = ?"
        return dict(self._database.execute(sql, [topic]))

    def ruled_out(self, topics: list[str]) -> set[int]:
        """The papers that a correction took out of these topics, and left no chance in any."""
        sql = f"""SELECT number FROM topics WHERE topic IN ({", ".join("?" * len(topics))})
            GROUP BY number HAVING max(confidence) = 0"""
        return set(self._column(sql, *topics))

    @cached_property
    def members(self) -> dict[str, set[int]]:
        """The papers of each topic and area that has any."""
        members = defaultdict(set)
        for topic, number in self._database.execute(
            "SELECT topic, number FROM topics WHERE is_filed"
        ):
            members[topic].add(number)
            members[TOPICS[topic].area or topic].add(number)
        return dict(members)

    def filed_in(self, topics: Iterable[str]) -> set[int]:
        return {number for topic in topics for number in self.members.get(topic, ())}

    def _column(self, sql: str, *values: Any) -> list[Any]:
        return [row[0] for row in self._database.execute(sql, values)]


def _other_names(digest: Digest, nodes: dict[str, Node]) -> str:
    text = f"{digest.properties['name']} {digest.properties['abstract']}".casefold()
    names = [TOPICS[topic].name for topic in digest.topics]
    for role in digest.roles:
        aliases = nodes[role.lineage[0]].properties["aliases"][:_MOST_ALIASES]
        names += [one for one in (role.name, *aliases) if one.casefold() not in text]
    return "; ".join(dict.fromkeys(names))


def _add(database: sqlite3.Connection, number: int, digest: Digest, names: str) -> None:
    known = digest.properties
    authors = _BETWEEN_AUTHORS.join(known.get("authors", ()))
    texts = known.get("title", ""), known["abstract"], names, authors
    database.execute(
        "INSERT INTO texts (rowid, title, abstract, names, authors) VALUES (?, ?, ?, ?, ?)",
        [number, *map(normalized, texts)],
    )
    paper = [number, digest.id, known.get("venue"), known.get("year")]
    database.execute("INSERT INTO papers VALUES (?, ?, ?, ?)", paper)
    database.execute("INSERT INTO digests VALUES (?, ?, ?)", [number, _encode(digest), names])
    roles = [(entity, number, role.edge) for role in digest.roles for entity in role.lineage]
    database.executemany("INSERT INTO roles VALUES (?, ?, ?)", roles)
    chances = digest.possible_topics | digest.topics
    topics = [(topic, number, chance, topic in digest.topics) for topic, chance in chances.items()]
    database.executemany("INSERT INTO topics VALUES (?, ?, ?, ?)", topics)


def _paper_vectors(database: sqlite3.Connection, count: int) -> Floats:
    """The sum of a paper's words, each by the root of its count."""
    uses = database.execute(
        "SELECT term, group_concat(doc) FROM stems WHERE col IN ('title', 'abstract') GROUP BY term"
    ).fetchall()
    table = shipped_vectors().of_stems([stem for stem, _ in uses])
    papers = [np.fromstring(numbers, dtype=np.int32, sep=",") for _, numbers in uses]
    rows = np.repeat(np.arange(len(uses), dtype=np.int32), [len(its) for its in papers])
    users = np.concatenate([rows[:0], *papers])
    by_paper = np.split(rows[users.argsort()], np.bincount(users, minlength=count).cumsum())
    sums = np.zeros((count, table.shape[1]), dtype=np.float32)
    for number in range(count):
        stems, counts = np.unique(by_paper[number], return_counts=True)
        sums[number] = (np.sqrt(counts, dtype=np.float32)[:, None] * table[stems]).sum(axis=0)
    return unit(sums)


def _fill(database: sqlite3.Connection, data: GraphData) -> None:
    database.executescript(_TABLES)
    digester, count = Digester(data), 0
    for digest in digester.digests():
        _add(database, count, digest, _other_names(digest, digester.nodes))
        count += 1
    entities = (
        (node.id, "\n".join([node.label, *node.properties["aliases"]]), node.properties["named"])
        for node in data.nodes
        if node.type in ENTITY_TYPES
    )
    database.executemany("INSERT INTO entities VALUES (?, ?, ?)", entities)
    vectors = map(bytes, _paper_vectors(database, count).astype(np.float16))
    database.executemany("INSERT INTO vectors VALUES (?, ?)", enumerate(vectors))
    database.executescript(
        "CREATE INDEX by_entity ON roles (entity); CREATE INDEX by_topic ON topics (topic);"
    )


def index_file(snapshot: Snapshot) -> Path:
    def write(scratch: Path) -> None:
        snapshot.announce("search")
        with collector_paused(), new_database(scratch) as database:
            _fill(database, snapshot.data)

    return snapshot.cached("search.sqlite", write)


@contextmanager
def open_index(snapshot: Snapshot) -> Iterator[Index]:
    with open_database(index_file(snapshot)) as database:
        yield Index(database)
