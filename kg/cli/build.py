"""`kg build`."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace

import kg
from kg.cli.progress import progress_bar


def _column(text: str) -> tuple[str, str]:
    field, equals, name = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f'"{text}" is not FIELD=NAME, as in abstract=Summary')
    return field, name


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
    parser.add_argument("--model", metavar="DIR", help="weights that you trained")
    parser.add_argument(
        "--corrections", metavar="FILE", help="a TOML file that the graph keeps and replays"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="extract on this Dask cluster")
    parser.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="FIELD=NAME",
        help="which column or key holds a field, as in abstract=Summary",
    )


def run(arguments: Namespace) -> None:
    with progress_bar("Extracting") as progress:
        graph = kg.build(
            arguments.inputs,
            arguments.graph,
            workers=arguments.workers,
            model=arguments.model,
            corrections=arguments.corrections,
            columns=dict(arguments.column),
            scheduler=arguments.scheduler,
            progress=progress,
        )
    assert graph.summary
    print(graph.summary)
    name = graph.summary.graph.leading_name
    where = "" if arguments.graph == "graph.kg" else f" -g {shlex.quote(arguments.graph)}"
    commands = [f"show {shlex.quote(name)}"] if name else []
    print(
        "\nTry next:",
        *(f"kg {one}{where}" for one in [*commands, "view", "query --list"]),
        sep="\n  ",
    )
