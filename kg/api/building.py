"""Changing a graph file: adding papers and taking them out."""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from kg.api.graph import Graph
from kg.api.model_choice import ChosenModel, named_model, remembered_model
from kg.api.summary import Summary, count_graph
from kg.errors import KGError, notify
from kg.extract.workers import extract_all
from kg.files.places import folder_of, path_from
from kg.read import read_input
from kg.records import Extraction, Paper, Progress, Skipped
from kg.resolve import join
from kg.resolve.correction_files import count_entries, read_corrections, updated
from kg.store.cache_version import version_of
from kg.store.graph_file import Store, open_store
from kg.store.header import check_format
from kg.store.marks import mark, marks_of
from kg.store.merging import Held, merge, without
from kg.store.parts import Parts
from kg.store.snapshot import (
    Snapshot,
    cache_folder,
    collector_paused,
    drop_caches,
    make_cache_folder,
)

_SECONDS_BETWEEN_SAVES = 2.0
_PAPERS_WORTH_A_WARNING, _JOINING_BYTES_A_PAPER = 200_000, 20_000  # see docs/performance.md


@dataclass(frozen=True)
class Reading:
    columns: Mapping[str, str] | None
    encoding: str | None


@dataclass(frozen=True)
class Extracting:
    model: str | None
    workers: int
    scheduler: str | None
    progress: Progress | None


def build_graph(
    inputs: Iterable[str | Path],
    path: Path,
    reading: Reading,
    corrections: Iterable[Path],
    extracting: Extracting,
    may_replace: bool,
) -> Graph:
    """Read everything, extract what is new, and only then change the graph, in one step."""
    if path.exists():
        check_format(path)
    model = None if extracting.model is None else named_model(extracting.model)
    given = {path_from(folder_of(path), file): read_corrections(file) for file in corrections}
    summary = Summary()
    with _only_writer(path):
        before, after = _merged(path, _read(inputs, reading, summary), may_replace, summary)
        with open_store(path, create=True) as store:
            # Corrections alone need no model, so they change none.
            if summary.read or model or not given:
                model = model or remembered_model(store, path)
                waiting = store.unextracted(before, after, model.id)
                _extract(store, waiting, model, extracting, summary)
                waiting.clear()

            def change() -> None:
                store.replace(before, after)
                before.clear()  # joining needs the memory
                after.clear()
                if model:
                    model.remember(store, path)
                _keep_corrections(store, given, path, summary)

            return _commit(path, store, change, summary, strict=bool(given))


def remove_papers(ids: Iterable[str], path: Path) -> Graph:
    check_format(path)
    with _only_writer(path), open_store(path) as store:

        def change() -> None:
            wanted = list(ids)
            near = store.held_near(map(mark, wanted))
            store.replace(near, without(near, wanted))

        return _commit(path, store, change, Summary(), strict=False)


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """No one else may change the graph meanwhile. The system frees the lock if its holder dies."""
    if path.exists() and not os.access(path, os.W_OK):
        raise KGError(f"{path}: cannot be written: it is read-only.")
    was_ours = False
    try:
        with FileLock(make_cache_folder(path) / "writer.lock", timeout=0):
            was_ours = True
            yield
    except Timeout:
        raise KGError(f"{path}: busy: another build is changing it. Try again later.") from None
    except OSError as error:
        raise KGError(f"{path}: cannot be written: {error.strerror or error}.") from error
    finally:
        if was_ours and not path.exists():  # only now, since Windows deletes no open file
            shutil.rmtree(cache_folder(path), ignore_errors=True)


def _read(inputs: Iterable[str | Path], how: Reading, summary: Summary) -> list[tuple[Paper, str]]:
    """Each paper with the name of its source."""
    records = []
    for source in inputs:
        name = Path(source).name.encode(errors="replace").decode()
        found = read_input(
            source, how.columns, encoding=how.encoding, remark=summary.remarks.append
        )
        for record in found:
            if isinstance(record, Skipped):
                summary.skipped.append(record)
            else:
                records.append((record, name))
    summary.read = len(records)
    return records


