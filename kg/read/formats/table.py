"""CSV and TSV, and the search for a header that workbooks share."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from kg.errors import KGError
from kg.read import limits
from kg.read.columns import Columns
from kg.read.paper import paper_from_record
from kg.read.source import Source
from kg.records import Paper, Skipped

Row = tuple[str, Sequence[str]]  # its place and its cells

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_LONGEST_HEADER = 60
_NAMES_SHOWN = 30
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")


def looks_like_table(start: str, columns: Columns) -> bool:
    """Whether one of the first lines is a row of column names."""
    for delimiter in _DELIMITERS:
        for number, cells in enumerate(_first_rows(start, delimiter)):
            if len(cells) > 1 and _is_header_like(cells):
                fields = columns.match(cells)
                if len(fields) > 1 or (fields and number == 0):
                    return True
    return False


def read(source: Source, columns: Columns) -> Iterator[Paper | Skipped]:
    def fit(delimiter: str) -> tuple[int, int]:
        rows = _first_rows(source.start, delimiter)
        return max(((_score(cells, columns), len(cells)) for cells in rows), default=(0, 0))

    yield from read_rows(_rows(source, max(_DELIMITERS, key=fit)), source.name, columns)


def read_rows(rows: Iterator[Row], name: str, columns: Columns) -> Iterator[Paper | Skipped]:
    top = list(islice(rows, _ROWS_ABOVE_HEADER))
    if not top:
        return
    at = max(range(len(top)), key=lambda number: _score(top[number][1], columns))
    header = [cell.strip() for cell in top[at][1]]
    _check_header(header, top, name, columns)
    for part in (top[at + 1 :], rows):
        for place, cells in part:
            if [cell.strip() for cell in cells] != header:  # exports joined end to end
                yield _paper(header, cells, place, columns)


def _first_rows(start: str, delimiter: str) -> list[list[str]]:
    """Each line by itself, so that a stray quote in a title above the header does no harm."""
    lines = [line for line in start.replace("\0", "").split("\n") if line.strip()]
    return [
        next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        for line in lines[:_ROWS_ABOVE_HEADER]
    ]


def _is_header_like(cells: Iterable[str]) -> bool:
    return all(len(cell) <= _LONGEST_HEADER and cell.count(" ") < 8 for cell in cells)


def _score(cells: Sequence[str], columns: Columns) -> int:
    fields = columns.match(cell.strip() for cell in cells if len(cell) <= 2 * _LONGEST_HEADER)
    return len(fields) + 2 * ("abstract" in fields)


def _check_header(header: list[str], top: list[Row], name: str, columns: Columns) -> None:
    found = columns.match(header).get("abstract", [])
    if len(found) > 1 and found[0] == found[1]:
        raise KGError(f"{name}: two columns are named {found[0]!r}. Rename or remove one.")
    if found:
        return
    if not columns.match(header):
        header = list(max((cells for _, cells in top[:5]), key=len))
    names = ", ".join(repr(cell[:40]) for cell in header[:_NAMES_SHOWN] if cell)
    chosen = columns.chosen.get("abstract")
    cause = f"has no column {chosen!r}" if chosen else "has no abstract column"
    raise KGError(f"{name}: {cause}. Its columns are {names}. Name it with --column abstract=NAME.")


def _paper(
    header: list[str], cells: Sequence[str], place: str, columns: Columns
) -> Paper | Skipped:
    record: dict[str, str] = dict.fromkeys(header, "")
    for name, cell in zip(header, cells, strict=False):
        record[name] = record[name] or cell
    return paper_from_record(record, place, columns)


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.HELD_CHARACTERS))
    reader = csv.reader(source.lines(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if any(cell.strip() and not _MARKDOWN_RULE.fullmatch(cell.strip()) for cell in cells):
            yield source.place(line), cells
        line = reader.line_num + 1
