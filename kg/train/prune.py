"""Makes a trained encoder faster, by cutting the heads and neurons that the losses miss least.

As in Kwon et al., "A Fast Post-Training Pruning Framework for Transformers" (2022), a unit's worth
is the Fisher information of a gate on it, and least squares lets the units that stay stand in.
"""

import random
from dataclasses import dataclass, replace
from itertools import islice

import torch
from torch import Tensor, nn

from kg.extract.features.tokens import Featurizer
from kg.train.encoder import Encoder
from kg.train.fit import FOLDS, Job, draw_batches
from kg.train.loss import encode, head_losses
from kg.train.network import Network

_BATCHES = 50
_NEURONS_A_BLOCK = 32  # the matrix kernels work in such blocks
_HEAD_COST = 4  # of a head's column against a neuron: four matrices to two, and attention itself
_RIDGE = 1e-3


@dataclass
class Units:
    """The heads or the neurons of a layer, watched at the matrix that reads them."""

    reader: nn.Linear
    width: int  # the columns of one unit

    def __post_init__(self) -> None:
        columns = self.reader.in_features
        self.worth, self.gram = torch.zeros(columns // self.width), torch.zeros(columns, columns)
        self.hook = self.reader.register_forward_pre_hook(self._watch)

    def _watch(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        values = inputs[0].detach()
        self.gram.addmm_(values.flatten(0, 1).T, values.flatten(0, 1))

        def weigh(gradient: Tensor) -> None:
            by_text = (gradient * values).unflatten(2, (-1, self.width)).sum((1, 3))
            self.worth += by_text.square().sum(0)

        inputs[0].register_hook(weigh)

    def best_columns(self, units: int) -> Tensor:
        kept = self.worth.topk(units).indices.sort().values
        return (kept[:, None] * self.width + torch.arange(self.width)).flatten()

    def refitted(self, columns: Tensor) -> Tensor:
        """The reader's matrix for these columns alone that comes nearest to its old output."""
        gram = self.gram.double()
        gram += _RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
        target = gram[columns] @ self.reader.weight.detach().double().T
        return torch.linalg.solve(gram[columns][:, columns], target).T.float()


def pruned_encoder(network: Network, job: Job, share: float) -> Encoder:
    encoder, head_size = network.encoder, network.encoder.shape.head_size
    heads = [Units(layer.attended, head_size) for layer in encoder.layers]
    neurons = [Units(layer.narrow, 1) for layer in encoder.layers]
    _watch_batches(network, job)
    for units in (*heads, *neurons):
        units.hook.remove()
    counts = _units_kept([*heads, *neurons], share)
    shape = replace(
        encoder.shape, heads=tuple(counts[: len(heads)]), inner_sizes=tuple(counts[len(heads) :])
    )
    state = encoder.state_dict()
    for number in range(len(heads)):
        layer = f"layers.{number}"
        mixed = heads[number].best_columns(shape.heads[number])
        inner = neurons[number].best_columns(shape.inner_sizes[number])
        for kind in ("weight", "bias"):
            projection = state[f"{layer}.query_key_value.{kind}"].unflatten(0, (3, -1))
            state[f"{layer}.query_key_value.{kind}"] = projection[:, mixed].flatten(0, 1)
            state[f"{layer}.widen.{kind}"] = state[f"{layer}.widen.{kind}"][inner]
        state[f"{layer}.attended.weight"] = heads[number].refitted(mixed)
        state[f"{layer}.narrow.weight"] = neurons[number].refitted(inner)
    pruned = Encoder(shape)
    pruned.load_state_dict(state)
    return pruned


def _watch_batches(network: Network, job: Job) -> None:
    random.seed(job.seed)
    featurizer = Featurizer(job.tokenizer)
    network.eval()
    for batch in islice(draw_batches(job, featurizer, range(FOLDS), "prune"), _BATCHES):
        losses = head_losses(network, encode(network, featurizer, batch))
        lowest = network.encoder.features.weight  # the way down to it passes every unit
        torch.autograd.grad(torch.stack(list(losses.values())).sum(), lowest)


def _units_kept(layers: list[Units], share: float) -> list[int]:
    """Blocks go by their worth for their cost, until `share` of the cost is gone. One stays."""
    blocks, total = [], 0.0
    for place, units in enumerate(layers):
        size, cost = (
            (1, _HEAD_COST * units.width)
            if units.width > 1
            else (_NEURONS_A_BLOCK, _NEURONS_A_BLOCK)
        )
        ranked = units.worth.sort(descending=True).values.split(size)
        blocks += [(float(block.sum()) / cost, place, len(block), cost) for block in ranked[1:]]
        total += cost * len(ranked)
    kept, to_cut = [len(units.worth) for units in layers], share * total
    for _, place, size, cost in sorted(blocks):
        if to_cut <= 0:
            break
        kept[place] -= size
        to_cut -= cost
    return kept
