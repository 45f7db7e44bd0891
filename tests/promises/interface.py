"""All that a program may rely on, a line each. `python -m tests.promises.interface` prints it."""

import argparse
import dataclasses
import inspect
from pathlib import Path
from tempfile import TemporaryDirectory

import kg
from kg.api.exporting import Exported
from kg.api.summary import Summary
from kg.cli import make_parser
from kg.query.questions import find_question, list_questions
from kg.query.table.rows import Rows
from kg.schema import EDGES, NODES
from tests.small_graph import small_graph

# Something of each type in the small graph, for the questions that take a name.
_NAMES = {
    "Method": "DPO",
    "Model": "Llama 3",
    "Benchmark": "GSM8K",
    "Task": "safety alignment",
    "Paper": "p1",
    "Topic": "Bandits",
}


def _signature(name, function):
    yield f"python {name}"
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        position = "keyword" if one.kind == one.KEYWORD_ONLY else f"at {place}"
        default = "" if one.default is one.empty else f" = {one.default!r}"
        if one.name != "self":
            yield f"python {name} {one.name} {position}{default}"


def library_lines():
    for name in kg.__all__:
        public = getattr(kg, name)
        yield from (
            _signature(f"kg.{name}", public)
            if inspect.isfunction(public)
            else [f"python kg.{name}"]
        )
    for owner in (kg.Graph, Rows, kg.Survey):
        for name, member in vars(owner).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                yield from _signature(f"{owner.__name__}.{name}", member)
    for owner in (Summary, Exported):
        yield from (f"python {owner.__name__}.{field.name}" for field in dataclasses.fields(owner))


def command_lines(parser=None):
    parser = parser or make_parser()
    yield f"command {parser.prog}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            yield from (line for inner in action.choices.values() for line in command_lines(inner))
        elif action.dest != "help" and action.help != argparse.SUPPRESS:
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"command {parser.prog} {flag}"
                yield from (
                    f"command {parser.prog} {flag} {choice}" for choice in action.choices or ()
                )


def question_lines(graph):
    for question in list_questions():
        name = question["name"]
        yield from (
            f"question {name} takes {word.split('=')[0]}"
            for word in question["parameters"].split()
            if "=" in word
        )
        names = {
            key: _NAMES[types[0]] for key, types in find_question(name, False).name_types.items()
        }
        yield from (
            f"question {name} gives {column}" for column in graph.query(name, names).columns
        )


def graph_lines():
    for kind in (*NODES.values(), *EDGES.values()):
        yield f"graph {':'.join(getattr(kind, 'labels', [kind.name]))}"
        yield from (f"graph {kind.name}.{one.name} {one.kind}" for one in kind.properties)


def interface(graph):
    return sorted({*library_lines(), *command_lines(), *question_lines(graph), *graph_lines()})


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(*interface(small_graph(Path(folder, "graph.kg"))), sep="\n")
