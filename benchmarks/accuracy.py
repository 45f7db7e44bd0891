"""A built graph against labels: python -m benchmarks.accuracy LABELS.jsonl.gz [--coarse]

The label file must hold the abstracts too. Prints the scores, then the precision of facts by
their confidence.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import kg
from benchmarks import score

FIGURES = ("roles", "relations", "results")  # the three kinds of fact that carry a confidence
LEVELS = (0.0, 0.5, 0.7, 0.9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--coarse", action="store_true", help="for labels without Model and Metric")
    parser.add_argument("--model", help="other weights than the shipped ones")
    arguments = parser.parse_args()
    labels = score.read_labels(arguments.labels)
    with TemporaryDirectory() as folder:
        graph = kg.build(arguments.labels, Path(folder, "graph.kg"), model=arguments.model)
        found = {
            level: score.read_graph(
                graph.export(Path(folder, "graph.json"), min_confidence=level).path
            )
            for level in LEVELS
        }
    print(score.table((score.coarse if arguments.coarse else score.score)(labels, found[0.0])))
    if arguments.coarse:
        return
    for level, papers in found.items():
        scores = score.score(labels, papers)
        counts = Counter(
            figure for paper in papers.values() for figure, _ in set(score.facts(paper, int))
        )
        cells = [f"{figure} {scores[figure][0]:.1f} of {counts[figure]}" for figure in FIGURES]
        print(f"Precision from confidence {level}: {', '.join(cells)}")


if __name__ == "__main__":
    main()
