"""Cold starts, against importing spaCy: python -m benchmarks.questions GRAPH.kg

A cold start is a new process on a graph as `kg build` leaves it. The aim is a ratio of at most 2,
and of at most 1 for a search or a survey.
"""

import argparse
import statistics
import subprocess
import sys
import time

from kg.api.graph import Graph
from kg.query.questions import list_questions

FINDING = {
    "kg search": ["search", "making a model forget its training data without retraining"],
    "kg survey, a topic": ["survey", "preference optimization"],
    "kg survey, words": ["survey", "quantizing diffusion models"],
}


def median_seconds(arguments: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    for first in (Graph(arguments.graph).search, Graph(arguments.graph).show):
        first("LLM")  # which makes the indexes and the image
    baseline = median_seconds(["-c", "import spacy"], arguments.runs)
    print(f"{'import spacy':22}{baseline:6.2f} s")
    ratios = {}
    questions = {row["name"]: ["query", row["name"]] for row in list_questions()}
    for name, words in (questions | FINDING).items():
        command = ["-m", "kg", *words, "-g", arguments.graph]
        try:
            seconds = median_seconds(command, arguments.runs)
        except subprocess.CalledProcessError as failure:
            print(f"{name:22}not timed: {failure.stderr.decode().strip()}")
            continue
        ratios[name] = seconds / baseline
        print(f"{name:22}{seconds:6.2f} s  {ratios[name]:.2f} times")
    slowest = max(ratios, key=ratios.__getitem__)
    print(f"Slowest of {len(ratios)}: {slowest}, {ratios[slowest]:.2f} times `import spacy`")


if __name__ == "__main__":
    main()
