"""Makes `data/lexicon.tsv` from a large graph: `python -m kg.resolve.harvest GRAPH.kg OUT.tsv`."""

import argparse
from pathlib import Path

from kg.files.atomic import replacing
from kg.resolve.harvest import harvest
from kg.resolve.lexicon import COLUMNS, shipped_lexicon
from kg.store.graph_file import open_store
from kg.store.snapshot import collector_paused


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    with open_store(arguments.graph) as store, collector_paused():
        entries = harvest(list(store.papers()), shipped_lexicon())
    with replacing(arguments.out) as scratch:
        rows = ["\t".join(COLUMNS), *(entry.row() for entry in entries)]
        scratch.write_text("\n".join(rows) + "\n", encoding="utf-8", newline="\n")
    print(f"{arguments.out}: {len(entries):,} entries")


if __name__ == "__main__":
    main()
