"""What the networks get wrong on a batch of labelled abstracts."""

import random
import re
from collections import Counter
from itertools import combinations

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from kg.extract.decode.facts import RESULT_KINDS
from kg.extract.decode.mentions import (
    Group,
    group_mentions,
    join_groups,
    likely_spans,
    without_overlaps,
)
from kg.extract.features.items import lay_out
from kg.extract.features.numbers import Number, find_numbers
from kg.extract.features.tokens import WINDOW, Featurizer, TextFeatures
from kg.schema import ENTITY_TYPES, RELATIONS, ROLES, SLOT_EDGES, fits
from kg.train.labels import Labelled, Record, labelled_spans
from kg.train.network import Linker, Network

MASKED_SHARE = 0.07
MOST_FALSE_MENTIONS = 12
_ROLE_WEIGHTS = torch.tensor([{"trains": 2.0, "baseline": 1.3}.get(role, 1.0) for role in ROLES])
_RELATION_WEIGHTS = torch.tensor(
    [{"OUTPERFORMS": 2.0, "TRAINED_ON": 2.0}.get(r, 1.0) for r in RELATIONS]
)


def batch_losses(
    network: Network, featurizer: Featurizer, batch: list[tuple[Labelled, TextFeatures]]
) -> dict[str, Tensor]:
    """Each head's loss, summed over the batch. Every text must fit the encoder's window."""
    windows = [featurizer.window(text, 0) for _, text in batch]
    # Few distinct lengths, since the CPU's bfloat16 kernels are compiled for each shape.
    length = min(-(-max(len(tokens) for tokens, _ in windows) // 8) * 8, WINDOW)
    tokens = torch.from_numpy(np.stack([np.pad(t, (0, length - len(t))) for t, _ in windows]))
    features = np.stack([np.pad(f, ((0, length - len(f)), (0, 0))) for _, f in windows])
    padding = tokens == 0
    tokens[(torch.rand(tokens.shape) < MASKED_SHARE) & ~padding] = featurizer.mask
    encoded = network.encoder(tokens, torch.from_numpy(features), padding).float()
    losses: dict[str, Tensor] = {}
    for states, (example, text) in zip(encoded.unbind(), batch, strict=True):
        own = states[1 : len(text.tokens) + 1]
        for name, loss in _paper_losses(network, own, example, text).items():
            losses[name] = losses[name] + loss if name in losses else loss
    return losses


def _paper_losses(
    network: Network, states: Tensor, example: Labelled, text: TextFeatures
) -> dict[str, Tensor]:
    named = labelled_spans(example, text.words, text.spans)
    inputs = {name: torch.from_numpy(array) for name, array in text.span_inputs().items()}
    scores = network.spans(states, **inputs)
    target, weight = torch.zeros(len(scores), dtype=torch.long), torch.ones(len(scores))
    repeats = Counter(named.values())
    for row, index in named.items():
        target[row] = 1 + ENTITY_TYPES.index(example.entities[index]["type"])
        # An entity counts once in the graph, however often it is named.
        weight[row] = repeats[index] ** -0.3
    losses = {"spans": (cross_entropy(scores, target, reduction="none") * weight).sum()}

    # The linker learns on what the span scorer finds, mistakes included.
    found = likely_spans(text, 1 - scores.detach().softmax(1)[:, 0].numpy())
    found = found[: len(named) + MOST_FALSE_MENTIONS]
    order = [*named, *found] if random.random() < 0.5 else [*found, *named]
    groups = group_mentions(text, without_overlaps(text, order))
    by_key = {int(text.spans.key[row]): index for row, index in named.items()}

    def entity_of(group: Group) -> int | None:
        keys = (int(text.spans.key[row]) for row in group)
        return next((by_key[key] for key in keys if key in by_key), None)

    if random.random() < 0.4:  # as on the second pass, once second names are joined
        pairs = combinations(enumerate(map(entity_of, groups)), 2)
        same = [(i, j) for (i, one), (j, other) in pairs if one is not None and one == other]
        groups = join_groups(text, groups, same)
    entities = list(map(entity_of, groups))
    if any(index is not None for index in entities):
        numbers = find_numbers(text.words.text)
        layout = lay_out(text, groups, numbers)
        outputs = network.linker(states, **{k: torch.from_numpy(v) for k, v in layout.items()})
        judged = dict(zip(Linker.OUTPUTS, outputs, strict=True))
        losses |= _entity_losses(judged, example, entities)
        if numbers:
            losses |= _result_losses(judged, example, entities, numbers)
    return losses


def _entity_losses(
    judged: dict[str, Tensor], example: Labelled, entities: list[int | None]
) -> dict[str, Tensor]:
    """Roles and relations are learnt for true entities alone, so their chances are conditional."""
    items = [item for item, index in enumerate(entities) if index is not None]
    indexes = [index for index in entities if index is not None]
    true = [example.entities[index] for index in indexes]
    types = torch.zeros(len(entities), dtype=torch.long)
    types[items] = torch.tensor([1 + ENTITY_TYPES.index(entity["type"]) for entity in true])
    roles = torch.tensor([ROLES.index(entity["role"]) for entity in true])
    named = torch.tensor([float(entity["named"]) for entity in true])
    stated = {(r["head"], r["type"], r["tail"]) for r in example.relations}
    relations = torch.tensor(
        [
            [[float((head, r, tail) in stated) for r in RELATIONS] for tail in indexes]
            for head in indexes
        ]
    )
    allowed = torch.tensor(
        [
            [[fits(r, head["type"], tail["type"]) for r in RELATIONS] for tail in true]
            for head in true
        ]
    )
    same = torch.tensor(indexes)[:, None] == torch.tensor(indexes)[None, :]

    def pair_loss(name: str, target: Tensor, weight: Tensor) -> Tensor:
        scores = judged[name][items][:, items]
        return binary_cross_entropy_with_logits(scores, target, weight.float(), reduction="sum")

    return {
        "type": 0.4 * cross_entropy(judged["type"][: len(entities)], types, reduction="sum"),
        "role": 0.7 * cross_entropy(judged["role"][items], roles, _ROLE_WEIGHTS, reduction="sum"),
        "named": 0.5
        * binary_cross_entropy_with_logits(judged["named"][items, 0], named, reduction="sum"),
        "relation": 0.8
        * pair_loss("relation", relations, (allowed & ~same[..., None]) * _RELATION_WEIGHTS),
        "same": 0.5
        * pair_loss("same", same[..., None].float(), 1 - torch.eye(len(items))[..., None]),
    }


def _result_losses(
    judged: dict[str, Tensor], example: Labelled, entities: list[int | None], numbers: list[Number]
) -> dict[str, Tensor]:
    kinds, slots = torch.zeros(len(numbers), dtype=torch.long), torch.zeros(())
    types = [None if index is None else example.entities[index]["type"] for index in entities]
    for place, result in _place_results(example, numbers).items():
        if result["system"] not in entities:
            continue
        kinds[place] = 1 + RESULT_KINDS.index(result["kind"])
        item = len(entities) + place
        for column, (slot, edge) in enumerate(SLOT_EDGES.items()):
            options = [i for i, kind in enumerate(types) if kind and fits(edge, "Result", kind)]
            empty = judged["empty_slot"][item, column, None]
            chances = torch.cat([judged["slot"][item, options, column], empty]).log_softmax(0)
            right = [n for n, option in enumerate(options) if entities[option] == result[slot]]
            slots = slots - chances[right or [-1]].logsumexp(0)
    return {
        "kind": cross_entropy(judged["kind"][len(entities) :], kinds, reduction="sum"),
        "slot": slots,
    }


def _place_results(example: Labelled, numbers: list[Number]) -> dict[int, Record]:
    """Which number each labelled result is; a value written twice is taken in order."""
    placed: dict[int, Record] = {}
    text = example.paper.text
    for result in example.results:
        written = [
            m.span() for m in re.finditer(rf"(?<![\d.]){re.escape(result['value'])}(?!\.?\d)", text)
        ]
        for place, number in enumerate(numbers):
            if place not in placed and any(number.start < b and a < number.end for a, b in written):
                placed[place] = result
                break
    return placed
