"""Reading and writing the words of a command line."""

import os
import shlex
import subprocess
from argparse import ArgumentTypeError


def key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise ArgumentTypeError(f'"{text}" is not KEY=VALUE, as in name=DPO or abstract=Summary')
    return key, value


def try_next(graph: str, *commands: list[str]) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    where = [] if graph == "graph.kg" else ["-g", graph]
    return "\n  ".join(["\nTry next:", *(join(["kg", *words, *where]) for words in commands)])
