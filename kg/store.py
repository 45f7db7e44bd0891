"""`graph.kg`: one SQLite file with the papers as given, their extractions and the corrections.

The format is described in docs/architecture.md.
"""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

from kg.errors import KGError
from kg.files import replacing
from kg.identity import digest, paper_id, wording
from kg.records import Extraction, FoundEntity, FoundRelation, FoundResult, Paper

APPLICATION_ID = int.from_bytes(b"akg1")
FORMAT = 1
_PATIENCE_SECONDS = 300  # a writer and a reader of a large graph wait for each other

_PAPER_COLUMNS = "id TEXT, source TEXT, wording TEXT, text_hash TEXT, paper TEXT"
_TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE papers ({_PAPER_COLUMNS});
CREATE INDEX papers_by_id ON papers (id);
CREATE INDEX papers_by_text ON papers (text_hash);
CREATE TABLE extractions (text_hash TEXT, model TEXT, extraction TEXT, UNIQUE (text_hash, model));
"""


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _dump_paper(paper: Paper) -> str:
    return _dump({name: value for name in Paper.__slots__ if (value := getattr(paper, name))})


def _load_paper(text: str) -> Paper:
    fields = json.loads(text)
    return Paper(**{**fields, "authors": tuple(fields.get("authors", ()))})


def _dump_extraction(found: Extraction) -> str:
    rows = (
        [attrgetter(*fact.__slots__)(fact) for fact in facts]
        for facts in (found.entities, found.relations, found.results)
    )
    return _dump([*rows, found.code])


def _load_extraction(text: str) -> Extraction:
    entities, relations, results, code = json.loads(text)
    return Extraction(
        tuple(FoundEntity(e[0], e[1], e[2], tuple(e[3]), tuple(e[4]), e[5]) for e in entities),
        tuple(FoundRelation(r[0], r[1], r[2], tuple(r[3]), r[4]) for r in relations),
        tuple(FoundResult(*r[:9], tuple(r[9]), r[10]) for r in results),  # type: ignore[call-arg]
        tuple(code),
    )


@dataclass(frozen=True)
class Changes:
    """How many of the incoming ids were new, took another version's place, or changed nothing."""

    added: int
    replaced: int
    unchanged: int


