"""`graph.kg`: one SQLite file with the papers as given, their extractions and the corrections.

The format is described in docs/architecture.md.
"""

import os
import sqlite3
import threading
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kg.errors import KGError
from kg.files.atomic import replacing
from kg.records import Extraction, Paper
from kg.store.identity import digest, paper_id, wording
from kg.store.serialization import dump_extraction, dump_paper, load_extraction, load_paper

APPLICATION_ID = int.from_bytes(b"akg1")
FORMAT = 2
_MODEL_OF_FORMAT_1 = "model of format 1"
_PATIENCE_SECONDS = 300  # a writer and a reader of a large graph wait for each other
_users: Counter[str] = Counter()  # of each graph file, in this process
_counting_users = threading.Lock()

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
        own_id, words, dumped = paper_id(paper), wording(paper.abstract), dump_paper(paper)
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
        """All of the block's changes are saved, or none. Only a change migrates an old file."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if self._format() == 1:
                self.set(_MODEL_OF_FORMAT_1, self.setting("model"))
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
            yield

    def _format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def is_outdated(self) -> bool:
        """Whether its facts are still those of a model that knew only the parts of format 1."""
        model = self.setting("model")
        return bool(model) and (self._format() == 1 or model == self.setting(_MODEL_OF_FORMAT_1))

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

    def count_papers(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM main.papers").fetchone()[0])

    def papers(self) -> Iterator[tuple[Paper, Extraction]]:
        rows = self._db.execute(
            """SELECT paper, extraction FROM papers
            LEFT JOIN extractions ON extractions.text_hash = papers.text_hash AND model = ?""",
            [self.setting("model")],
        )
        for paper, found in rows:
            yield load_paper(paper), load_extraction(found) if found else Extraction()

    def papers_alone(self) -> list[Paper]:
        return [load_paper(paper) for (paper,) in self._db.execute("SELECT paper FROM papers")]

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
                yield text_hash, load_paper(paper)

        return len(waiting), load()

    def save_extractions(self, model: str, found: Iterable[tuple[str, Extraction]]) -> None:
        """They become part of the graph only when `take_incoming` adds their papers."""
        rows = [(text_hash, model, dump_extraction(one)) for text_hash, one in found]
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
            # The last model's stay, so that going back to it costs nothing.
            self._db.execute("DELETE FROM extractions WHERE model NOT IN (?, ?)", [earlier, model])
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
        with (
            _in_use(path),
            closing(
                sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            ) as connection,
        ):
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
    with _in_use(path):
        pass


@contextmanager
def _in_use(path: Path) -> Iterator[None]:
    """Check a file only for its first user: closing any handle drops all our POSIX locks on it."""
    file = os.path.realpath(path)
    with _counting_users:
        if not _users[file]:
            _check_header(path)
        _users[file] += 1
    try:
        yield
    finally:
        with _counting_users:
            _users[file] -= 1


def _check_header(path: Path) -> None:
    """By the header alone, so that SQLite never touches a file that is not ours."""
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
