"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from kg.errors import KGError
from kg.read import limits
from kg.read.columns import Columns
from kg.read.formats.rows import ROWS_ABOVE_HEADER, Row, header_scores, read_rows
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

DELIMITERS = ",;\t|"
_RULE_OR_FENCE = re.compile(r"-{2,}|```\w*")
_MOST_WORDS_IN_A_NAME = 8
_ROWS_TO_TELL_BY = 10
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
# Prose has a space after a comma, and no tab but after a number or at the start of a line.
_CELL_BORDER = re.compile(r"""[^\t]{12}\t+\S|\S[,;]"\w.{40}|.{40}"[,;]["\w]""")


def has_header(start: str, columns: Columns, delimiters: str) -> bool:
    """Whether one of the first lines names columns, and so is not just words between commas."""
    for delimiter in filter(start.__contains__, delimiters):
        rows = _first_rows(start, delimiter)
        for number, cells in enumerate(rows):
            if len(cells) < 2 or any(cell.count(" ") >= _MOST_WORDS_IN_A_NAME for cell in cells):
                continue
            named = len(columns.match(cells))
            if _are_words(cells, named, start, delimiter):
                continue
            if named > 1 and not number:
                return True
            if named > bool(number) and _heads_rows(cells, start, delimiter):
                return True
    return False


def _are_words(cells: list[str], named: int, start: str, delimiter: str) -> bool:
    """As are a label before a tab, and the title "Text, Image, and the Rest of a Paper"."""
    if cells[0].endswith(":") and named < 2:
        return True
    is_spaced = delimiter in ",;" and f"{delimiter} ".join(cells) in start
    return is_spaced and (named < 2 or any(cell.count(" ") > 2 for cell in cells))


def _heads_rows(header: list[str], start: str, delimiter: str) -> bool:
    """Whether most of the rows below `header` are as wide as it is."""
    lines = start.split("\n")
    below = dropwhile(lambda line: _lenient_cells(line, delimiter) != header, lines)
    reader = csv.reader(below, delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(filter(any, reader), 1, _ROWS_TO_TELL_BY))
    filled = len(delimiter.join(header).rstrip(delimiter).split(delimiter))
    fitting = [row for row in rows if filled <= len(row) and not any(row[len(header) :])]
    return len(fitting) * 2 >= len(rows) > 0


def is_grid(start: str) -> bool:
    """Whether most lines are rows of cells, under whatever header or none."""
    lines = [line.strip() for line in start.split("\n") if line.strip()]
    if lines[2:] and " " not in lines[0] and sum(line[0] == '"' for line in lines) * 2 > len(lines):
        return True  # a single column
    return sum(bool(_CELL_BORDER.search(line)) for line in lines) * 3 >= len(lines) * 2 > 0


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    def fit(delimiter: str) -> tuple[int, int]:
        """The score and the width of the likeliest header."""
        rows = _first_rows(source.start, delimiter)
        scores = header_scores(rows, records.columns)
        return (max(scores), len(rows[scores.index(max(scores))])) if rows else (0, 0)

    delimiter = max(DELIMITERS, key=fit)
    rows = _rows(source, delimiter, fit(delimiter)[1])
    yield from read_rows(rows, source.name, records, delimiter)


def _first_rows(start: str, delimiter: str) -> list[list[str]]:
    """Each line by itself, so that a stray quote in a title above the header does no harm."""
    lines = [line for line in start.split("\n") if line.strip(f' "{delimiter}')]
    return [_lenient_cells(line, delimiter) for line in lines[:ROWS_ABOVE_HEADER]]


def _lenient_cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _rows(source: Source, delimiter: str, width: int) -> Iterator[Row | Skipped]:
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
            at_end = "end of data" in str(error)
            rows = _despite_quotes(taken, delimiter, width, source.place(first), at_end)
            if not rows:
                last = first + len(taken) - 1
                yield Skipped(source.place(first), f"a stray quote spoils the lines up to {last}")
        else:
            # Two stray quotes make a valid cell of all that lies between them.
            if (taken[1:] or len(rows[0]) < width) and _are_whole_rows(taken, delimiter, width):
                rows = [_unquoted_cells(line, delimiter) for line in taken]
        for line, cells in enumerate(rows, first):
            if any(cell.strip() and not _RULE_OR_FENCE.fullmatch(cell.strip()) for cell in cells):
                yield Row(source.place(line), cells)


def _are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Tab-separated exports, as Web of Science's, quote nothing: their quotes are text."""
    counts = [line.count(delimiter) for line in lines if line.strip()]
    # A script may leave out the empty cells at the end of a row.
    return delimiter in "\t|" and min(counts, default=0) > (width - 1) * 2 / 3 > 0


def _unquoted_cells(line: str, delimiter: str) -> list[str]:
    """A quote is text, unless it and its partner stand round one cell."""
    cells = line.rstrip("\n").split(delimiter)
    return [
        cell[1:-1].replace('""', '"') if _QUOTED_CELL.fullmatch(cell) else cell for cell in cells
    ]


def _despite_quotes(
    lines: list[str], delimiter: str, width: int, place: str, at_end: bool
) -> list[list[str]]:
    """The rows in lines whose quotes break the rules, or none where that would be a guess."""
    may_be_cut = at_end and not lines[1:] and not lines[0].endswith("\n")
    if not may_be_cut and _are_whole_rows(lines, delimiter, width):
        return [_unquoted_cells(line, delimiter) for line in lines]
    if at_end:
        raise KGError(f"{place}: the file is cut short, or a quote in this row is never closed.")
    return [_lenient_cells(lines[0], delimiter)] if len(lines) == 1 else []
