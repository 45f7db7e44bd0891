"""`kg show`."""

import argparse
import shutil
import sys

from kg.api.graph import Graph


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="+", metavar="NAME", help="an entity, a topic, or a paper's id or title"
    )


def run(arguments: argparse.Namespace) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    print(Graph(arguments.graph).show(" ".join(arguments.name), width=width))
