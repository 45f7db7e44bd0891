"""`kg mcp`."""

import sys
from argparse import ArgumentParser, Namespace

import kg
from kg.cli.answers import add_timeout


def add_arguments(parser: ArgumentParser) -> None:
    add_timeout(parser)


def run(arguments: Namespace) -> None:
    if sys.stdin.isatty():
        print(
            "An assistant's client starts this; see docs/mcp.md. Ctrl-D ends it.", file=sys.stderr
        )
    kg.serve_mcp(arguments.graph, timeout=arguments.timeout)
