"""`graph.kg`: one SQLite file with the papers, their extractions and the corrections.

The format is described in docs/architecture.md.
"""

import hashlib
import json
import re
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import starmap
from pathlib import Path

from kg.errors import KGError
from kg.files.atomic import replacing
from kg.records import Contents, Extraction, Paper
from kg.store import format_1
from kg.store.header import APPLICATION_ID, FORMAT, in_use
from kg.store.identity import digest
from kg.store.marks import marks_of
from kg.store.merging import Held
from kg.store.serialization import dump_extraction, dump_held, load_extraction, load_held

_PATIENCE_SECONDS = 300  # a writer and a reader of a large graph wait for each other

_PAPERS = [
    "CREATE TABLE papers (id TEXT PRIMARY KEY, source TEXT, text_hash TEXT, paper TEXT)",
    "CREATE INDEX papers_by_text ON papers (text_hash)",
    "CREATE TABLE marks (mark INT, id TEXT, PRIMARY KEY (mark, id)) WITHOUT ROWID",
]
_TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
{";".join(_PAPERS)};
CREATE TABLE extractions (text_hash TEXT, model TEXT, extraction TEXT, UNIQUE (text_hash, model));
"""


class Store:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = connection, path

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read within the block belongs to one state of the graph."""
        with self._db:
            self._db.execute("BEGIN")
            self._check_length()
            yield

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All of the block's changes are saved, or none. Only a change migrates an old file."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._check_length()
            if not self._has_marks():
                self._migrate()
            yield

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])

    def _check_length(self) -> None:
        """SQLite takes the missing end of a last page for zeros."""
        if self._pragma("page_count") * self._pragma("page_size") > self._path.stat().st_size:
            raise _damaged(self._path, "cut short")

    def _migrate(self) -> None:
        held, is_format_1 = self.held(), self._pragma("user_version") == 1
        texts = [text for (text,) in self._db.execute("SELECT text_hash FROM papers")]
        for statement in ("DROP TABLE papers", *_PAPERS, f"PRAGMA user_version = {FORMAT}"):
            self._db.execute(statement)
        self._insert(held)
        self._forget(texts)
        if is_format_1:
            self.set(format_1.MODEL_SETTING, self.setting("model"))

    def _has_marks(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'marks'").fetchone())

    def is_outdated(self) -> bool:
        """Whether its facts are still those of a model that knew only the parts of format 1."""
        model = self.setting("model")
        is_old = self._pragma("user_version") == 1 or model == self.setting(format_1.MODEL_SETTING)
        return bool(model) and is_old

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

    def corrections(self) -> dict[str, str]:
        """The text of each corrections file, by its path from the graph's folder.

        Format 1 kept one text and not its path, which is therefore empty.
        """
        unnamed = {"": text} if (text := self.setting("corrections")) else {}
        return unnamed | dict(json.loads(self.setting("corrections by file") or "{}"))

    def set_corrections(self, texts: dict[str, str]) -> None:
        named = {place: text for place, text in texts.items() if place}
        self.set("corrections", texts.get("", ""))
        self.set("corrections by file", json.dumps(named, sort_keys=True) if named else "")

    def held(self) -> list[Held]:
        """In the order of their ids."""
        if self._pragma("user_version") == 1:
            with self._parsing():
                return format_1.held_papers(self._db)
        return sorted(self._where("true"), key=lambda one: one.id)

    def held_near(self, marks: Iterable[int], sources: Iterable[str] = ()) -> list[Held]:
        """Those with these marks or from these sources, and all that share a mark with them."""
        if not self._has_marks():
            return self.held()
        found = self._where("source IN (SELECT value FROM json_each(?))", json.dumps([*sources]))
        near, waiting, followed = dict[str, Held](), set(marks), set[int]()
        while found or waiting:
            near |= {one.id: one for one in found}
            waiting = waiting.union(*map(_marks, found)) - followed
            sql = "SELECT id FROM marks WHERE mark IN (SELECT value FROM json_each(?))"
            ids = {own_id for (own_id,) in self._db.execute(sql, [json.dumps([*waiting])])}
            found = [one for new in ids.difference(near) for one in self._where("id = ?", new)]
            followed, waiting = followed | waiting, set()
        return sorted(near.values(), key=lambda one: one.id)

    def _where(self, condition: str, *values: str) -> list[Held]:
        with self._parsing():
            sql = f"SELECT id, source, paper FROM papers WHERE {condition}"
            return list(starmap(load_held, self._db.execute(sql, values)))

    def papers(self) -> list[tuple[Paper, Extraction]]:
        """Each under the id that it has in the graph."""
        model = self.setting("model")
        return [(one.with_id, self._extraction(one.paper, model)) for one in self.held()]

    def contents(self) -> Contents:
        """It reads on from this store, and so holds only within one transaction."""
        model, corrections = self.setting("model"), list(self.corrections().values())
        if self._pragma("user_version") == 1:
            return Contents.of(self.papers(), corrections, _former_ids(self.held()))

        def record(own_id: str) -> tuple[Paper, Extraction]:
            [one] = self._where("id = ?", own_id)
            return one.with_id, self._extraction(one.paper, model)

        rows = self._db.execute(
            """SELECT id, CAST(paper || coalesce(extraction, '') AS BLOB) FROM papers
            LEFT JOIN extractions ON papers.text_hash = extractions.text_hash AND model = ?""",
            [model],
        )
        stamps = {own_id: hashlib.sha256(both).hexdigest()[:24] for own_id, both in rows}
        renamed = self._where("instr(paper, 'other_ids')") if corrections else []
        former = {old: new for old, new in _former_ids(renamed).items() if old not in stamps}
        return Contents(stamps, record, corrections, former)

    def _extraction(self, paper: Paper, model: str) -> Extraction:
        found = self._db.execute(
            "SELECT extraction FROM extractions WHERE text_hash = ? AND model = ?",
            [digest(paper.text), model],
        ).fetchone()
        with self._parsing():
            return load_extraction(*found) if found else Extraction()

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError) as error:
            raise _damaged(self._path, "damaged") from error

    def count_papers(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM papers").fetchone()[0])

    def unextracted(self, before: list[Held], after: list[Held], model: str) -> dict[str, Held]:
        """Those that the model has yet to read after such a `replace`, by their texts' hashes."""
        rows = self._db.execute("SELECT text_hash FROM extractions WHERE model = ?", [model])
        done, replaced = {text for (text,) in rows}, {one.id for one in before}
        if self._has_marks():  # or `before` is all
            unread = """rowid IN (SELECT rowid FROM papers WHERE text_hash NOT IN
                (SELECT text_hash FROM extractions WHERE model = ?))"""
            after = after + [one for one in self._where(unread, model) if one.id not in replaced]
        return {text: one for one in after if (text := digest(one.paper.text)) not in done}

    def save_extractions(self, model: str, found: Iterable[tuple[str, Extraction]]) -> None:
        """They become part of the graph only when `replace` adds their papers."""
        rows = [(text_hash, model, dump_extraction(one)) for text_hash, one in found]
        if rows:
            with self.changing():
                self._db.executemany("INSERT OR REPLACE INTO extractions VALUES (?, ?, ?)", rows)
                held = "SELECT 1 FROM papers WHERE text_hash = ?"
                failed_before = any(self._db.execute(held, row[:1]).fetchone() for row in rows)
                if failed_before and model == self.setting("model"):
                    self._mark_changed()

    def replace(self, before: list[Held], after: list[Held]) -> None:
        """Put some papers in the place of others, writing only what differs."""
        unchanged = set(before).intersection(after)
        gone, new = ([one for one in some if one not in unchanged] for some in (before, after))
        self._db.executemany("DELETE FROM papers WHERE id = ?", [[one.id] for one in gone])
        self._db.executemany("DELETE FROM marks WHERE mark = ? AND id = ?", _marked(gone))
        self._insert(new)
        self._forget(digest(one.paper.text) for one in gone)
        shown = ({(one.with_id, one.other_ids) for one in some} for some in (gone, new))
        if set.symmetric_difference(*shown):
            self._mark_changed()

    def use_model(self, model: str) -> None:
        if (earlier := self.setting("model")) != model:
            # The last model's stay, so that going back to it costs nothing.
            self._db.execute("DELETE FROM extractions WHERE model NOT IN (?, ?)", [earlier, model])
            self.set("model", model)

    def _insert(self, papers: list[Held]) -> None:
        self._db.executemany(
            "INSERT INTO papers (id, source, text_hash, paper) VALUES (?, ?, ?, ?)",
            ((one.id, one.source, digest(one.paper.text), dump_held(one)) for one in papers),
        )
        self._db.executemany("INSERT INTO marks VALUES (?, ?)", _marked(papers))

    def _forget(self, texts: Iterable[str]) -> None:
        """Only these texts' extractions: others without a paper await a build that was cut off."""
        self._db.executemany(
            """DELETE FROM extractions WHERE text_hash = :text
            AND NOT EXISTS (SELECT 1 FROM papers WHERE text_hash = :text)""",
            [{"text": text} for text in texts],
        )


def _marks(one: Held) -> set[int]:
    return marks_of(one.paper, (one.id, *one.other_ids))


def _marked(papers: list[Held]) -> list[tuple[int, str]]:
    return sorted((mark, one.id) for one in papers for mark in _marks(one))


def _former_ids(papers: list[Held]) -> dict[str, str]:
    ids, in_order = {one.id for one in papers}, sorted(papers, key=lambda one: one.id)
    return {old: one.id for one in in_order for old in one.other_ids if old not in ids}


def _damaged(path: Path, how: str) -> KGError:
    return KGError(f"{path}: the file is {how}. Copy it again, or build the graph anew.")


@contextmanager
def open_store(path: Path, *, create: bool = False) -> Iterator[Store]:
    try:
        if create and not path.exists():
            _create(path)
        with (
            in_use(path),
            closing(
                sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            ) as connection,
        ):
            connection.execute("PRAGMA cache_spill = OFF")  # readers go on until the commit
            connection.execute("PRAGMA secure_delete = ON")  # or a removed paper's bytes would stay
            yield Store(connection, path)
    except sqlite3.Error as error:
        if re.search("malformed|decode", str(error)):
            raise _damaged(path, "cut short or damaged") from error
        hint = " Is the disk full?" if "I/O" in str(error) else ""
        raise KGError(f"{path}: {error}.{hint} The graph is as it was.") from error


def _create(path: Path) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as new:
        new.executescript(_TABLES)
        new.execute("INSERT INTO settings VALUES ('graph', ?)", [uuid.uuid4().hex])
        new.commit()
