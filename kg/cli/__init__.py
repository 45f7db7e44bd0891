"""The `kg` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from kg.errors import KGError, UsageError

_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)

COMMANDS = {
    "build": "add or update the papers of files, folders or standard input",
    "remove": "take papers out, with all that only they said",
    "search": "find papers by your own words, a name or an author",
    "survey": "list every paper on a topic, as a table that can be cited",
    "query": "answer a named question, Cypher or SPARQL",
    "show": "print the card of an entity, a topic or a paper",
    "export": "write the graph as a page, RDF, GraphML or JSON",
    "view": "write the page and open it in a browser",
    "load": "make Neo4j hold this graph",
    "mcp": "serve the graph, read-only, to an assistant (Model Context Protocol)",
    "fetch": "download a conference's papers, or a list from OpenReview or arXiv",
}


def make_parser(only: str | None = None) -> argparse.ArgumentParser:
    """With `only`, no other command's module is imported, so that a command starts quickly."""
    parser = argparse.ArgumentParser(
        prog="kg", description="A typed knowledge graph from machine-learning paper abstracts."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.add_argument(
            "-g",
            "--graph",
            default="graph.kg",
            metavar="FILE",
            help="the graph (default: graph.kg)",
        )
        if only in (None, name):
            module = import_module(f"kg.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    atexit.register(gc.freeze)  # or the interpreter goes over all of spaCy before it exits
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe's default encoding may not hold a name such as R²-Guard.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = make_parser(words[0] if words else "").parse_args(words)
        arguments.run(arguments)
        sys.stdout.flush()
    except KGError as error:
        print(f"kg: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("kg: stopped.", file=sys.stderr)
        return 130
    except OSError as error:  # of standard output: the library reports its own
        if error.errno in _PIPE_CLOSED:  # as in `kg query ... | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"kg: {error.strerror or error}.", file=sys.stderr)
        return 1
    return 0
