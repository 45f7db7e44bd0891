"""`kg mcp`."""

import signal
import sys
from argparse import ArgumentParser, Namespace

import kg
from kg.cli.answers import add_timeout


def add_arguments(parser: ArgumentParser) -> None:
    add_timeout(parser)


def run(arguments: Namespace) -> None:
    if sys.stdin.isatty():
        print("Waiting for an assistant's client, which should start this itself.", file=sys.stderr)
    # With Python's handler, Ctrl-C would wait for the SDK's thread that reads the input.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        kg.serve_mcp(arguments.graph, timeout=arguments.timeout)
    finally:
        signal.signal(signal.SIGINT, handler)