class Incoming:
    """The papers of one build, kept on disk until all of them are read and extracted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.replaced = 0  # by a later record with the same id
        self._db = sqlite3.connect(path)
        self._db.executescript(
            f"""PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            CREATE TABLE papers ({_PAPER_COLUMNS}); CREATE INDEX papers_by_id ON papers (id);"""
        )

    def add(self, paper: Paper, source: str) -> None:
        own_id, words, dumped = paper_id(paper), wording(paper.abstract), _dump_paper(paper)
        earlier = self._db.execute(
            "SELECT rowid, source, wording, paper FROM papers WHERE id = ?", [own_id]
        )
        for row, its_source, its_words, its_paper in earlier.fetchall():
            if (its_source, its_paper) == (source, dumped):
                return
            if paper.id and (its_words != words or its_source == source):
                self._db.execute("DELETE FROM papers WHERE rowid = ?", [row])
                self.replaced += 1
        values = [own_id, source, words, digest(paper.text), dumped]
        self._db.execute("INSERT INTO papers VALUES (?, ?, ?, ?, ?)", values)

    def close(self) -> None:
        self._db.commit()
        self._db.close()


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read within the block belongs to one state of the graph."""
        with self._db:
            self._db.execute("BEGIN")
            yield

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All of the block's changes are saved, or none."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def setting(self, name: str) -> str:
        row = self._db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return str(row[0]) if row else ""

    def set(self, name: str, value: str) -> None:
        if value != self.setting(name):
            self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, value])
            self._mark_changed()

    def _mark_changed(self) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO settings VALUES ('revision', ?)", [uuid.uuid4().hex]
        )

    def has_extractions(self, model: str) -> bool:
        return bool(
            self._db.execute("SELECT 1 FROM extractions WHERE model = ?", [model]).fetchone()
        )

    def is_empty(self) -> bool:
        return self._db.execute("SELECT 1 FROM papers").fetchone() is None

    def papers(self) -> Iterator[tuple[Paper, Extraction]]:
        rows = self._db.execute(
            """SELECT paper, extraction FROM papers
            LEFT JOIN extractions ON extractions.text_hash = papers.text_hash AND model = ?""",
            [self.setting("model")],
        )
        for paper, found in rows:
            yield _load_paper(paper), _load_extraction(found) if found else Extraction()

    def attach(self, incoming: Incoming) -> None:
        self._db.execute("ATTACH ? AS incoming", [str(incoming.path)])

    def unextracted(self, model: str) -> tuple[int, Iterator[tuple[str, Paper]]]:
        """How many texts the model has yet to read, and each one's hash and paper."""
        waiting: dict[str, tuple[str, int]] = {}
        for table, condition in (("main.papers", f"NOT {_SUPERSEDED}"), ("incoming.papers", "1")):
            rows = self._db.execute(
                f"""SELECT text_hash, rowid FROM {table} AS old WHERE {condition} AND NOT EXISTS
                (SELECT 1 FROM extractions WHERE text_hash = old.text_hash AND model = ?)""",
                [model],
            )
            waiting.update((text_hash, (table, row)) for text_hash, row in rows)

        def load() -> Iterator[tuple[str, Paper]]:
            for text_hash, (table, row) in waiting.items():
                [(paper,)] = self._db.execute(f"SELECT paper FROM {table} WHERE rowid = ?", [row])
                yield text_hash, _load_paper(paper)

        return len(waiting), load()

    def save_extractions(self, model: str, found: Iterable[tuple[str, Extraction]]) -> None:
        """They become part of the graph only when `take_incoming` adds their papers."""
        rows = [(text_hash, model, _dump_extraction(one)) for text_hash, one in found]
        if rows:
            with self.changing():
                self._db.executemany("INSERT OR REPLACE INTO extractions VALUES (?, ?, ?)", rows)
                held = "SELECT 1 FROM main.papers WHERE text_hash = ?"
                if (
                    model == self.setting("model")
                    and any(  # a paper that failed before
                        self._db.execute(held, row[:1]).fetchone() for row in rows
                    )
                ):
                    self._mark_changed()

    def take_incoming(self, model: str) -> Changes:
        def ids(sql: str) -> frozenset[str]:
            return frozenset(row[0] for row in self._db.execute(sql))

        held = "SELECT 1 FROM {} AS twin WHERE twin.id = old.id AND twin.paper = old.paper"
        incoming = ids("SELECT id FROM incoming.papers")
        added = incoming - ids("SELECT id FROM main.papers")
        comes_again = held.format("incoming.papers")
        outdated = f"FROM main.papers AS old WHERE {_SUPERSEDED} AND NOT EXISTS ({comes_again})"
        fresh = f"FROM incoming.papers AS old WHERE NOT EXISTS ({held.format('main.papers')})"
        changed = ids(f"SELECT id {outdated}") | ids(f"SELECT id {fresh}")
        if changed:
            texts = ids(f"SELECT text_hash {outdated}")
            self._db.execute(f"DELETE {outdated}")
            self._db.execute(f"INSERT INTO main.papers SELECT * {fresh}")
            self._forget(texts)
        if (earlier := self.setting("model")) != model:
            self._db.execute("DELETE FROM extractions WHERE model = ?", [earlier])
            self.set("model", model)
        return Changes(len(added), len(changed - added), len(incoming - changed))

    def remove(self, ids: Iterable[str]) -> None:
        for one in ids:
            texts = self._db.execute("SELECT text_hash FROM papers WHERE id = ?", [one]).fetchall()
            self._db.execute("DELETE FROM papers WHERE id = ?", [one])
            self._forget(text for (text,) in texts)

    def _forget(self, texts: Iterable[str]) -> None:
        """Only these texts' extractions: others without a paper await a build that was cut off."""
        self._db.executemany(
            """DELETE FROM extractions WHERE text_hash = :text
            AND NOT EXISTS (SELECT 1 FROM main.papers WHERE text_hash = :text)""",
            [{"text": text} for text in texts],
        )
        self._mark_changed()


# A paper's own id again replaces it. An id that we derived (a DOI, say) may come from two exports
# that each know part of the metadata, so both stay unless the file is the same or the text differs.
_SUPERSEDED = """EXISTS (SELECT 1 FROM incoming.papers AS new WHERE new.id = old.id AND (
    json_extract(new.paper, '$.id') IS NOT NULL
    OR new.source = old.source OR new.wording != old.wording
))"""


@contextmanager
def open_store(path: Path, *, create: bool = False) -> Iterator[Store]:
    try:
        if create and not path.exists():
            _create(path)
        check_format(path)
        connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        with closing(connection):
            connection.execute("PRAGMA cache_spill = OFF")  # readers go on until the commit
            yield Store(connection)
    except sqlite3.Error as error:
        hint = " Is the disk full?" if "I/O" in str(error) else ""
        raise KGError(f"{path}: {error}.{hint} The graph is as it was.") from error


def _create(path: Path) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as new:
        new.executescript(_TABLES)
        new.execute("INSERT INTO settings VALUES ('graph', ?)", [uuid.uuid4().hex])
        new.commit()


def check_format(path: Path) -> None:
    """Go by the header alone, so that SQLite never touches a file that is not ours."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        raise KGError(
            f"{path}: no such graph. Make one with `kg build INPUT`, or name it with -g."
        ) from None
    except OSError as error:
        raise KGError(f"{path}: cannot be read: {error.strerror}.") from error
    if (
        not header.startswith(b"SQLite format 3\0")
        or int.from_bytes(header[68:72]) != APPLICATION_ID
    ):
        raise KGError(f"{path}: not a graph that `kg build` made. Name another file with -g.")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise KGError(
            f"{path}: saved by a newer abstract-kg (format {version}; this one reads {FORMAT}). "
            "Upgrade to open it."
        )
