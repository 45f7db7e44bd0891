"""Surveys against labelled topics: python -m benchmarks.survey ICLR2025.kg [LABELS.jsonl.gz]

The graph holds the labelled papers among others. Each topic of the labels is surveyed, and only
labelled papers count towards recall and precision.
"""

import argparse
from pathlib import Path

import kg
from benchmarks.score import read_labels

DEV = Path(__file__).parents[1] / "data/labels/dev-full.jsonl.gz"


def percent(part: int, whole: int) -> str:
    return f"{100 * part / max(whole, 1):.1f}% ({part:,} of {whole:,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph")
    parser.add_argument("labels", type=Path, nargs="?", default=DEV)
    arguments = parser.parse_args()
    graph, labels = kg.open(arguments.graph), read_labels(arguments.labels)
    wanted = {(topic, paper) for paper, label in labels.items() for topic in label["topics"]}
    topics = sorted({topic for topic, _ in wanted})
    rows = [(topic, row) for topic in topics for row in graph.survey(f"topic:{topic}")]
    print(f"{len(topics)} surveys with {len(rows):,} rows")
    sure = [(topic, row) for topic, row in rows if not row["doubtful"]]
    for name, some in (("All rows", rows), ("Rows not marked doubtful", sure)):
        listed = {(topic, row["paper_id"]) for topic, row in some if row["paper_id"] in labels}
        right = len(listed & wanted)
        print(
            f"{name}: recall {percent(right, len(wanted))}, precision {percent(right, len(listed))}"
        )
    for column in ("problem", "contribution", "finding"):
        print(f"With a {column}: {percent(sum(bool(row[column]) for _, row in rows), len(rows))}")


if __name__ == "__main__":
    main()
