"""`kg view`."""

import sys
from argparse import ArgumentParser, Namespace

import kg
from kg.cli.progress import busy


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="*", metavar="NAME", help="the entity, topic or paper to open at"
    )


def run(arguments: Namespace) -> None:
    with busy("Writing"):
        page = kg.open(arguments.graph).view(" ".join(arguments.name) or None)
    if page.left_out:
        print(page.left_out, file=sys.stderr)
    print(page.path)
