"""One state of a graph, and the files derived from it that are worth keeping between commands."""

import gc
import math
import os
import shlex
import shutil
import tempfile
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

import msgspec

from kg.errors import KGError
from kg.files.atomic import replacing
from kg.records import GraphData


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
    """`graph_id` stays as a graph grows; `version` changes with its content or our code."""

    def __init__(
        self,
        graph: Path,
        graph_id: str,
        version: str,
        resolve: Callable[[], GraphData],
        is_outdated: bool = False,
        model: str = "",
    ) -> None:
        self.graph_id = graph_id
        self.version = version
        self.model = model  # the hash of the weights that read the papers
        self._graph = graph
        self._resolve = resolve
        self._is_outdated = is_outdated

    @property
    def lacking(self) -> list[str]:
        """The notes for an answer that needs what format 2 added: none, unless the graph is old."""
        return [outdated_note(self._graph)] * self._is_outdated

    @cached_property
    def data(self) -> GraphData:
        """The whole graph. Slow for a large one: what must start quickly uses `cached`."""
        made: list[GraphData] = []

        def write(path: Path) -> None:
            made.append(self._resolve())
            path.write_bytes(msgspec.msgpack.encode(made[0]))

        with collector_paused():
            with suppress(KGError, OSError, msgspec.DecodeError):  # a full disk, a damaged file
                saved = self.cached("graph.msgpack", write)
                if not made:
                    return msgspec.msgpack.decode(saved.read_bytes(), type=GraphData)
            return made[0] if made else self._resolve()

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


def drop_caches(graph: Path, keep: str, unless_younger_than: float = -math.inf) -> None:
    """Those of every version but `keep`. A young one may be another command's, which still runs."""
    guard_cache_folder(graph)
    for folder in cache_folder(graph).glob("v-*"):
        with suppress(OSError):
            if folder.name != keep and time.time() - folder.stat().st_mtime >= unless_younger_than:
                shutil.rmtree(folder, ignore_errors=True)
