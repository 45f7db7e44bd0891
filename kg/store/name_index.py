"""Finding an entity, a topic or a paper by a name that a person typed."""

import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from kg.errors import KGError
from kg.records import Node
from kg.schema import ENTITY_TYPES, TOPICS, Topic, topic_named
from kg.store.cached_database import new_database, open_database
from kg.store.parts import Part, Parts, Section
from kg.store.snapshot import Snapshot
from kg.text.names import spelling_key
from kg.text.suggestions import keyed_suggestion

_TABLE = """CREATE TABLE IF NOT EXISTS names
    (key TEXT, spelling TEXT, id TEXT, type TEXT, name TEXT, papers INT)"""


@dataclass(frozen=True)
class Match:
    id: str
    type: str
    name: str
    papers: int


class Names:
    """Every spelling of every entity, topic and paper."""

    def __init__(self, index: sqlite3.Connection, lacking: list[str]) -> None:
        self._index, self._lacking = index, lacking

    def find(self, name: str, types: Collection[str] = ENTITY_TYPES) -> list[Match]:
        """As `matches`, but never none."""
        if fitting := self.matches(name, types):
            return fitting
        name, wanted = _cleaned(name), _in_words(types)
        if "Topic" in types and (topics := self.matches(name, ["Topic"])):
            problem = " ".join([no_paper_in(topics[0]), *self._lacking])
        elif others := self.matches(name, (*ENTITY_TYPES, "Paper", "Topic")):
            article = "an" if wanted.startswith("entity") else "a"
            problem = f'"{name}" is a {others[0].type.lower()}, not {article} {wanted}.'
        else:
            problem = f'No {wanted} is called "{name}".'
            problem += keyed_suggestion(name, self._spellings(types))
        raise KGError(problem + " `kg query topics` lists them." * (wanted == "topic"))

    def matches(self, name: str, types: Collection[str]) -> list[Match]:
        """The nodes of these types that `name` may mean, the likeliest first."""
        name = _cleaned(name)
        rows = self._index.execute(
            "SELECT spelling, id, type, name, papers FROM names WHERE key IN (?, ?) OR id = ?",
            [*_keys(name), name],
        )

        def closeness(found: tuple[str, Match]) -> tuple[bool | int | str, ...]:
            """An id, the very spelling, then any letter case; each with names before aliases.

            A topic comes last, unless its name is typed as it is written.
            """
            spelling, match = found
            other_letters = spelling.casefold() != name.casefold()
            is_alias = other_letters or spelling != match.name
            return (
                match.id != name,
                match.type == "Topic" and match.name != name,
                other_letters,
                spelling != name,
                is_alias,
                -match.papers,
                match.id,
            )

        found = sorted(((row[0], Match(*row[1:])) for row in rows), key=closeness)
        return list(
            dict.fromkeys(match for _, match in found if _fits(match.type, match.papers, types))
        )

    def _spellings(self, types: Collection[str]) -> Iterator[tuple[str, str]]:
        rows = self._index.execute(
            """SELECT key, spelling, type, papers FROM names
            ORDER BY papers DESC, type = 'Topic', type = 'Paper', id, rowid"""
        )
        return (
            (key, spelling)
            for key, spelling, kind, papers in rows
            if spelling and _fits(kind, papers, types)
        )


def no_paper_in(topic: Match) -> str:
    return f'No paper of the graph is in "{topic.name}".'


def _fits(node_type: str, papers: int, types: Collection[str]) -> bool:
    """A topic without papers is no node. It is meant only where nothing but a topic will do."""
    return node_type in types and (node_type != "Topic" or papers > 0 or len(types) == 1)


def _cleaned(name: str) -> str:
    return name.encode(errors="replace").decode().strip()


def short_names(topic: Topic) -> list[str]:
    """Its id, and the parts of a name such as "Preference optimisation and RLHF"."""
    return [topic.id, *re.split(", | and ", topic.name)]


def _keys(name: str) -> tuple[str, str]:
    """In lower case too, since only letter case tells the S of 3DGS from a plural."""
    return spelling_key(name), spelling_key(name.lower())


def _in_words(types: Collection[str]) -> str:
    if set(ENTITY_TYPES) <= set(types):
        types = ["entity", *(name for name in types if name not in ENTITY_TYPES)]
    *first, last = types
    return " or ".join(filter(None, [", ".join(first), last])).lower()


def _other_names(part: Part) -> list[str]:
    """A paper goes by its title, its identifiers and the proper names that it introduces."""
    node = part.nodes[0]
    known = node.properties
    if node.type == "Topic":
        return short_names(topic_named(known["name"]))
    if node.type != "Paper":
        return list(known["aliases"])
    return [known[key] for key in ("doi", "arxiv", "citekey") if key in known] + part.introduced


def _rows(parts: Iterable[Part]) -> Iterator[tuple[str, str, str, str, str, int]]:
    for part in parts:
        node = part.nodes[0]
        known = node.properties
        for spelling in dict.fromkeys([known["name"], *_other_names(part)]):
            for key in dict.fromkeys(_keys(spelling)):
                # An unnamed method has no spelling, so that only its whole name leads to it.
                shown = "" if known.get("anonymous") else spelling
                yield key, shown, node.id, node.type, known["name"], known.get("papers", 0)


def _every_topic(parts: Parts) -> list[Part]:
    held = {part.nodes[0].label: part for part in parts.changed(Section.TOPIC)}
    return [
        held.get(topic.name) or Part([Node(f"topic:{topic.id}", "Topic", {"name": topic.name})])
        for topic in TOPICS.values()
    ]


def _catch_up(scratch: Path, parts: Parts, since: int, earlier: Path | None) -> None:
    with new_database(scratch, earlier) as index:
        index.execute(_TABLE)
        if earlier:
            ids = parts.changed_ids(since)
            for section, kind in ((Section.ENTITY, "!="), (Section.PAPER, "=")):
                sql = f"DELETE FROM names WHERE id = ? AND type {kind} 'Paper'"
                index.executemany(sql, zip(ids[section]))
            index.execute("DELETE FROM names WHERE type = 'Topic'")
        changed = (parts.changed(section, since) for section in (Section.ENTITY, Section.PAPER))
        rows = _rows(chain(*changed, _every_topic(parts)))
        index.executemany("INSERT INTO names VALUES (?, ?, ?, ?, ?, ?)", rows)
        for column in ("key", "id"):
            index.execute(f"CREATE INDEX IF NOT EXISTS by_{column} ON names ({column})")


def names_file(snapshot: Snapshot) -> Path:
    return snapshot.caught_up("names.sqlite", "look-up by name", _catch_up)


@contextmanager
def open_names(snapshot: Snapshot) -> Iterator[Names]:
    with open_database(names_file(snapshot)) as index:
        yield Names(index, snapshot.lacking)
