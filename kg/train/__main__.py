"""Trains an extractor and writes the folder that `kg build --model` takes."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import Tokenizer

from kg.errors import KGError
from kg.extract.features.terms import Table, Terms
from kg.extract.features.tokens import Featurizer
from kg.extract.features.words import split_words
from kg.extract.model import Model
from kg.extract.pools import default_workers
from kg.extract.weights import FEATURE_VERSION, FILES, Meta, read_meta, weights_folder
from kg.read import read_input
from kg.records import Paper
from kg.train.calibrate import calibrate
from kg.train.encoder import from_pretrained
from kg.train.export import export_networks, import_networks
from kg.train.fit import BATCH, BATCHES_A_STEP, Job, fit
from kg.train.labels import Labelled, join_labels, read_records, shipped_labels
from kg.train.network import Network
from kg.train.prune import pruned_encoder
from kg.train.tables import LabelCounts, count_usage
from kg.train.topics import fit_topic_terms

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
STEPS = 2500
HELD_OUT = ("ACL 2022", "COLM 2024", "ICLR 2021", "ICLR 2023")
_EVERY_NTH_HELD_OUT = 12


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m kg.train", description=__doc__)
    parser.add_argument(
        "texts", nargs="+", help="the labelled abstracts, and any others to count terms in"
    )
    parser.add_argument("--labels", nargs="+", type=Path, default=shipped_labels())
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--encoder", default=ENCODER, help="a BERT-like model, on the Hugging Face hub or on disk"
    )
    start.add_argument(
        "--from", dest="start", metavar="DIR", help="go on from this model, with its term counts"
    )
    parser.add_argument(
        "--steps", type=int, default=STEPS, help=f"of {BATCH * BATCHES_A_STEP} abstracts each"
    )
    parser.add_argument(
        "--frozen-layers", type=int, default=0, metavar="N", help="leave the lowest N as they are"
    )
    parser.add_argument(
        "--prune",
        type=float,
        default=0,
        metavar="SHARE",
        help="first cut this share of the encoder's work",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=default_workers(), help="without a GPU")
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


def _venue(example: Labelled) -> str:
    return f"{example.paper.venue} {example.paper.year}"


def _split(examples: list[Labelled], venues: list[str]) -> tuple[list[Labelled], list[Labelled]]:
    """Whole venues are held out where the labels have them, since users bring new venues."""
    held = [one for one in examples if _venue(one) in venues]
    held = held or examples[::_EVERY_NTH_HELD_OUT]
    ids = {one.paper.id for one in held}
    full = [one for one in held if one.whole]
    return [one for one in examples if one.paper.id not in ids], full or held


def _starting_point(
    arguments: argparse.Namespace, papers: list[Paper]
) -> tuple[Network, Tokenizer, Table, Meta]:
    if arguments.start:
        folder = weights_folder(arguments.start)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        usage = Terms.load(folder / "terms.npz").usage
        return import_networks(folder), tokenizer, usage, read_meta(folder)
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(arguments.encoder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    encoder = from_pretrained(AutoModel.from_pretrained(arguments.encoder))
    name = Path(arguments.encoder).name if Path(arguments.encoder).is_dir() else arguments.encoder
    meta = Meta(FEATURE_VERSION, name, encoder.shape, {}, [], 0, 0, {})
    return Network(encoder), tokenizer, count_usage(paper.text for paper in papers), meta


def train(arguments: argparse.Namespace) -> None:
    arguments.out.mkdir(parents=True, exist_ok=True)  # so that a bad path shows now, not in an hour
    papers = [
        one for source in arguments.texts for one in read_input(source) if isinstance(one, Paper)
    ]
    records = {path: list(read_records(path)) for path in arguments.labels}
    labelled = join_labels((record for own in records.values() for record in own), papers)
    examples, held_out = _split(labelled, arguments.hold_out)
    if not examples:
        raise KGError("No labelled abstracts to train on: name their files with --labels.")
    print(f"{len(examples):,} abstracts to train on, {len(held_out):,} held out", file=sys.stderr)
    torch.manual_seed(arguments.seed)
    network, tokenizer, usage, meta = _starting_point(arguments, papers)
    counts = LabelCounts(examples)
    settings = arguments.steps, arguments.workers, arguments.seed, arguments.checkpoint
    job = Job(examples, counts, usage, tokenizer, *settings)
    if arguments.prune:
        network.encoder = pruned_encoder(network, job, arguments.prune)
    network.encoder.freeze(arguments.frozen_layers)
    fit(network, job)
    terms = Terms(usage, counts.table(range(len(examples))))
    # Made aside, so that a failure leaves the folder's model whole.
    with TemporaryDirectory(dir=arguments.out, prefix=".") as scratch:
        folder = Path(scratch)
        terms.save(folder / "terms.npz")
        fit_topic_terms(examples, arguments.seed).save(folder / "topics.npz")
        tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        export_networks(network, Featurizer(tokenizer), terms, folder)
        meta = replace(
            meta,
            encoder_shape=network.encoder.shape,
            labels={path.name: len(own) for path, own in records.items()},
            held_out=sorted(set(map(_venue, held_out)) - set(map(_venue, examples))),
            steps=meta.steps + arguments.steps,
            seed=arguments.seed,
        )
        _calibrate(folder, meta, held_out)
        for name in FILES:
            (folder / name).replace(arguments.out / name)
    arguments.checkpoint.unlink(missing_ok=True)
    print(f"Wrote {arguments.out}")


def _calibrate(folder: Path, meta: Meta, held_out: list[Labelled]) -> None:
    """With the int8 files, since those are what users run."""
    meta.save(folder)
    model = Model(folder)
    predicted = ((one, model.predict(split_words(one.paper.text))) for one in held_out)
    calibration, scores = calibrate([(one, logits) for one, logits in predicted if logits])
    calibration.save(folder / "calibration.json")
    replace(meta, scores=scores).save(folder)
    print("Held-out F1:", *(f"{name} {score}" for name, score in scores.items()), file=sys.stderr)


if __name__ == "__main__":
    try:
        train(_parser().parse_args())
    except (KGError, OSError) as error:
        sys.exit(f"kg.train: {error}")
