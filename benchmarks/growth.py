"""A day's papers on top of a whole field: python -m benchmarks.growth FIELD.kg

It takes 100 papers out of a copy of the graph, joins the rest from nothing and asks a question.
Then it adds the 100, which are extracted again, and asks again.
"""

import json
import random
import shutil
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Cost, given_graph, measure_kg, write_lines
from kg.store.graph_file import open_store

ADDED = 100
QUESTION = ("query", "who-beats", "-p", "name=DPO")


def take_out(graph: Path, file: Path) -> Path:
    with open_store(graph) as store, store.changing():
        taken = random.Random(0).sample(store.held(), ADDED)
        store.replace(taken, [])
    return write_lines(file, [json.dumps(asdict(one.with_id)).encode() for one in taken])


def build_and_ask(label: str, graph: Path, *inputs: Path) -> Cost:
    built = measure_kg(label, "build", *inputs, "-g", graph)
    return built + measure_kg("  and a first question", *QUESTION, "-g", graph)


def main() -> None:
    field = given_graph(__doc__)
    with TemporaryDirectory(dir=field.parent) as folder:
        graph = Path(shutil.copy(field, folder))
        more = take_out(graph, Path(folder, "more.jsonl"))
        whole = build_and_ask("joining from nothing", graph)
        added = build_and_ask(f"adding {ADDED} papers", graph, more)
        measure_kg("  and another", *QUESTION, "-g", graph)
    share = added.seconds / whole.seconds
    print(f"Adding and asking takes {share:.1%} of joining and asking, in {added.gigabytes:.2f} GB")


if __name__ == "__main__":
    main()
