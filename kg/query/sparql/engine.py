"""SPARQL with no server, over the triples that the RDF files hold."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyoxigraph import Quad, Store

from kg.errors import KGError
from kg.query.cypher.statement import too_slow
from kg.query.sparql import process
from kg.query.sparql.statement import PREFIXES_KNOWN, prepared, syntax_error, without_service
from kg.rdf.dataset import resources
from kg.rdf.vocabulary import DEFAULT_BASE_IRI
from kg.records import Progress, Provenance
from kg.store.snapshot import Snapshot

_SECONDS_TO_START = 10
_FOLDER = "sparql"


def run_sparql(
    snapshot: Snapshot,
    text: str,
    params: Mapping[str, Any],
    timeout_seconds: float,
    progress: Progress | None = None,
) -> tuple[list[str], list[list[Any]]]:
    """The columns and the rows. Making the store, at the first query, is not timed."""
    query = prepared(text, params)
    # A trial on no data finds a slip before the store is made, and lets no SERVICE through.
    _ask(None, without_service(query), timeout_seconds)
    return _ask(store_folder(snapshot, progress), query, timeout_seconds)


def store_folder(snapshot: Snapshot, progress: Progress | None = None) -> Path:
    """A store is a folder, so what is cached is an empty file that says that it is whole."""

    def write(marker: Path) -> None:
        folder = marker.with_name(_FOLDER)
        shutil.rmtree(folder, ignore_errors=True)  # what a killed query left
        try:
            _fill(folder, snapshot, progress)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    return snapshot.cached("sparql.txt", write).with_name(_FOLDER)


def _fill(folder: Path, snapshot: Snapshot, progress: Progress | None) -> None:
    """The store closes as this returns; only then may another process read it."""
    described = resources(snapshot.data, DEFAULT_BASE_IRI, Provenance(snapshot.model), progress)
    store = Store(folder)
    try:
        store.bulk_extend(
            Quad(subject, predicate, value)
            for subject, pairs in described
            for predicate, value in pairs
        )
        store.optimize()  # a fifth more time now, and queries of a large graph take a third
        store.flush()
    finally:
        del store  # or a traceback would hold it open


def _ask(folder: Path | None, query: str, seconds: float) -> tuple[list[str], list[list[Any]]]:
    """In a process of its own, since nothing else stops pyoxigraph: no limit, and no Ctrl-C."""
    request = {
        "store": folder and str(folder),
        "query": query,
        "prefixes": PREFIXES_KNOWN,
        "seconds": seconds,
    }
    try:
        done = subprocess.run(
            [sys.executable, "-P", process.__file__],
            input=json.dumps(request).encode(),
            capture_output=True,
            timeout=seconds + _SECONDS_TO_START,
        )
    except subprocess.TimeoutExpired:
        raise too_slow(seconds) from None
    if done.stderr.startswith(process.TIMED_OUT):
        raise too_slow(seconds)
    if done.returncode:
        raise KGError(
            f"The SPARQL engine ended with status {done.returncode}. "
            "The query may be nested too deeply, or need more memory than there is."
        )
    match json.loads(done.stdout):
        case {"syntax": message}:
            raise syntax_error(message)
        case {"unreadable": _} if folder:
            raise KGError(f"{folder}: cannot be read. Delete {folder.parent}; it is made again.")
        case {"columns": columns, "rows": rows}:
            return columns, rows
        case failure:
            raise KGError(f"The query failed: {', '.join(failure.values())}.")
