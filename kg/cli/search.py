"""`kg search`."""

from argparse import ArgumentParser, Namespace

from kg.api.graph import SEARCH_LIMIT, Graph
from kg.cli.answers import add_format, add_topic, add_venue_and_year, print_answer


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="WORDS", help="your own words, a name or an author"
    )
    parser.add_argument(
        "--limit",
        type=int,
        default=SEARCH_LIMIT,
        metavar="N",
        help="how many papers (default: %(default)s)",
    )
    add_venue_and_year(parser)
    add_topic(parser)
    add_format(parser)


def run(arguments: Namespace) -> None:
    rows = Graph(arguments.graph).search(
        " ".join(arguments.words),
        limit=arguments.limit,
        venues=arguments.venue,
        years=arguments.year,
        topics=arguments.topic,
    )
    print_answer(rows, arguments.format)
