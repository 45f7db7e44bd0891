"""The training loop: one process a core, all stepping one shared set of weights.

Processes that take turns at the optimiser keep their speed on a busy machine, where threads
that wait for each other do not.
"""

import copy
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import multiprocessing

from kg.errors import KGError
from kg.extract.features.terms import Table, Terms
from kg.extract.features.tokens import WINDOW, Featurizer, TextFeatures
from kg.extract.features.words import split_words
from kg.files.atomic import replacing
from kg.train.labels import Augmenter, Labelled
from kg.train.loss import batch_losses
from kg.train.network import Network
from kg.train.tables import LabelCounts

BATCH = 3  # abstracts of like length, encoded together
BATCHES_A_STEP = 3
FOLDS = 8
ENCODER_RATE, LAYER_DECAY, HEAD_RATE = 2.2e-4, 0.93, 8e-4
WARM_UP_STEPS, DECAY_FROM = 120, 0.35
STEPS_A_CHECKPOINT = 100


@dataclass(frozen=True)
class Job:
    examples: list[Labelled]
    counts: LabelCounts
    usage: Table
    tokenizer: Tokenizer
    steps: int
    workers: int
    checkpoint: Path


def fit(network: Network, job: Job) -> None:
    """Train in place, going on from the job's checkpoint if there is one."""
    moments = {
        name: {
            "step": torch.zeros(()),
            "exp_avg": torch.zeros_like(p),
            "exp_avg_sq": torch.zeros_like(p),
        }
        for name, p in network.named_parameters()
        if p.requires_grad
    }
    done = torch.zeros((), dtype=torch.long)
    if job.checkpoint.exists():
        saved = torch.load(job.checkpoint)
        network.load_state_dict(saved["weights"])
        moments, done = saved["moments"], saved["done"]
    if done >= job.steps:
        return
    multiprocessing.set_sharing_strategy("file_system")  # one descriptor a tensor is too many
    context = multiprocessing.get_context("spawn")
    lock = context.Lock()
    network.share_memory()
    workers = [
        context.Process(target=_work, args=(rank, network, moments, done, lock, job), daemon=True)
        for rank in range(job.workers)
    ]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if done < job.steps:
        raise KGError(
            f"Training stopped at step {done}; the same command goes on from {job.checkpoint}."
        )


def _peak_rate(name: str, layers: int) -> float:
    if name.startswith("encoder.layers."):
        return ENCODER_RATE * LAYER_DECAY ** (layers - 1 - int(name.split(".")[2]))
    return (
        ENCODER_RATE * LAYER_DECAY**layers if name.startswith("encoder.embeddings") else HEAD_RATE
    )


def _work(
    rank: int, shared: Network, moments: dict[str, Any], done: torch.Tensor, lock: Any, job: Job
) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    first_step = int(done)
    random.seed(first_step * job.workers + rank)
    torch.manual_seed(first_step * job.workers + rank)
    local = copy.deepcopy(shared).train()
    if torch.cpu._is_avx512_bf16_supported():
        local.encoder.bfloat16()
    masters = {name: p for name, p in shared.named_parameters() if p.requires_grad}
    copies = [p for p in local.parameters() if p.requires_grad]
    peaks = [_peak_rate(name, len(shared.encoder.layers)) for name in masters]
    groups = [{"params": [p], "weight_decay": 0.05 * (p.dim() == 2)} for p in masters.values()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    for name, master in masters.items():
        optimiser.state[master] = moments[name]
        master.grad = torch.zeros_like(master)
    featurizer = Featurizer(job.tokenizer)
    batches = _batches(job, featurizer, rank, first_step)
    totals: Counter[str] = Counter()
    started = time.monotonic()
    while True:
        for _ in range(BATCHES_A_STEP):
            losses = batch_losses(local, featurizer, next(batches))
            (torch.stack(list(losses.values())).sum() / (BATCH * BATCHES_A_STEP)).backward()
            totals.update({name: loss.item() for name, loss in losses.items()}, papers=BATCH)
        for master, own in zip(masters.values(), copies, strict=True):
            assert master.grad is not None
            master.grad.zero_() if own.grad is None else master.grad.copy_(own.grad)
            own.grad = None
        torch.nn.utils.clip_grad_norm_(masters.values(), 20.0)
        with lock, torch.no_grad():
            step = int(done) + 1
            if step > job.steps:
                return
            share = min(step / WARM_UP_STEPS, 1, (1 - step / job.steps) / (1 - DECAY_FROM) + 0.01)
            for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                group["lr"] = peak * share
            optimiser.step()
            done.fill_(step)
            for master, own in zip(masters.values(), copies, strict=True):
                own.copy_(master)
            if step % STEPS_A_CHECKPOINT == 0 or step == job.steps:
                with replacing(job.checkpoint) as scratch:
                    torch.save(
                        {"weights": shared.state_dict(), "moments": moments, "done": done}, scratch
                    )
                papers = totals.pop("papers")
                report = ", ".join(f"{name} {total / papers:.2f}" for name, total in totals.items())
                minutes = (time.monotonic() - started) / 60
                print(f"step {step} of {job.steps}, {minutes:.1f} min: {report}", file=sys.stderr)
                totals.clear()


def _batches(
    job: Job, featurizer: Featurizer, rank: int, seed: int
) -> Iterator[list[tuple[Labelled, TextFeatures]]]:
    """This worker's share of every epoch.

    An abstract is read with label counts from the other folds, as a new abstract would be.
    """
    epochs, chance = random.Random(seed), random.Random(random.random())
    while True:
        order = epochs.sample(range(len(job.examples)), len(job.examples))
        for fold in range(rank, FOLDS * job.workers, job.workers):
            own = order[fold :: FOLDS * job.workers]
            terms = Terms(job.usage, job.counts.table(set(order) - set(own)))
            augmenter = Augmenter(job.examples[index] for index in own)
            varied = [augmenter.vary(job.examples[index], chance) for index in own]
            read = [
                (example, featurizer.read(split_words(example.paper.text), terms))
                for example in varied
            ]
            read = [pair for pair in read if len(pair[1].tokens) <= WINDOW - 2]
            read.sort(key=lambda pair: len(pair[1].tokens))
            batches = [read[start : start + BATCH] for start in range(0, len(read), BATCH)]
            yield from chance.sample(batches, len(batches))
