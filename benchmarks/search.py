"""How often a search finds its paper: python -m benchmarks.search ICLR2025.kg

Each search in searches/ is model-written, for one paper of ICLR 2025 picked at random. The ranking
was chosen on tuning.tsv, so the figure to quote is that of held-out.tsv.
"""

import argparse
from pathlib import Path

import kg

SEARCHES = Path(__file__).with_name("searches")


def read_searches(name: str) -> list[list[str]]:
    """Each as a paper's id and the words."""
    _, *lines = (SEARCHES / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def tally(name: str, found: list[tuple[str, list[str]]]) -> str:
    """Of searches, each given as the wanted paper and those that were listed."""
    first, in_ten = (sum(wanted in ids[:most] for wanted, ids in found) for most in (1, 10))
    return f"{name}: of {len(found)} searches, {first} first and {in_ten} in the first ten"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph")
    graph = kg.open(parser.parse_args().graph)
    for name in ("tuning", "held-out"):
        found = [
            (wanted, [row["paper_id"] for row in graph.search(words, limit=10)])
            for wanted, words in read_searches(name)
        ]
        print(tally(name, found))


if __name__ == "__main__":
    main()
