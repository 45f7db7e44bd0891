"""What all tables share: finding the header, and making a paper of each row."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from kg.errors import KGError
from kg.read.columns import Columns
from kg.read.records import Records, listed
from kg.records import Paper, Skipped

ROWS_ABOVE_HEADER = 50
_LONGEST_NAME = 120
_NARROWEST_TABLE = 3  # a remark above the header may well fill two cells


class Row(NamedTuple):
    place: str
    cells: list[str]
    shared: Mapping[str, object] = {}  # the fields that its heading gives it


def header_scores(rows: list[list[str]], columns: Columns) -> list[int]:
    """The more fields that a row's cells name, the higher; the abstract counts most.

    A lone "Abstract" or "Text" below a row as wide as its own is a value, not a column's name.
    """
    scores, widest_above = [], 0
    for cells in rows:
        fields = columns.match(cell.strip() for cell in cells if len(cell) <= _LONGEST_NAME)
        width = sum(map(bool, cells))
        is_value = len(fields) == 1 and widest_above >= max(width, _NARROWEST_TABLE)
        scores.append(0 if is_value else len(fields) + 2 * ("abstract" in fields))
        widest_above = max(widest_above, width)
    return scores


def read_tables(tables: dict[str, list[Row]], records: Records) -> Iterator[Paper | Skipped]:
    """Several tables, each under its place. Those without an abstract column are reported."""
    refusals = {}
    for place, rows in tables.items():
        try:
            yield from read_rows(iter(rows), place, records)
        except KGError as error:
            refusals[place] = error
    if refusals and len(refusals) == len(tables):
        raise next(iter(refusals.values()))
    for place, refusal in refusals.items():
        yield Skipped(place, str(refusal).removeprefix(f"{place}: ").rstrip("."))


def read_rows(
    rows: Iterator[Row | Skipped], name: str, records: Records, delimiter: str | None = None
) -> Iterator[Paper | Skipped]:
    top = list(islice(rows, ROWS_ABOVE_HEADER))
    candidates = [row for row in top if isinstance(row, Row)]
    if not candidates:
        yield from (row for row in top if isinstance(row, Skipped))
        return
    scores = header_scores([row.cells for row in candidates], records.columns)
    best = candidates[scores.index(max(scores))]
    if not max(scores):
        best = max(candidates[:5], key=lambda row: sum(map(bool, row.cells)))
    header = _trimmed([cell.strip() for cell in best.cells])
    abstract = _abstract_column(header, name, records.columns)
    for row in chain(top[top.index(best) + 1 :], rows):
        if isinstance(row, Skipped):
            yield row
        elif _trimmed([cell.strip() for cell in row.cells]) != header:  # exports joined end to end
            yield _paper(row, header, abstract, records, delimiter)


def _trimmed(cells: list[str]) -> list[str]:
    filled = [number for number, cell in enumerate(cells, 1) if cell.strip()]
    return cells[: max(filled, default=0)]


def _abstract_column(header: list[str], name: str, columns: Columns) -> int:
    names = listed(header)
    if lacking := columns.lacking(header):
        raise KGError(f"{name}: has no column {lacking[0]!r}. Its columns are {names}.")
    found = columns.match(header).get("abstract")
    if not found:
        raise KGError(
            f"{name}: has no abstract column. Its columns are {names}. "
            "Name it with --column abstract=NAME."
        )
    if len(found) > len(set(found)):
        raise KGError(f"{name}: two columns are named {found[0]!r}. Rename or remove one.")
    return header.index(found[0])


def _paper(
    row: Row, header: list[str], abstract: int, records: Records, delimiter: str | None
) -> Paper | Skipped:
    cells = _trimmed(row.cells)
    if delimiter and len(cells) > len(header):
        # Either a spare cell at the end, or a delimiter left unquoted, which shifts the abstract.
        is_whole = cells[abstract].rstrip().endswith((".", "]")) or len(cells[abstract]) > 300
        if len(header) == 1:
            cells = [f"{delimiter} ".join(cells)]
        elif not is_whole:
            counts = f"{len(cells)} cells under a header of {len(header)}"
            return Skipped(row.place, f"{counts}: put quotes round those that hold {delimiter!r}")
    record = dict.fromkeys(header, "")
    for column, cell in zip(header, cells, strict=False):
        record[column] = record[column] or cell
    filled = {field: value for field, value in records.fields(record).items() if value}
    return records.paper({**row.shared, **filled}, row.place)
