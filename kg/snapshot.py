"""One state of a graph, and the files derived from it that are worth keeping between commands."""

import gc
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import msgspec

from kg.files import replacing
from kg.records import GraphData


def cache_folder(graph: Path) -> Path:
    """Beside the graph, and safe to delete."""
    graph = graph.resolve()
    return graph.with_name(f".{graph.name}.cache")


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
        self, graph: Path, graph_id: str, version: str, resolve: Callable[[], GraphData]
    ) -> None:
        self.graph_id = graph_id
        self.version = version
        self._graph = graph
        self._resolve = resolve

    @cached_property
    def data(self) -> GraphData:
        """The whole graph. Slow for a large one: what must start quickly uses `cached`."""
        made: list[GraphData] = []

        def write(path: Path) -> None:
            made.append(self._resolve())
            path.write_bytes(msgspec.msgpack.encode(made[0]))

        with collector_paused():
            saved = self.cached("graph.msgpack", write)
            try:
                return (
                    made[0] if made else msgspec.msgpack.decode(saved.read_bytes(), type=GraphData)
                )
            except (OSError, msgspec.DecodeError):
                return self._resolve()

    def cached(self, name: str, write: Callable[[Path], None]) -> Path:
        """The file `name` for this state of the graph; `write` makes it if it is not there."""
        kept = cache_folder(self._graph) / self.version / name
        if kept.exists():
            return kept
        path = self._writable_folder / name
        if not path.exists():
            with replacing(path) as scratch:
                write(scratch)
        return path

    @cached_property
    def _writable_folder(self) -> Path:
        folder = cache_folder(self._graph) / self.version
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
        temporary = Path(tempfile.mkdtemp(prefix="kg-"))
        weakref.finalize(self, shutil.rmtree, temporary, ignore_errors=True)
        return temporary

    def drop_older_caches(self, keep: str) -> None:
        """The version before this one stays, since a running query may be reading it."""
        for folder in cache_folder(self._graph).glob("v-*"):
            if folder.name not in (self.version, keep):
                shutil.rmtree(folder, ignore_errors=True)
