"""The library's functions. Each loads what it needs when it is called."""

import glob
import os
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from kg.api.graph import Graph
from kg.errors import UsageError
from kg.query.table.rows import Rows
from kg.records import Progress
from kg.store.header import check_format

if TYPE_CHECKING:
    from spacy.language import Language

StrPath = str | PathLike[str]


def build(
    inputs: StrPath | Iterable[StrPath],
    path: StrPath = "graph.kg",
    *,
    workers: int | None = None,
    model: StrPath | None = None,
    corrections: StrPath | Iterable[StrPath] | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    scheduler: str | None = None,
    replace: bool = False,
    progress: Progress | None = None,
) -> Graph:
    """Add or update the papers of files, folders or "-"; the result's `summary` says what happened.

    `replace` lets a record take the id of a different paper. The graph remembers `model` until it
    is given another, or "shipped". With no input, it reads again what another model read.
    `encoding` is that of the files that are not Unicode.
    `progress` is told how many texts are extracted, and of how many.
    """
    from kg.api.building import Extracting, Reading, build_graph
    from kg.extract.pools import default_workers

    sources = _paths(inputs)
    if os.name == "nt":  # where the shell leaves patterns to the program
        sources = [file for one in sources for file in _matching_files(one)]
    if not sources and not Path(path).exists():
        raise UsageError("Name at least one file or folder of abstracts.")
    if workers is not None and workers < 1:
        raise UsageError(f"There must be at least 1 worker, not {workers}.")
    folder = None if model is None else _model_name(model)
    extracting = Extracting(folder, workers or default_workers(), scheduler, progress)
    edits = map(Path, _paths(() if corrections is None else corrections))
    return build_graph(sources, Path(path), Reading(columns, encoding), edits, extracting, replace)


def _paths(given: StrPath | Iterable[StrPath]) -> list[str]:
    return [fspath(one) for one in ([given] if isinstance(given, str | PathLike) else given)]


def _model_name(model: StrPath) -> str:
    """Only text can be the word "shipped"."""
    return model if isinstance(model, str) else str(Path(model).absolute())


def _matching_files(pattern: str) -> list[str]:
    """A file that is really called papers[1].csv is no pattern."""
    return [pattern] if os.path.lexists(pattern) else sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207


def remove(ids: str | Iterable[str], path: StrPath = "graph.kg") -> Graph:
    """Take papers out, with all that only they said. If one id is unknown, none is removed."""
    from kg.api.building import remove_papers

    return remove_papers([ids] if isinstance(ids, str) else list(ids), Path(path))


def open(path: StrPath = "graph.kg") -> Graph:
    """A graph that `build` made."""
    check_format(Path(path))
    return Graph(path)


def fetch_conference(
    name: str,
    year: int,
    path: StrPath,
    *,
    force: bool = False,
    progress: Progress | None = None,
) -> int:
    """Save a conference's accepted papers as JSON Lines, and return how many there are.

    It needs no login. As with every fetch, only `force` writes over a file.
    """
    from kg.read import fetch

    return fetch.fetch_conference(name, year, fspath(path), force=force, progress=progress)


def fetch_openreview(
    venue: str,
    year: int | None,
    path: StrPath,
    *,
    force: bool = False,
    progress: Progress | None = None,
) -> int:
    """Save a venue's accepted papers as JSON Lines, and return how many there are."""
    from kg.read import fetch

    return fetch.fetch_openreview(venue, year, fspath(path), force=force, progress=progress)


def fetch_arxiv(
    query: str,
    path: StrPath,
    *,
    limit: int = 100,
    newest: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> int:
    """Save the results of an arXiv search as JSON Lines, and return how many there are."""
    from kg.read import fetch

    return fetch.fetch_arxiv(
        query, fspath(path), limit=limit, newest=newest, force=force, progress=progress
    )


def questions() -> Rows:
    """The ready questions that `Graph.query` takes by name, with their parameters."""
    from kg.query.questions import list_questions

    return list_questions()


def pipeline(model: StrPath | None = None) -> "Language":
    """The extractor as a spaCy pipeline. It takes plain text, with any title on the first line."""
    from kg.extract.pipeline import make_pipeline

    return make_pipeline(None if model is None else fspath(model))
