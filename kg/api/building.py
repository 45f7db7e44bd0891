"""Changing a graph file: adding papers and taking them out."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from kg.api.graph import Graph
from kg.api.summary import GraphCounts, Summary, count_graph
from kg.errors import KGError, notify
from kg.extract.weights import model_id, weights_folder
from kg.extract.workers import extract_all
from kg.read import read_input
from kg.records import Extraction, Progress, Skipped
from kg.resolve import Resolution, resolve
from kg.resolve.corrections import read_corrections
from kg.resolve.papers import ids_of_papers
from kg.store.cache_version import version_of
from kg.store.graph_file import Incoming, Store, check_format, open_store
from kg.store.identity import paper_id
from kg.store.snapshot import Snapshot, cache_folder, collector_paused, drop_caches

_SECONDS_BETWEEN_SAVES = 2.0
_PAPERS_WORTH_A_WARNING, _JOINING_BYTES_A_PAPER = 100_000, 50_000  # see docs/performance.md


@dataclass(frozen=True)
class Extracting:
    model: str | None
    workers: int
    scheduler: str | None
    progress: Progress | None


def build_graph(
    inputs: Iterable[str | Path],
    path: Path,
    columns: Mapping[str, str] | None,
    corrections: Path | None,
    extracting: Extracting,
) -> Graph:
    """Read everything, extract what is new, and only then change the graph, in one step."""
    if path.exists():
        check_format(path)
    model = model_id(weights_folder(extracting.model))
    corrections_text = None if corrections is None else read_corrections(corrections)
    summary = Summary()
    with _only_writer(path) as scratch:
        with closing(Incoming(scratch / "incoming")) as incoming:
            _read(inputs, columns, incoming, summary)
        with open_store(path, create=True) as store:
            store.attach(incoming)
            # Corrections alone need no model, so they change none.
            extracts = summary.read or extracting.model or corrections is None
            if not extracts:
                model = store.setting("model")
            summary.model_changed = store.count_papers() > 0 and store.setting("model") != model
            if extracts:
                _extract(store, model, extracting, summary)

            def change() -> None:
                changes = store.take_incoming(model)
                summary.added, summary.unchanged = changes.added, changes.unchanged
                summary.replaced = changes.replaced + incoming.replaced
                if corrections_text is not None:
                    store.set("corrections", corrections_text)

            return _commit(path, store, change, summary, strict=corrections is not None)


def remove_papers(ids: Iterable[str], path: Path) -> Graph:
    check_format(path)
    with _only_writer(path), open_store(path) as store:
        stored = ids_of_papers(ids, store.papers_alone())
        return _commit(path, store, lambda: store.remove(stored), Summary())


@contextmanager
def _only_writer(path: Path) -> Iterator[Path]:
    """Yield a scratch folder on the graph's own disk, while no one else may change the graph.

    The system frees the lock when its holder dies, and the next writer clears what it left.
    """
    folder = cache_folder(path)
    scratch = folder / "scratch"
    was_ours = False
    try:
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "writer.lock", timeout=0):
            was_ours = True
            try:
                shutil.rmtree(scratch, ignore_errors=True)
                scratch.mkdir()
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise KGError(f"{path}: busy: another build is changing it. Try again later.") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise KGError(f"{path}: cannot be written: {cause}.") from error
    finally:
        if was_ours and not path.exists():  # only now, since Windows deletes no open file
            shutil.rmtree(folder, ignore_errors=True)


def _read(
    inputs: Iterable[str | Path],
    columns: Mapping[str, str] | None,
    incoming: Incoming,
    summary: Summary,
) -> None:
    for source in inputs:
        for record in read_input(source, columns):
            if isinstance(record, Skipped):
                summary.skipped.append(record)
            else:
                summary.read += 1
                incoming.add(record, Path(source).name.encode(errors="replace").decode())


def _extract(store: Store, model: str, how: Extracting, summary: Summary) -> None:
    """Save extractions as they come, so that the same command goes on where this one stops."""
    total, papers = store.unextracted(model)
    if not total:
        return
    if summary.model_changed and summary.read:
        notify(
            f"Another model read this graph's papers, so {total:,} are extracted now. "
            "If you meant to give --model, stop with Ctrl-C: nothing is lost."
        )
    if (held := store.count_papers() + total) >= _PAPERS_WORTH_A_WARNING:
        gigabytes = held * _JOINING_BYTES_A_PAPER / 1e9
        notify(f"Joining up to {held:,} papers will need about {gigabytes:.0f} GB of memory.")
    in_flight: dict[str, str] = {}

    def texts() -> Iterator[tuple[str, str]]:
        for key, paper in papers:
            in_flight[key] = paper_id(paper)
            yield key, paper.text

    unsaved: list[tuple[str, Extraction]] = []
    last_save = 0.0
    try:
        with closing(extract_all(texts(), how.model, model, how.workers, how.scheduler)) as batches:
            for outcomes in batches:
                for key, found in outcomes:
                    own_id = in_flight.pop(key)
                    if isinstance(found, str):
                        summary.failed.append(Skipped(own_id, found))
                    else:
                        unsaved.append((key, found))
                        summary.extracted += 1
                if unsaved and time.monotonic() - last_save > _SECONDS_BETWEEN_SAVES:
                    store.save_extractions(model, unsaved)
                    unsaved, last_save = [], time.monotonic()
                if how.progress:
                    how.progress(summary.extracted + len(summary.failed), total)
    finally:
        store.save_extractions(model, unsaved)
    if not store.has_extractions(model):
        cause = summary.failed[0].reason
        raise KGError(f"The model failed on every paper ({cause}). The graph is as it was.")


def _commit(
    path: Path, store: Store, change: Callable[[], None], summary: Summary, strict: bool = False
) -> Graph:
    """Join and make the caches first, so that queries go from one ready graph to the next.

    New corrections that cannot hold thus change nothing.
    """
    joined = cache(lambda: resolve(list(store.papers()), store.setting("corrections")))
    before = version_of(store)
    drop_caches(path, keep=before)
    try:
        with collector_paused(), store.changing():
            change()
            if strict and (clashes := joined().contradictions):
                raise KGError(f"{clashes[0]} Nothing was changed.")
            version = version_of(store)
            snapshot = Snapshot(
                path, store.setting("graph"), version, lambda: joined().data, store.is_outdated()
            )
            summary.graph = _count_graph(snapshot, joined)
            with suppress(KGError):  # a query makes what is missing, or says why it cannot
                _warm(snapshot)
    except Exception:
        drop_caches(path, keep=before)
        raise
    graph = Graph(path)
    graph.summary = summary
    return graph


def _warm(snapshot: Snapshot) -> None:
    """So that the first question starts quickly."""
    from kg.query.cypher.embedded import image_file
    from kg.store.name_index import names_file

    names_file(snapshot)
    image_file(snapshot)


def _count_graph(snapshot: Snapshot, joined: Callable[[], Resolution]) -> GraphCounts:
    """Cached, so that a build which changes nothing need not join."""

    def count() -> GraphCounts:
        done = joined()
        unapplied = done.unmatched + done.contradictions
        return count_graph(
            snapshot.data,
            done.records,
            done.unfit_relations,
            unapplied,
            done.capped,
            snapshot.lacking,
        )

    def write(file: Path) -> None:
        file.write_bytes(msgspec.json.encode(count()))

    try:
        return msgspec.json.decode(
            snapshot.cached("counts.json", write).read_bytes(), type=GraphCounts
        )
    except (KGError, OSError, msgspec.DecodeError):
        return count()
