"""`kg survey`."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import groupby
from operator import itemgetter

from kg.api.graph import Graph
from kg.cli.answers import add_format, add_venue_and_year, print_answer, print_notes
from kg.query.survey.result import ENDINGS, Survey
from kg.query.table.cells import printable
from kg.query.table.rows import Rows


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "what", nargs="+", metavar="WHAT", help="a topic, an area, an entity or some words"
    )
    add_venue_and_year(parser)
    parser.add_argument("--sure", action="store_true", help="leave out the doubtful papers")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help=f"its ending gives the format: {' '.join(ENDINGS)}; a .tex gets a .bib beside it",
    )
    add_format(parser)
    parser.add_argument("--force", action="store_true", help="write over a file of your own")


def run(arguments: Namespace) -> None:
    survey = Graph(arguments.graph).survey(
        " ".join(arguments.what), venues=arguments.venue, years=arguments.year, sure=arguments.sure
    )
    if arguments.output is not None:
        files = " and ".join(map(str, survey.save(arguments.output, force=arguments.force)))
        sys.stdout.write(survey.overview)
        survey.notes.append(f"Wrote {files}.")
        print_notes(survey)
    elif arguments.format == "table" and sys.stdout.isatty():
        _draw(survey)
        print_notes(survey)
    else:
        print_answer(survey, arguments.format)


def _draw(survey: Survey) -> None:
    from rich.console import Console
    from rich.text import Text

    from kg.query.table.terminal import print_blocks

    console = Console()
    console.print(Text(survey.overview), end="")
    columns = [one for one in survey.columns if one not in ("group", "doubtful", "citekey")]
    for group, rows in groupby(survey, itemgetter("group")):
        console.print()
        console.rule(Text(printable(group)), align="left")
        print_blocks(Rows(columns, map(itemgetter(*columns), rows)), console)
