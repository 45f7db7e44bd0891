"""Files, folders and standard input, in whatever form people have them, to papers."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO

from kg.errors import KGError
from kg.files.own_output import is_export, is_printed_output
from kg.read.columns import Columns
from kg.read.detect import detect
from kg.read.records import Records
from kg.read.source import Source, check_encoding
from kg.records import Paper, Skipped

__all__ = ["read_input"]

_MOST_HELD = 10_000
_TEXT_ENDINGS = ("", ".txt", ".text", ".md", ".markdown", ".abs")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "makefile", "requirements")


@dataclass(frozen=True)
class _Options:
    columns: Columns
    encoding: str | None
    remark: Callable[[str], None] | None
    in_folder: bool = False


def read_input(
    source: str | Path,
    columns: Mapping[str, str] | None = None,
    *,
    encoding: str | None = None,
    remark: Callable[[str], None] | None = None,
) -> Iterator[Paper | Skipped]:
    """The papers of a file, a folder or "-" (standard input), and the records that gave none.

    `columns` maps a field, such as "abstract", to the column or key that holds it. `encoding` is
    that of the files that are not Unicode. `remark` is told what a user should check.
    Raises KGError, perhaps after some papers, if the input gives no paper or is cut short.
    """
    if encoding is not None:
        check_encoding(encoding)
    options = _Options(Columns(columns), encoding, remark)
    if source == "-":
        return _read_stream("standard input", sys.stdin.buffer, options)
    path = Path(source)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return _with_a_paper(str(path), _read_folder(path, replace(options, in_folder=True)))
    return _read_file(path, options)


def _read_file(path: Path, options: _Options) -> Iterator[Paper | Skipped]:
    try:
        with path.open("rb") as stream:
            yield from _read_stream(str(path), stream, options)
    except FileNotFoundError as error:
        raise KGError(f"{path}: no such file or folder.") from error
    except OSError as error:
        raise KGError(f"{path}: cannot be read: {error.strerror or error}.") from error


def _read_stream(name: str, stream: IO[bytes], options: _Options) -> Iterator[Paper | Skipped]:
    source, in_folder = Source(name, stream, options.encoding), options.in_folder
    if in_folder and is_export(source.head):  # it is as old as its export, unlike its sources
        raise KGError(f"{name}: is an export of a graph. Name it by itself to read it.")
    form = detect(source, options.columns)
    if in_folder and is_printed_output(source.start, is_prose=form == "text"):
        raise KGError(f"{name}: is an answer that kg printed. Name it by itself to read it.")
    if in_folder and form == "text" and not _may_hold_abstracts(source):
        raise KGError(f"{name}: is not taken for a file of papers. Name it by itself to read it.")
    records = Records(options.columns)
    yield from _with_a_paper(name, import_module(f"kg.read.formats.{form}").read(source, records))
    if options.remark:
        for remark in records.remarks():
            options.remark(f"{name}: {remark}")


def _may_hold_abstracts(source: Source) -> bool:
    """Any text reads as abstracts, so a folder's scripts and its README are told by their names."""
    is_about_folder = Path(source.name).name.lower().partition(".")[0] in _ABOUT_THE_FOLDER
    return not is_about_folder and (source.ending in _TEXT_ENDINGS or source.ending[1:2].isdigit())


def _read_folder(folder: Path, options: _Options) -> Iterator[Paper | Skipped]:
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for name in folders:
            if Path(parent, name).is_symlink():
                yield Skipped(str(Path(parent, name)), "a link to a folder, which is not followed")
        for name in sorted(files):
            if not _is_hidden(name):
                yield from _read_member(Path(parent, name), options)
    for error in closed:
        yield Skipped(str(error.filename), f"cannot be read: {error.strerror}")


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _read_member(path: Path, options: _Options) -> Iterator[Paper | Skipped]:
    """A file with no paper is skipped. One that fails halfway still stops the build."""
    if not path.is_file():
        yield Skipped(str(path), "not an ordinary file")
        return
    began = False
    try:
        for item in _read_file(path, options):
            began = began or isinstance(item, Paper)
            yield item
    except KGError as error:
        if began:
            raise
        yield Skipped(str(path), str(error).removeprefix(str(path)).lstrip(":, ").rstrip("."))


def _with_a_paper(name: str, items: Iterator[Paper | Skipped]) -> Iterator[Paper | Skipped]:
    """`items`, or an error that explains them if none is a paper."""
    held: list[Skipped] = []  # so that a file with no paper gets one message, not a list
    count, first = 0, None
    for item in items:
        if isinstance(item, Paper):
            yield from chain(held, [item], items)
            return
        count, first = count + 1, first or item
        held.append(item)
        if len(held) == _MOST_HELD:
            yield from held
            held = []
    if not first:
        raise KGError(f"{name}: holds no papers.")
    where = first.place.removeprefix(f"{name}, ")
    raise KGError(
        f"{name}: holds no paper with an abstract ({count:,} skipped; {where}: {first.reason})."
    )
