"""Trains an extractor and writes the folder that `kg build --model` takes."""

import argparse
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import AutoModel

from kg.errors import KGError
from kg.extract.features.terms import Terms
from kg.extract.features.tokens import Featurizer
from kg.extract.features.words import split_words
from kg.extract.model import Model
from kg.extract.pools import default_workers
from kg.files.shipped import shipped
from kg.read import read_input
from kg.records import Paper
from kg.train.calibrate import calibrate
from kg.train.export import export_networks
from kg.train.fit import Job, fit
from kg.train.labels import Labelled, join_labels
from kg.train.network import Network
from kg.train.tables import LabelCounts, count_usage

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
STEPS = 3200
HELD_OUT = ("ACL 2022", "ECCV 2024", "ICLR 2021")
_EVERY_NTH_HELD_OUT = 12


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m kg.train", description=__doc__)
    parser.add_argument(
        "texts", nargs="+", help="the labelled abstracts, and any others to count terms in"
    )
    parser.add_argument(
        "--labels", nargs="+", type=Path, default=sorted(shipped("data/labels").glob("train*"))
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--encoder", default=ENCODER, help="a BERT-shaped model on the Hugging Face hub"
    )
    parser.add_argument("--steps", type=int, default=STEPS, help="of nine abstracts each")
    parser.add_argument("--workers", type=int, default=default_workers())
    parser.add_argument(
        "--hold-out", nargs="*", default=HELD_OUT, metavar='"VENUE YEAR"', help="to calibrate on"
    )
    parser.add_argument(
        "--checkpoint",
        type=Path,
        default=Path("checkpoint.pt"),
        help="a run goes on from this file if it is there",
    )
    return parser


def _split(examples: list[Labelled], venues: list[str]) -> tuple[list[Labelled], list[Labelled]]:
    """Whole venues are held out where the labels have them, since users bring new venues."""
    held = [one for one in examples if f"{one.paper.venue} {one.paper.year}" in venues]
    held = held or examples[::_EVERY_NTH_HELD_OUT]
    ids = {one.paper.id for one in held}
    return [one for one in examples if one.paper.id not in ids], held


def train(arguments: argparse.Namespace) -> None:
    arguments.out.mkdir(parents=True, exist_ok=True)  # so that a bad path shows now, not in an hour
    papers = [
        one for source in arguments.texts for one in read_input(source) if isinstance(one, Paper)
    ]
    examples, held_out = _split(join_labels(arguments.labels, papers), arguments.hold_out)
    if not examples:
        raise KGError("No labelled abstracts to train on: name their files with --labels.")
    print(f"{len(examples):,} abstracts to train on, {len(held_out):,} held out", file=sys.stderr)
    tokenizer = Tokenizer.from_file(hf_hub_download(arguments.encoder, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    network = Network(AutoModel.from_pretrained(arguments.encoder))
    usage, counts = count_usage(paper.text for paper in papers), LabelCounts(examples)
    fit(
        network,
        Job(
            examples,
            counts,
            usage,
            tokenizer,
            arguments.steps,
            arguments.workers,
            arguments.checkpoint,
        ),
    )

    folder, terms = arguments.out, Terms(usage, counts.table(range(len(examples))))
    (folder / "calibration.json").unlink(
        missing_ok=True
    )  # written last: a half-made folder is refused
    terms.save(folder / "terms.npz")
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    export_networks(network, Featurizer(tokenizer), terms, folder)
    model = Model(folder)
    judged = [(one, model.judge(split_words(one.paper.text))) for one in held_out]
    calibrate(judged).save(folder / "calibration.json")
    arguments.checkpoint.unlink()
    print(f"Wrote {folder}")


if __name__ == "__main__":
    try:
        train(_parser().parse_args())
    except (KGError, OSError) as error:
        sys.exit(f"kg.train: {error}")
