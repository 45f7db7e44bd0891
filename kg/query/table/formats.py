"""Rows as text. In every format a cell's text stays text."""

import csv
import html
import io
import json
import math
import re
from collections.abc import Callable
from typing import Any

import msgspec
from rich.cells import cell_len

from kg.errors import KGError
from kg.query.table.cells import UNPRINTABLE, cell_text, is_number
from kg.query.table.latex import latex_document

_Rows = list[dict[str, Any]]

_WIDEST_PADDING = 100  # one very long cell should not push every other row's columns away
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MARKDOWN_SIGN = re.compile(r"[\\|*`<>\[\]&$~]|(?<![^\W_])_|_(?![^\W_])")


def _lines(columns: list[str], rows: _Rows, show: Callable[[Any], str]) -> list[list[str]]:
    return [list(map(show, line)) for line in (columns, *(row.values() for row in rows))]


def _table(columns: list[str], rows: _Rows) -> str:
    """A line a row and nothing cut, for `grep` and `less -S`."""
    lines = _lines(columns, rows, cell_text)
    widths = [min(_WIDEST_PADDING, max(map(cell_len, cells))) for cells in zip(*lines, strict=True)]

    def aligned(line: list[str]) -> str:
        cells = zip(line, widths, strict=True)
        return "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in cells)

    return "".join(aligned(line).rstrip() + "\n" for line in lines)


def _csv(columns: list[str], rows: _Rows) -> str:
    def inert(value: Any) -> str:
        text = cell_text(value)
        return f"'{text}" if _FORMULA.match(text) and not is_number(value) else text

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_lines(columns, rows, inert))
    return text.getvalue()


def check_finite(value: Any) -> None:
    """msgspec writes null for what JSON lacks, which suits NaN but not an infinity."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_finite(item)
    elif isinstance(value, float) and math.isinf(value):
        raise KGError(
            "The answer holds an infinity, which JSON lacks. "
            "To get null from a division by zero, write `x / nullIf(y, 0)`."
        )


def _json(columns: list[str], rows: _Rows) -> str:
    check_finite(list(rows))
    text = msgspec.json.format(msgspec.json.encode(list(rows), enc_hook=str)).decode()
    escaped = (UNPRINTABLE.sub(lambda c: json.dumps(c[0])[1:-1], line) for line in text.split("\n"))
    return "\n".join(escaped) + "\n"


def markdown_text(value: Any) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", cell_text(value))


def _markdown(columns: list[str], rows: _Rows) -> str:
    return markdown_table(_lines(columns, rows, markdown_text))


def markdown_table(lines: list[list[str]]) -> str:
    """`lines` are the header and then the rows, in Markdown."""
    header, *body = lines
    return "".join(f"| {' | '.join(one)} |\n" for one in (header, ["---"] * len(header), *body))


def html_table(columns: list[str], rows: _Rows) -> str:
    """For a notebook; the classes keep it from reading dollar signs as mathematics."""

    def row(tag: str, line: list[str]) -> str:
        cells = (f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in line)
        return f"<tr>{''.join(cells)}</tr>"

    header, *body = _lines(columns, rows, lambda value: html.escape(cell_text(value)))
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><thead>{row("th", header)}</thead>'
        f"<tbody>{''.join(row('td', line) for line in body)}</tbody></table>"
    )


def _latex(columns: list[str], rows: _Rows) -> str:
    return latex_document(_lines(columns, rows, cell_text))


WRITERS = {"table": _table, "csv": _csv, "json": _json, "markdown": _markdown, "latex": _latex}
