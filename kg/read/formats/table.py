"""CSV, TSV and Markdown tables."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise

from kg.errors import KGError
from kg.read import limits
from kg.read.columns import Columns
from kg.read.formats.rows import ROWS_ABOVE_HEADER, Row, header_scores, read_rows
from kg.read.source import Source
from kg.records import Paper, Skipped

_DELIMITERS = ",;\t|"
_MARKDOWN_RULE = re.compile(r":?-{2,}:?|```\w*")
_MOST_WORDS_IN_A_NAME = 8


def looks_like_table(start: str, columns: Columns) -> bool:
    """Whether one of the first lines is a row of column names."""
    for delimiter in _DELIMITERS:
        if delimiter not in start:
            continue
        rows = _first_rows(start, delimiter)
        for cells, below in pairwise([*rows, []]):
            if len(cells) > 1 and all(cell.count(" ") < _MOST_WORDS_IN_A_NAME for cell in cells):
                fields = columns.match(cells)
                if len(fields) > 1 or (fields and cells is rows[0] and len(below) == len(cells)):
                    return True
    return False


def read(source: Source, columns: Columns) -> Iterator[Paper | Skipped]:
    def fit(delimiter: str) -> tuple[int, int]:
        rows = _first_rows(source.start, delimiter)
        scores = header_scores(rows, columns)
        return (max(scores), len(rows[scores.index(max(scores))])) if rows else (0, 0)

    delimiter = max(_DELIMITERS, key=fit)
    yield from read_rows(_rows(source, delimiter), source.name, columns, delimiter)


def _first_rows(start: str, delimiter: str) -> list[list[str]]:
    """Each line by itself, so that a stray quote in a title above the header does no harm."""
    lines = [line for line in start.split("\n") if line.strip(f' "{delimiter}')]
    return [_lenient_cells(line, delimiter) for line in lines[:ROWS_ABOVE_HEADER]]


def _lenient_cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _rows(source: Source, delimiter: str) -> Iterator[Row | Skipped]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.HELD_CHARACTERS))
    taken: list[str] = []  # the lines of the row being read

    def recorded() -> Iterator[str]:
        for line in source.lines():
            taken.append(line)
            yield line

    reader = csv.reader(recorded(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        taken.clear()
        try:
            rows = [next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            rows = _despite_quotes(
                taken, delimiter, source.place(first), "end of data" in str(error)
            )
            if not rows:
                last = first + len(taken) - 1
                yield Skipped(source.place(first), f"a stray quote spoils the lines up to {last}")
        for line, cells in enumerate(rows, first):
            if any(cell.strip() and not _MARKDOWN_RULE.fullmatch(cell.strip()) for cell in cells):
                yield Row(source.place(line), cells)


def _despite_quotes(lines: list[str], delimiter: str, place: str, at_end: bool) -> list[list[str]]:
    """The rows in lines whose quotes break the rules, or none where that would be a guess."""
    # Tab-separated exports, as Web of Science's, quote nothing: their quotes are text.
    is_unquoted = delimiter in "\t|" and lines[-1].endswith("\n")
    if is_unquoted and len({line.count(delimiter) for line in lines if line.strip()}) == 1:
        return [line.rstrip("\n").split(delimiter) for line in lines]
    if at_end:
        raise KGError(f"{place}: the file is cut short, or a quote in this row is never closed.")
    return [_lenient_cells(lines[0], delimiter)] if len(lines) == 1 else []
