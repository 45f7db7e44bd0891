"""`kg build`."""

from argparse import ArgumentParser, Namespace

import kg
from kg.cli.progress import progress_bar
from kg.cli.words import key_and_value, try_next


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a file, a folder, or - for standard input"
    )
    parser.add_argument(
        "--workers",
        type=int,
        metavar="N",
        help="threads that extract (default: one a core, up to 8)",
    )
    parser.add_argument(
        "--model",
        metavar="DIR",
        help='weights that you trained, which the graph remembers; or "shipped"',
    )
    parser.add_argument(
        "--corrections",
        action="append",
        metavar="FILE",
        help="a TOML file that the graph keeps and replays; may be repeated",
    )
    parser.add_argument(
        "--replace", action="store_true", help="let a record take the id of a different paper"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="extract on this Dask cluster")
    parser.add_argument(
        "--column",
        type=key_and_value,
        action="append",
        default=[],
        metavar="FIELD=NAME",
        help="which column or key holds a field, as in abstract=Summary",
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="of the files that are not Unicode, such as cp1252"
    )


def run(arguments: Namespace) -> None:
    with progress_bar("Extracting", before="Building", after="Joining") as progress:
        graph = kg.build(
            arguments.inputs,
            arguments.graph,
            workers=arguments.workers,
            model=arguments.model,
            corrections=arguments.corrections,
            columns=dict(arguments.column),
            encoding=arguments.encoding,
            scheduler=arguments.scheduler,
            replace=arguments.replace,
            progress=progress,
        )
    assert graph.summary
    print(graph.summary)
    name = graph.summary.graph.leading_name
    show = [["show", name]] if name else []
    print(try_next(arguments.graph, *show, ["view"], ["query", "--list"]))
