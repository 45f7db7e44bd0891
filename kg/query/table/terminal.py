"""Rows drawn to fit a terminal."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kg.query.table.cells import cell_text, is_number
from kg.query.table.rows import Rows

_GAP = 2
_NARROWEST = 20  # a column wrapped any narrower is hard to read
_MOST_LINES_A_ROW = 5


def print_rows(rows: Rows, console: Console) -> None:
    """A table if the columns fit side by side, or else a block for each row."""
    names = [cell_text(name) for name in rows.columns]
    for headers in (names, [name.replace("_", "_\n") for name in names]):
        if widths := _fitted_widths(rows, headers, console.width):
            console.print(_table(rows, headers, widths))
            return
    print_blocks(rows, console)


def _fitted_widths(rows: Rows, headers: list[str], room: int) -> list[int] | None:
    lengths = [[cell_len(cell_text(row[name])) for row in rows] for name in rows.columns]
    wanted = [
        max([1, *map(cell_len, header.splitlines()), *its])
        for header, its in zip(headers, lengths, strict=True)
    ]
    room -= _GAP * (len(wanted) - 1)
    for cap in range(room, _NARROWEST - 1, -1):
        widths = [min(cap, width) for width in wanted]
        if sum(widths) <= room:
            too_tall = any(sum(its) > len(its) * cap * _MOST_LINES_A_ROW for its in lengths)
            return None if too_tall else widths
    return None


def _table(rows: Rows, headers: list[str], widths: list[int]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for name, header, width in zip(rows.columns, headers, widths, strict=True):
        numeric = any(is_number(row[name]) for row in rows)
        table.add_column(
            Text(header), width=width, overflow="fold", justify="right" if numeric else "left"
        )
    for row in rows:
        table.add_row(*(Text(cell_text(value)) for value in row.values()))
    return table


def print_blocks(rows: Rows, console: Console) -> None:
    label_width = min(_NARROWEST, max(map(cell_len, rows.columns), default=0))
    for place, row in enumerate(rows):
        block = Table.grid(padding=(0, _GAP, 0, 0))
        block.add_column(style="bold", width=label_width, overflow="fold")
        block.add_column(overflow="fold")
        for name, value in row.items():
            if text := cell_text(value):
                block.add_row(Text(cell_text(name)), Text(text))
        if place:
            console.print()
        console.print(block)
