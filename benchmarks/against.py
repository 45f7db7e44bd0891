"""`kg build` against an earlier commit's: python -m benchmarks.against CORPORA CHECKOUT

Both build the same 1,000 abstracts of ICLR 2025, start-up included, in the order A B B A, so that
a machine that drifts in speed favours neither.
"""

import argparse
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import ABSTRACTS
from benchmarks.timing import measure, shuffled_records, write_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("checkout", type=Path, help="its dependencies must be installed too")
    arguments = parser.parse_args()
    records = shuffled_records(arguments.corpora, "iclr2025")[:ABSTRACTS]
    trees = {"this one": Path(__file__).parents[1], "the earlier": arguments.checkout.resolve()}
    seconds: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        source = write_lines(Path(folder, "papers.jsonl"), records)
        for run, name in enumerate([*trees, *reversed(trees)]):
            with chdir(trees[name]):  # `-m` looks there first
                build = "-m", "kg", "build", source, "-g", Path(folder, f"{run}.kg")
                seconds[name] += measure(name, sys.executable, *build).seconds
    print(f"This one is {seconds['the earlier'] / seconds['this one']:.2f} times as fast")


if __name__ == "__main__":
    main()
