"""`kg export`."""

import sys
from argparse import ArgumentParser, Namespace

import kg
from kg.api.formats import ENDINGS
from kg.cli.answers import add_topic, add_venue_and_year
from kg.cli.progress import busy


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", help=f"its ending gives the format: {' '.join(ENDINGS)}"
    )
    parser.add_argument(
        "--min-confidence",
        type=float,
        default=0.0,
        metavar="P",
        help="leave out less sure facts (0 to 1)",
    )
    add_venue_and_year(parser)
    add_topic(parser)
    parser.add_argument(
        "--entity",
        action="append",
        default=[],
        metavar="NAME",
        help="only papers that name it or a version of it",
    )
    parser.add_argument("--base-iri", metavar="IRI", help="what the nodes' IRIs begin with, in RDF")
    parser.add_argument("--force", action="store_true", help="write over a file that is no export")


def run(arguments: Namespace) -> None:
    with busy("Writing"):
        exported = kg.open(arguments.graph).export(
            arguments.out,
            min_confidence=arguments.min_confidence,
            venues=arguments.venue,
            years=arguments.year,
            entities=arguments.entity,
            topics=arguments.topic,
            base_iri=arguments.base_iri,
            force=arguments.force,
        )
    print(exported, file=sys.stderr)
