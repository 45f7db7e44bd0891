"""What the benchmarks share: real abstracts to build, and a command's time and memory."""

import argparse
import gzip
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kg.api.model_choice import remembered_model
from kg.store.graph_file import open_store


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float
    processor_seconds: float

    def __add__(self, other: "Cost") -> "Cost":
        """Of one command after another."""
        processor = self.processor_seconds + other.processor_seconds
        return Cost(self.seconds + other.seconds, max(self.gigabytes, other.gigabytes), processor)

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.gigabytes:5.2f} GB {self.processor_seconds:7.1f} CPU s"


def _childrens_seconds() -> float:
    return os.times().children_user + os.times().children_system


def measure(label: str, *command: str | Path) -> Cost:
    """A new process, start-up included; its memory is the most that it was seen to hold."""
    started, peak, used = time.perf_counter(), 0, _childrens_seconds()
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{label}: failed")
    cost = Cost(time.perf_counter() - started, peak / 1e9, _childrens_seconds() - used)
    print(f"{label:42}{cost}", flush=True)
    return cost


def measure_kg(label: str, *arguments: str | Path) -> Cost:
    return measure(label, sys.executable, "-m", "kg", *arguments)


def given_graph(description: str | None) -> Path:
    """That of the command line. Had another model read it, a build would extract every paper."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("graph", type=Path)
    graph: Path = parser.parse_args().graph
    with open_store(graph) as store:
        if remembered_model(store, graph).id != store.setting("model"):
            sys.exit(f"Another model read {graph}. Run `kg build -g {graph}` first.")
    return graph


def shuffled_records(corpora: Path, names: str = "*") -> list[bytes]:
    """Every line of a folder of gzipped JSON Lines, in an order that is the same each time."""
    files = sorted(corpora.glob(f"{names}.jsonl.gz"))
    lines = [
        line for file in files for line in gzip.decompress(file.read_bytes()).split(b"\n") if line
    ]
    random.Random(0).shuffle(lines)
    return lines


def write_lines(path: Path, lines: list[bytes]) -> Path:
    path.write_bytes(b"\n".join(lines))
    return path
