"""`kg build` against BERT, our bare model, one worker and Dask: python -m benchmarks.speed CORPORA

Every figure is for the same 1,000 abstracts of ICLR 2025, in a new process, start-up included.
"""

import argparse
import copy
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.cluster import local_cluster
from benchmarks.timing import measure, measure_kg, shuffled_records, write_lines
from kg import open as open_graph
from kg.extract.features.words import split_words
from kg.extract.model import Model
from kg.extract.pools import default_workers
from kg.extract.weights import SHIPPED
from kg.read import read_input
from kg.records import Paper

ABSTRACTS = 1000

# Less than any BERT-base extractor must do: one pass, in batches of like length.
BERT = """
import json, sys, torch, transformers
transformers.logging.set_verbosity_error()
name = "google-bert/bert-base-uncased"
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModel.from_pretrained(name)
texts = sorted(json.load(open(sys.argv[1])), key=lambda text: len(tokenizer.tokenize(text)))
with torch.inference_mode():
    for start in range(0, len(texts), 8):
        batch = texts[start : start + 8]
        model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))
"""

# Every call that a build makes to the networks, and nothing else: the inputs are recorded.
BARE = """
import numpy, pickle, sys
from concurrent.futures import ThreadPoolExecutor
from kg.extract.model import open_session
from kg.extract.weights import NETWORKS, SHIPPED
sessions = {name: open_session(SHIPPED / f"{name}.onnx") for name in NETWORKS}
def run(calls):
    states = [sessions[name].run(None, inputs)[0][0] for name, inputs in calls if name == "encoder"]
    for name, inputs in calls[len(states) :]:
        sessions[name].run(None, inputs | {"states": numpy.concatenate(states)[: inputs["states"]]})
with ThreadPoolExecutor(int(sys.argv[2])) as threads:
    list(threads.map(run, pickle.load(open(sys.argv[1], "rb"))))
"""

Call = tuple[str, dict[str, Any]]


@dataclass
class Recorder:
    name: str
    session: Any
    calls: list[Call]

    def run(self, outputs: None, inputs: dict[str, Any]) -> Any:
        # Of the encoder's states only their number is kept: the bare model makes them again.
        kept = {key: len(value) if key == "states" else value for key, value in inputs.items()}
        self.calls.append((self.name, kept))
        return self.session.run(outputs, inputs)


def network_calls(model: Model, text: str) -> list[Call]:
    recording, calls = copy.copy(model), list[Call]()
    recording._sessions = {
        name: Recorder(name, own, calls) for name, own in model._sessions.items()
    }
    recording.predict(split_words(text))
    return calls


def compare(corpora: Path, torch_python: str | None, folder: Path) -> None:
    source = write_lines(folder / "papers.jsonl", shuffled_records(corpora, "iclr2025")[:ABSTRACTS])
    texts = [paper.text for paper in read_input(source) if isinstance(paper, Paper)]
    model, cores = Model(SHIPPED), default_workers()
    with ThreadPoolExecutor(cores) as threads:
        inputs = list(threads.map(lambda text: network_calls(model, text), texts))
    (folder / "inputs").write_bytes(pickle.dumps(inputs))
    (folder / "texts").write_text(json.dumps(texts), encoding="utf-8")

    def build(name: str, *options: str) -> float:
        return measure_kg(
            f"kg build, {name}", "build", source, "-g", folder / f"{name}.kg", *options
        ).seconds

    ours = build("all cores")
    bare = measure("the bare ONNX model", sys.executable, "-c", BARE, folder / "inputs", str(cores))
    ratios = {"the bare ONNX model": bare.seconds / ours}
    if torch_python:
        bert = measure("one pass of bert-base-uncased", torch_python, "-c", BERT, folder / "texts")
        ratios["bert-base-uncased in PyTorch"] = bert.seconds / ours
    two = ours if cores == 2 else build("two workers", "--workers", "2")
    one = build("one worker", "--workers", "1")
    with local_cluster(2) as cluster:
        dask = build("two Dask workers", "--scheduler", cluster.address)
    for rival, ratio in ratios.items():
        print(f"kg build is {ratio:.2f} times as fast as {rival}")
    print(f"Two workers are {one / two:.2f} times as fast as one")
    exports = {
        open_graph(graph).export(graph.with_suffix(".json")).path.read_bytes()
        for graph in folder.glob("*.kg")
    }
    print(f"Two Dask workers reach {two / dask:.0%} of two local ones")
    print(f"All builds give the same bytes: {len(exports) == 1}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "--torch-python", help="an interpreter with torch and transformers, for BERT"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        compare(arguments.corpora, arguments.torch_python, Path(folder))


if __name__ == "__main__":
    main()
