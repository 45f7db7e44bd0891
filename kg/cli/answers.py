"""The flags and the printing that several commands share."""

import sys
from argparse import ArgumentParser

from kg.api.graph import TIMEOUT_SECONDS
from kg.query.table.cells import printable
from kg.query.table.rows import FORMATS, Rows


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=FORMATS, default="table", help="of what is printed (default: table)"
    )


def add_venue_and_year(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--venue", action="append", default=[], metavar="NAME", help="only papers of this venue"
    )
    parser.add_argument(
        "--year", action="append", default=[], type=int, help="only papers of this year"
    )


def add_topic(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--topic", action="append", default=[], metavar="NAME", help="only papers of this topic"
    )


def add_timeout(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=float,
        default=TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="stop a query that takes longer (default: %(default)g)",
    )


def print_answer(rows: Rows, format: str) -> None:
    if format == "table" and sys.stdout.isatty():
        from rich.console import Console

        from kg.query.table.terminal import print_rows

        print_rows(rows, Console())
    else:
        sys.stdout.write(rows.to_text(format))
    sys.stdout.flush()
    print_notes(rows)


def print_notes(rows: Rows) -> None:
    for note in rows.notes if rows else [*rows.notes, "No rows."]:
        print(printable(note), file=sys.stderr)
