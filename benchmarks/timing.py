"""What the benchmarks share: real abstracts to build, and a command's time and memory."""

import gzip
import random
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.gigabytes:5.2f} GB"


def measure(label: str, *command: str | Path) -> Cost:
    """A new process, start-up included; its memory is the most that it was seen to hold."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{label}: failed")
    cost = Cost(time.perf_counter() - started, peak / 1e9)
    print(f"{label:42}{cost}", flush=True)
    return cost


def measure_kg(label: str, *arguments: str | Path) -> Cost:
    return measure(label, sys.executable, "-m", "kg", *arguments)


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
