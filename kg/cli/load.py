"""`kg load`."""

import argparse
from typing import NoReturn

from kg.api.graph import Graph
from kg.cli.progress import progress_bar
from kg.errors import UsageError
from kg.neo4j.connection import DEFAULT_URI


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--uri", help=f"Neo4j's address (default: NEO4J_URI, or {DEFAULT_URI})")
    parser.add_argument(
        "--database", metavar="NAME", help="(default: NEO4J_DATABASE, or the server's own default)"
    )
    # Left unknown, this flag would be printed back by argparse together with its value.
    parser.add_argument("--password", type=_refuse_password, help=argparse.SUPPRESS)


def _refuse_password(_: str) -> NoReturn:
    raise UsageError("A password is no flag, since others could see it. Set NEO4J_PASSWORD.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_arguments(parser)
    parser.add_argument("-p", type=_refuse_password, help=argparse.SUPPRESS)  # as in cypher-shell
    parser.add_argument(
        "--replace",
        action="store_true",
        help="load over another file's graph, or lose what you added to nodes that go",
    )
    parser.epilog = "The user and the password come from NEO4J_USERNAME and NEO4J_PASSWORD."


def run(arguments: argparse.Namespace) -> None:
    with progress_bar("Loading", before="Loading", after="Indexing") as progress:
        counts = Graph(arguments.graph).load_neo4j(
            arguments.uri, database=arguments.database, replace=arguments.replace, progress=progress
        )
    print(
        "Neo4j holds the graph's {nodes:,} nodes and {edges:,} edges: "
        "{added:,} added, {updated:,} updated, {removed:,} removed.".format_map(counts)
    )
    if counts["detached"]:
        print(f"Edges of your own that went with a removed node: {counts['detached']:,}.")
