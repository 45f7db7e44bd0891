"""One state of a graph, and the files derived from it that are worth keeping between commands."""

import gc
import math
import os
import shlex
import shutil
import sqlite3
import tempfile
import time
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import msgspec

from kg.errors import KGError, notify
from kg.files.atomic import replacing
from kg.records import GraphData
from kg.store.cached_database import new_database
from kg.store.parts import Parts

Read = TypeVar("Read")
# Writes a file from the parts that changed since an edition, and that edition's file if it has one.
CatchUp = Callable[[Path, Parts, int, Path | None], None]

_SLOW_TO_INDEX = 10_000  # papers
_JOINED = "joined.sqlite"
_UNREADABLE = (sqlite3.Error, msgspec.DecodeError, zlib.error)


def cache_folder(graph: Path) -> Path:
    """Beside the graph, and safe to delete."""
    graph = graph.resolve()
    return graph.with_name(f".{graph.name}.cache")


def make_cache_folder(graph: Path) -> Path:
    folder = cache_folder(graph)
    folder.mkdir(0o700, exist_ok=True)
    guard_cache_folder(graph)
    return folder


def guard_cache_folder(graph: Path) -> None:
    """It holds every abstract, so only those who may write the graph get in.

    Were it open to the graph's readers, it would stay open after a `chmod` of the graph.
    """
    folder = cache_folder(graph)
    with suppress(OSError):
        graph_mode, mode = graph.stat().st_mode, folder.stat().st_mode
        wanted = 0o700 | (graph_mode & 0o022) // 2 * 7
        if mode & 0o777 != wanted:
            folder.chmod(mode & 0o7000 | wanted)


def outdated_note(graph: Path) -> str:
    command = "kg build" if str(graph) == "graph.kg" else f"kg build -g {shlex.quote(str(graph))}"
    return (
        f"An earlier release read the papers of {graph}, so it has no topics, limitations, key "
        "sentences or unnamed methods, and its reductions count as gains. "
        f"`{command}` reads them again."
    )


@contextmanager
def collector_paused() -> Iterator[None]:
    """Making a million objects that all stay alive goes twice as fast without the collector."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Snapshot:
    """`graph_id` stays as a graph grows; `version` changes with its content or our code.

    `join` brings a database, empty or joined for another version, to this one.
    """

    def __init__(
        self,
        graph: Path,
        graph_id: str,
        version: str,
        join: Callable[[sqlite3.Connection], None],
        is_outdated: bool = False,
        model: str = "",
    ) -> None:
        self.graph_id = graph_id
        self.version = version
        self.model = model  # the hash of the weights that read the papers
        self._graph = graph
        self._join = join
        self._is_outdated = is_outdated

    @property
    def lacking(self) -> list[str]:
        """The notes for an answer that needs what format 2 added: none, unless the graph is old."""
        return [outdated_note(self._graph)] * self._is_outdated

    @cached_property
    def data(self) -> GraphData:
        """The whole graph. Slow for a large one: what must start quickly uses `cached`."""
        return self.joined(Parts.whole)

    def joined(self, read: Callable[[Parts], Read]) -> Read:
        """What `read` makes of the joined graph, which is held in memory if the disk fails."""
        with collector_paused():
            if file := self._joined_file:
                with suppress(*_UNREADABLE), closing(sqlite3.connect(file)) as database:
                    return read(Parts(database))
                with suppress(OSError):
                    file.unlink()
                self._joined_file = None
            return read(Parts(self._joined_in_memory))

    def announce(self, purpose: str) -> None:
        """That a large graph is being indexed from nothing, which takes a while."""
        if (papers := self.joined(Parts.findings).counts.get("Paper", 0)) >= _SLOW_TO_INDEX:
            notify(f"Indexing {papers:,} papers for {purpose}.")

    @cached_property
    def _joined_file(self) -> Path | None:
        with suppress(KGError, OSError):
            return self.cached(_JOINED, self._write_joined)
        return None

    @cached_property
    def _joined_in_memory(self) -> sqlite3.Connection:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, database.close)
        self._join(database)
        return database

    def _write_joined(self, scratch: Path) -> None:
        same_code = f"{self.version.rpartition('-')[0]}-*/{_JOINED}"
        with suppress(OSError, *_UNREADABLE):  # it may be damaged, or be dropped meanwhile
            others = cache_folder(self._graph).glob(same_code)
            if earlier := max(others, key=os.path.getmtime, default=None):
                with new_database(scratch, earlier) as database:
                    self._join(database)
                    _hand_on(earlier.parent, scratch.parent, Parts(database).editions())
                return
        with new_database(scratch) as database:
            self._join(database)

    def caught_up(self, name: str, purpose: str, write: CatchUp) -> Path:
        """As `cached`, for a file that can be made from an earlier one and what has changed."""

        def catch_up(scratch: Path, parts: Parts) -> None:
            editions = parts.editions()
            found = (scratch.with_name(f"{version}.{name}") for version in editions)
            earlier = [file for file in found if file.exists()]
            try:
                for file in earlier:
                    with suppress(KGError, OSError):  # it is damaged
                        return write(scratch, parts, editions[file.name.partition(".")[0]], file)
                self.announce(purpose)
                return write(scratch, parts, 0, None)
            finally:
                for file in earlier:
                    with suppress(OSError):
                        file.unlink()

        return self.cached(
            f"{self.version}.{name}", lambda scratch: self.joined(partial(catch_up, scratch))
        )

    def cached(self, name: str, write: Callable[[Path], None]) -> Path:
        """The file `name` for this state of the graph; `write` makes it if it is not there.

        A process that finds another making it waits, since that can take minutes and gigabytes.
        """
        path = cache_folder(self._graph) / self.version / name
        if os.path.exists(path):  # noqa: PTH110 (Path.exists raises in another user's folder)
            return path
        from filelock import FileLock

        with ExitStack() as stack:
            try:
                make_cache_folder(self._graph)
                path.parent.mkdir(exist_ok=True)
                lock = path.with_name(f"{name}.lock")
                lock.open("ab").close()  # on Windows, filelock takes "not allowed" for "busy"
                stack.enter_context(FileLock(lock))
            except (OSError, NotImplementedError):  # read-only, or a file system without locks
                path = self._temporary_folder / name
            if not path.exists():
                with replacing(path) as scratch:
                    write(scratch)
        return path

    @cached_property
    def _temporary_folder(self) -> Path:
        temporary = Path(tempfile.mkdtemp(prefix="kg-"))
        weakref.finalize(self, shutil.rmtree, temporary, ignore_errors=True)
        return temporary


def _hand_on(earlier: Path, later: Path, versions: Iterable[str]) -> None:
    """The files that may catch up outlive their folder, however many changes no one asks about."""
    for version in versions:
        for file in earlier.glob(f"{version}.*"):
            if file.suffix != ".lock":
                with suppress(OSError):  # a file system without links
                    os.link(file, later / file.name)


def drop_caches(graph: Path, keep: str, unless_younger_than: float = -math.inf) -> None:
    """Those of every version but `keep`. A young one may be another command's, which still runs."""
    guard_cache_folder(graph)
    for folder in cache_folder(graph).glob("v-*"):
        with suppress(OSError):
            if folder.name != keep and time.time() - folder.stat().st_mtime >= unless_younger_than:
                shutil.rmtree(folder, ignore_errors=True)
