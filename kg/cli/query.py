"""`kg query`."""

import argparse

import kg
from kg.api.graph import Graph
from kg.cli.answers import add_format, add_timeout, print_answer
from kg.cli.load import add_server_arguments
from kg.cli.progress import progress_bar
from kg.cli.words import key_and_value
from kg.errors import UsageError
from kg.query.parameters import CommandLineValue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "query",
        nargs="?",
        metavar="QUERY",
        help="a question's name, Cypher text, or a .cypher or .rq file",
    )
    parser.add_argument("--list", action="store_true", help="list the questions")
    parser.add_argument(
        "-p",
        "--param",
        action="append",
        default=[],
        type=key_and_value,
        metavar="KEY=VALUE",
        help="a parameter of the query; give it once for each",
    )
    add_format(parser)
    parser.add_argument("--plot", metavar="FILE", help="also draw the answer: .png, .svg or .pdf")
    parser.add_argument("--force", action="store_true", help="write over a file that is no plot")
    parser.add_argument(
        "--sparql", action="store_true", help="QUERY is SPARQL, or names a question's SPARQL twin"
    )
    add_timeout(parser)
    parser.add_argument("--neo4j", action="store_true", help="ask Neo4j, after `kg load`")
    add_server_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.list == (arguments.query is not None):
        raise UsageError("Give either a QUERY or --list, which shows the ready questions.")
    if arguments.list:
        rows = kg.questions()
    else:
        with progress_bar("Indexing for SPARQL", after="Answering") as progress:
            rows = Graph(arguments.graph).query(
                arguments.query,
                {key: CommandLineValue(value) for key, value in arguments.param},
                sparql=arguments.sparql,
                neo4j=arguments.neo4j,
                uri=arguments.uri,
                database=arguments.database,
                timeout=arguments.timeout,
                progress=progress,
            )
    if arguments.plot is not None:
        rows.plot(arguments.plot, force=arguments.force)
        rows.notes.append(f"Wrote {arguments.plot}.")
    print_answer(rows, arguments.format)
