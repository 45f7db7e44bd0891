"""How a build's time and memory grow: python -m benchmarks.scale CORPORA FOLDER

FOLDER must be new. It keeps `small.kg`, and `field.kg`, the graph of all the corpora. With fewer
than 40,700 abstracts the first two sizes shrink to fit.
"""

import argparse
from pathlib import Path
from statistics import mean

from benchmarks.timing import Cost, measure_kg, shuffled_records, write_lines

CONFERENCE = 3_700


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    folder, records = arguments.folder, shuffled_records(arguments.corpora)
    folder.mkdir(parents=True)
    few = min(CONFERENCE, len(records) // 11)
    many = 10 * few
    small_graph, field = folder / "small.kg", folder / "field.kg"

    def build(label: str, part: slice, graph: Path) -> Cost:
        return measure_kg(
            label, "build", write_lines(folder / "papers.jsonl", records[part]), "-g", graph
        )

    small = build(f"{few:,} abstracts", slice(few), small_graph)
    again = build("the same again", slice(few), small_graph)
    large = build(f"{many:,} abstracts", slice(many), field)
    # On both sides of the long run, since a machine's speed drifts.
    small_after = build(f"{few:,} abstracts, anew", slice(few), folder / "small-after.kg")
    build(f"up to {len(records):,}", slice(many, None), field)
    growth = large.seconds / mean([small.seconds, small_after.seconds])
    print(f"Ten times the abstracts take {growth:.1f} times as long")
    print(f"An unchanged rebuild takes {again.seconds / small.seconds:.1%} of the first")


if __name__ == "__main__":
    main()
