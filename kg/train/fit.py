"""The training loop: one process a core, or one for a GPU, all stepping one set of weights.

The processes take turns at the optimiser in a fixed order, each with a gradient from the weights
of its last turn. So none waits for another at every layer, as threads do, and a seed still fixes
the result.
"""

import copy
import os
import random
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import wait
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
from kg.train.augment import Augmenter
from kg.train.labels import Labelled
from kg.train.loss import Encoded, encode, head_losses
from kg.train.network import Network
from kg.train.tables import LabelCounts

BATCH = 3  # abstracts of like length, encoded together
BATCHES_A_STEP = 2
# The heads cost a tenth of the encoder and learn more slowly, so with each batch they also see
# the states of recent abstracts again.
REPLAYED, REMEMBERED = 6, 2000
FOLDS = 16
ENCODER_RATE, LAYER_DECAY, HEAD_RATE = 1.2e-4, 0.95, 6e-4
WARM_UP_STEPS, DECAY_FROM = 60, 0.35
STEPS_A_CHECKPOINT = 50
# How often an epoch shows an abstract, by whether its labels are full and whether it has results:
# short labels teach fewer heads, and three abstracts in four have no results.
SHOWINGS = {(True, False): 1.0, (True, True): 1.5, (False, False): 0.1, (False, True): 0.5}
WRITTEN_SHOWINGS = 8.0  # they are short, and real abstracts hardly ever admit a loss


@dataclass(frozen=True)
class Job:
    examples: list[Labelled]
    counts: LabelCounts
    usage: Table
    tokenizer: Tokenizer
    steps: int
    workers: int
    seed: int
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
        saved = torch.load(job.checkpoint, map_location="cpu")
        network.load_state_dict(saved["weights"])
        moments, done = saved["moments"], saved["done"]
    if done >= job.steps:
        return
    if torch.cuda.is_available():
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # for repeatable sums
        torch.use_deterministic_algorithms(True, warn_only=True)
        on_gpu = {name: {k: v.cuda() for k, v in own.items()} for name, own in moments.items()}
        with torch.device("cuda"):
            _work(0, network.cuda(), on_gpu, done, [multiprocessing.Semaphore()], job)
        network.cpu()
    else:
        _work_on_cores(network, moments, done, job)
    if done < job.steps:
        raise KGError(
            f"Training stopped at step {done}; the same command goes on from {job.checkpoint}."
        )


def _work_on_cores(network: Network, moments: dict[str, Any], done: torch.Tensor, job: Job) -> None:
    multiprocessing.set_sharing_strategy("file_system")  # one descriptor a tensor is too many
    context = multiprocessing.get_context("spawn")
    turns = [context.Semaphore(rank == 0) for rank in range(job.workers)]
    ready = context.Barrier(job.workers)
    network.share_memory()
    workers = [
        context.Process(
            target=_work, args=(rank, network, moments, done, turns, job, ready), daemon=True
        )
        for rank in range(job.workers)
    ]
    try:
        for worker in workers:
            worker.start()
        wait([worker.sentinel for worker in workers])
    finally:  # the first to end has done the last step, or has died and would block the rest
        for worker in workers:
            if worker.is_alive():
                worker.kill()


def _peak_rate(name: str, layers: int) -> float:
    if name.startswith("encoder.layers."):
        return ENCODER_RATE * LAYER_DECAY ** (layers - 1 - int(name.split(".")[2]))
    is_embedding = name.startswith(("encoder.positions", "encoder.norm"))
    return ENCODER_RATE * LAYER_DECAY**layers if is_embedding else HEAD_RATE


def _has_bfloat16() -> bool:
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu._is_avx512_bf16_supported())


def _work(
    rank: int,
    shared: Network,
    moments: dict[str, Any],
    done: torch.Tensor,
    turns: list[Any],
    job: Job,
    ready: Any = None,
) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    run = f"{job.seed} {int(done)}"
    random.seed(f"{run} {rank}")
    torch.manual_seed(random.getrandbits(63))
    local = copy.deepcopy(shared).train()
    if ready:
        ready.wait()  # for all to have copied the same weights
    if _has_bfloat16():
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
    batches = draw_batches(job, featurizer, range(rank, FOLDS * len(turns), len(turns)), run)
    totals: Counter[str] = Counter()
    recent: deque[Encoded] = deque(maxlen=REMEMBERED)
    started = time.monotonic()
    step = 0
    while step < job.steps:
        for _ in range(BATCHES_A_STEP):
            fresh = encode(local, featurizer, next(batches))
            losses = head_losses(local, fresh)
            replayed = head_losses(local, random.sample(recent, min(REPLAYED, len(recent) // 20)))
            total = torch.stack([*losses.values(), *replayed.values()]).sum()
            (total / (BATCH * BATCHES_A_STEP)).backward()
            for example, text, states in fresh:
                if not example.written:
                    again = Encoded(example, text, states.detach())
                    recent += [again, again] if example.results else [again]
            totals.update({name: loss.item() for name, loss in losses.items()}, papers=BATCH)
        for master, own in zip(masters.values(), copies, strict=True):
            assert master.grad is not None
            master.grad.zero_() if own.grad is None else master.grad.copy_(own.grad)
            own.grad = None
        torch.nn.utils.clip_grad_norm_(masters.values(), 20.0)
        turns[rank].acquire()
        step = int(done) + 1
        share = min(step / WARM_UP_STEPS, 1, (1 - step / job.steps) / (1 - DECAY_FROM) + 0.01)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * share
        optimiser.step()
        with torch.no_grad():
            for master, own in zip(masters.values(), copies, strict=True):
                own.copy_(master)
        if step % STEPS_A_CHECKPOINT == 0 or step == job.steps:
            state = {"weights": shared.state_dict(), "moments": moments, "done": done + 1}
            with replacing(job.checkpoint) as scratch:
                torch.save(state, scratch)
            papers = totals.pop("papers")
            report = ", ".join(f"{name} {total / papers:.2f}" for name, total in totals.items())
            minutes = (time.monotonic() - started) / 60
            print(f"step {step} of {job.steps}, {minutes:.1f} min: {report}", file=sys.stderr)
            totals.clear()
        done.fill_(step)
        if step < job.steps:
            turns[(rank + 1) % len(turns)].release()


def _showings(example: Labelled, chance: random.Random) -> int:
    mean = WRITTEN_SHOWINGS if example.written else SHOWINGS[example.is_full, bool(example.results)]
    return int(mean + chance.random())


def draw_batches(
    job: Job, featurizer: Featurizer, folds: range, run: str
) -> Iterator[list[tuple[Labelled, TextFeatures]]]:
    """This worker's folds of every epoch.

    An abstract is read with label counts from the other folds, as a new abstract would be.
    """
    augmenter, chance = Augmenter(job.examples), random.Random(random.random())
    everyone = range(len(job.examples))
    for epoch in count():
        order = random.Random(f"{run} {epoch}").sample(everyone, len(everyone))
        for fold in folds:
            own = order[fold :: folds.stop]
            terms = Terms(job.usage, job.counts.table(set(everyone) - set(own)))
            drawn = (job.examples[index] for index in own)
            varied = [
                augmenter.augment(example, chance)
                for example in drawn
                for _ in range(_showings(example, chance))
            ]
            read = [(one, featurizer.read(split_words(one.paper.text), terms)) for one in varied]
            read = [pair for pair in read if len(pair[1].tokens) <= WINDOW - 2]
            read.sort(key=lambda pair: len(pair[1].tokens))
            batches = [read[start : start + BATCH] for start in range(0, len(read), BATCH)]
            yield from chance.sample(batches, len(batches))
