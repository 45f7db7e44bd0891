"""Joining ten times a graph's papers: python -m benchmarks.tenfold FIELD.kg

Nothing is extracted. The stored extractions are copied, and each copy has its own ids and its own
spelling of every name that a paper coins.
"""

import shutil
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.timing import Cost, given_graph, measure_kg
from kg.records import Extraction, Paper
from kg.store.graph_file import open_store
from kg.store.identity import digest
from kg.store.merging import Held
from kg.store.snapshot import cache_folder

_FIRST_LETTERS = "BFHJKQWXZ"  # of the nine copies' coined names


def varied(paper: Paper, found: Extraction, letter: str) -> tuple[Paper, Extraction]:
    entities = tuple(
        replace(one, forms=tuple(letter + form for form in one.forms))
        if one.named and one.role == "proposes"
        else one
        for one in found.entities
    )
    abstract = f"{paper.abstract} {letter}"
    copy = replace(paper, id=f"{paper.id}-{letter}", abstract=abstract, doi=None, arxiv=None)
    return copy, replace(found, entities=entities)


def multiply(graph: Path) -> None:
    with open_store(graph) as store:
        originals, model = store.papers(), store.setting("model")
        for letter in _FIRST_LETTERS:
            copies = [varied(*record, letter) for record in originals]
            store.save_extractions(model, ((digest(paper.text), found) for paper, found in copies))
            with store.changing():
                store.replace([], [Held(paper.id, paper, letter) for paper, _ in copies])


def join_anew(label: str, graph: Path) -> Cost:
    cost = measure_kg(label, "build", "-g", graph)
    shutil.rmtree(cache_folder(graph))
    return cost


def main() -> None:
    field = given_graph(__doc__)
    with TemporaryDirectory(dir=field.parent) as folder:
        once, tenfold = (Path(shutil.copy(field, Path(folder, name))) for name in ("1.kg", "10.kg"))
        multiply(tenfold)
        # On both sides of the long run, since a machine's speed drifts.
        before = join_anew("joining the graph", once)
        large = join_anew("joining ten times its papers", tenfold)
        after = join_anew("joining the graph again", once)
    growth = large.seconds / mean([before.seconds, after.seconds])
    print(f"Ten times the papers take {growth:.1f} times as long, in {large.gigabytes:.2f} GB")


if __name__ == "__main__":
    main()
