"""The Graph: what a program holds. Each method joins stages that do not know each other."""

from functools import cache
from os import PathLike
from pathlib import Path

from kg.files import shipped
from kg.identity import digest
from kg.records import GraphData
from kg.snapshot import Snapshot
from kg.store import Store, open_store


@cache
def _code_version() -> str:
    """Changes with anything that shapes a cached file, so that an upgrade never meets a stale one."""
    package = Path(__file__).parent
    files = [*package.glob("*.py"), *package.glob("resolve/*.py"), *package.glob("query/*.py")]
    files += [shipped("schema/graph.toml"), shipped("data/lexicon.tsv")]
    return digest(
        str(sorted((file.name, file.stat().st_size, file.stat().st_mtime) for file in files))
    )


def version_of(store: Store) -> str:
    return f"v-{digest(store.setting('revision') + _code_version())}"


class Graph:
    """A graph file. Every call sees the file as it is then."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._last: Snapshot | None = None

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def _snapshot(self) -> Snapshot:
        with open_store(self.path) as store, store.reading():
            graph_id, version = store.setting("graph"), version_of(store)
        if self._last is None or self._last.version != version:
            self._last = Snapshot(self.path, graph_id, version, self._resolve)
        return self._last

    def _resolve(self) -> GraphData:
        from kg.resolve import resolve

        with open_store(self.path) as store, store.reading():
            papers, corrections = list(store.papers()), store.setting("corrections")
        return resolve(papers, corrections).data
