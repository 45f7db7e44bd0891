"""`kg remove`."""

from argparse import ArgumentParser, Namespace

import kg
from kg.cli.progress import busy


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a paper's id, DOI or arXiv id")


def run(arguments: Namespace) -> None:
    with busy("Joining"):
        graph = kg.remove(arguments.ids, arguments.graph)
    print(f"Removed {', '.join(arguments.ids)}.\n{graph.summary}")