def _merged(
    path: Path, records: list[tuple[Paper, str]], may_replace: bool, summary: Summary
) -> tuple[list[Held], list[Held]]:
    """The graph's papers that the records may bear on, and what is to take their place."""
    near = []
    with collector_paused():
        if path.exists():
            marks = (one for paper, _ in records for one in marks_of(paper))
            with open_store(path) as store, store.reading():
                near = store.held_near(marks, {source for _, source in records})
        papers, changes = merge(near, records, may_replace)
    summary.added, summary.replaced = changes.added, changes.replaced
    summary.unchanged, summary.merged = changes.unchanged, changes.merged
    return near, papers


def _keep_corrections(store: Store, given: dict[str, str], path: Path, summary: Summary) -> None:
    before = store.corrections()
    after = updated(before, given, folder_of(path))
    store.set_corrections(after)
    summary.corrections = count_entries(after)
    if not summary.corrections:
        summary.cleared_corrections = sum(count_entries(before).values())


def _extract(
    store: Store, waiting: dict[str, Held], model: ChosenModel, how: Extracting, summary: Summary
) -> None:
    """Save extractions as they come, so that the same command goes on where this one stops."""
    summary.model_changed = store.setting("model") not in ("", model.id)
    if not waiting:
        return
    if summary.model_changed and summary.read:
        notify(f"Another model read this graph's papers, so {len(waiting):,} are extracted now.")
    if len(waiting) >= _PAPERS_WORTH_A_WARNING:
        gigabytes = len(waiting) * _JOINING_BYTES_A_PAPER / 1e9
        notify(f"Joining {len(waiting):,} papers will need about {gigabytes:.0f} GB of memory.")
    texts = ((key, one.paper.text) for key, one in waiting.items())
    unsaved: list[tuple[str, Extraction]] = []
    last_save = 0.0
    try:
        batches = extract_all(texts, model.folder, model.id, how.workers, how.scheduler)
        with closing(batches):
            for outcomes in batches:
                for key, found in outcomes:
                    if isinstance(found, str):
                        summary.failed.append(Skipped(waiting[key].id, found))
                    else:
                        unsaved.append((key, found))
                        summary.extracted += 1
                if unsaved and time.monotonic() - last_save > _SECONDS_BETWEEN_SAVES:
                    store.save_extractions(model.id, unsaved)
                    unsaved, last_save = [], time.monotonic()
                if how.progress:
                    how.progress(summary.extracted + len(summary.failed), len(waiting))
    finally:
        store.save_extractions(model.id, unsaved)
    if not store.has_extractions(model.id):
        cause = summary.failed[0].reason
        raise KGError(f"The model failed on every paper ({cause}). The graph is as it was.")


def _commit(
    path: Path, store: Store, change: Callable[[], None], summary: Summary, *, strict: bool
) -> Graph:
    """Join first, so that queries go from one joined graph to the next.

    New corrections that cannot hold thus change nothing. The earlier caches may serve a query that
    still runs, so they stay, unless they may hold a paper that is now removed or changed.
    """
    before = version_of(store)
    drop_caches(path, keep=before)
    try:
        with collector_paused(), store.changing():
            change()
            version = version_of(store)
            snapshot = Snapshot(
                path,
                store.setting("graph"),
                version,
                lambda database: join(database, store.contents(), version),
                store.is_outdated(),
            )
            findings = snapshot.joined(Parts.findings)
            if strict and findings.contradictions:
                raise _contradiction(findings.contradictions[0], summary.corrections)
            summary.graph = count_graph(findings, snapshot.lacking)
            only_grew = before in snapshot.joined(Parts.editions)
    except Exception:
        drop_caches(path, keep=before)
        raise
    if not only_grew:
        drop_caches(path, keep=version)
    graph = Graph(path)
    graph.summary = summary
    return graph


def _contradiction(clash: str, files: Iterable[str]) -> KGError:
    names = [file or "an earlier build" for file in files]
    whence = f" They come from {' and '.join(names)}; an empty file clears them." * (len(names) > 1)
    return KGError(f"{clash}{whence} Nothing was changed.")
