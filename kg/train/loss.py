"""What the networks get wrong on a batch of labelled abstracts.

The shorter labels say nothing of the unnamed method, reductions, limitations or the paper as a
whole, so those losses are left out for them.
"""

import random
import re
from collections import Counter
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from kg.extract.features.items import linker_inputs
from kg.extract.features.mentions import (
    Group,
    group_mentions,
    join_groups,
    likely_spans,
    without_overlaps,
)
from kg.extract.features.numbers import Number, find_numbers
from kg.extract.features.sentences import paper_inputs
from kg.extract.features.tokens import WINDOW, Featurizer, TextFeatures
from kg.extract.model import NUMBER_KINDS
from kg.extract.topics import TOPIC_IDS
from kg.schema import ENTITY_TYPES, PAPER_KINDS, RELATIONS, ROLES, SLOT_EDGES, fits
from kg.train.labels import Labelled, Record, WholePaper, labelled_spans
from kg.train.network import Linker, Network, PaperClassifier

Heads = dict[str, Tensor]
Losses = dict[str, Tensor]

MASKED_SHARE = 0.04
MOST_FALSE_MENTIONS = 12
_SURELY_NONE = 0.9995  # such spans add nothing to the gradient but its cost
_LOSS_WEIGHTS = {
    "spans": 1.0,
    "type": 0.4,
    "role": 0.7,
    "named": 0.5,
    "relation": 0.8,
    "same": 0.5,
    "number": 2.0,
    "slot": 1.6,
    "anonymous": 1.0,
    "limitation": 1.0,
    "key_sentence": 0.25,
    "kind": 0.4,
    "topic": 0.4,
}
_ROLE_WEIGHTS = [{"trains": 2.0, "baseline": 1.3}.get(role, 1.0) for role in ROLES]
_RELATION_WEIGHTS = [{"OUTPERFORMS": 2.0, "TRAINED_ON": 2.0}.get(r, 1.0) for r in RELATIONS]


class Encoded(NamedTuple):
    example: Labelled
    text: TextFeatures
    states: Tensor


def encode(
    network: Network, featurizer: Featurizer, batch: list[tuple[Labelled, TextFeatures]]
) -> list[Encoded]:
    """Every text must fit the window."""
    windows = [featurizer.window(text, 0) for _, text in batch]
    sizes = [len(tokens) for tokens, _ in windows]
    # Few distinct lengths, since the CPU's bfloat16 kernels are compiled for each shape.
    length = min(-(-max(sizes) // 8) * 8, WINDOW)
    tokens = torch.tensor(np.stack([np.pad(t, (0, length - len(t))) for t, _ in windows]))
    features = np.stack([np.pad(f, ((0, length - len(f)), (0, 0))) for _, f in windows])
    padding = torch.arange(length) >= torch.tensor(sizes)[:, None]
    tokens[torch.rand(tokens.shape) < MASKED_SHARE] = featurizer.mask
    encoded = network.encoder(tokens, torch.tensor(features), padding).float()
    return [
        Encoded(example, text, states[1 : len(text.tokens) + 1])
        for states, (example, text) in zip(encoded.unbind(), batch, strict=True)
    ]


def head_losses(network: Network, batch: list[Encoded]) -> Losses:
    """Each head's weighted loss, summed over the batch."""
    losses: Losses = {}
    for example, text, states in batch:
        for name, loss in _text_losses(network, states, example, text).items():
            losses[name] = losses.get(name, 0) + _LOSS_WEIGHTS[name] * loss
    return losses


def _tensors(arrays: dict[str, Any]) -> dict[str, Tensor]:
    return {name: torch.as_tensor(array) for name, array in arrays.items()}


def _text_losses(network: Network, states: Tensor, example: Labelled, text: TextFeatures) -> Losses:
    named = labelled_spans(example, text.words, text.spans)
    span_loss, found = _span_loss(network, states, example, text, named)
    groups, entities = _linker_items(text, named, found)
    numbers = find_numbers(text.words.text)
    outputs = network.linker(states, **_tensors(linker_inputs(text, groups, numbers)))
    heads = dict(zip(Linker.OUTPUTS, outputs, strict=True))
    losses = {"spans": span_loss} | _entity_losses(heads, example, entities)
    losses["relation"] = _relation_loss(heads, example, [*entities, example.main_system])
    losses |= _result_losses(heads, example, [*entities, example.anonymous], numbers)
    if example.is_full:
        is_there = 1 + ENTITY_TYPES.index("Method") if example.anonymous is not None else 0
        losses["anonymous"] = cross_entropy(heads["type"][len(groups)], torch.tensor(is_there))
    if example.whole:
        losses["limitation"] = _limitation_loss(heads, example.whole, entities)
        outputs = network.paper(states, **_tensors(paper_inputs(text)))
        losses |= _paper_losses(
            dict(zip(PaperClassifier.OUTPUTS, outputs, strict=True)), example.whole
        )
    return losses


def _span_loss(
    network: Network, states: Tensor, example: Labelled, text: TextFeatures, named: dict[int, int]
) -> tuple[Tensor, list[int]]:
    """The loss, and the spans that the scorer takes for entities."""
    inputs = _tensors(text.span_inputs()).values()
    by_token = network.spans.project(states), network.spans.edges(states)
    with torch.no_grad():
        none = network.spans.score(*by_token, *inputs).softmax(1)[:, 0].cpu().numpy()
    rows = sorted({*np.flatnonzero(none < _SURELY_NONE).tolist(), *named})
    scores = network.spans.score(*by_token, *(array[rows] for array in inputs))
    types = [1 + ENTITY_TYPES.index(entity["type"]) for entity in example.entities]
    target = torch.tensor([types[named[row]] if row in named else 0 for row in rows]).long()
    # An entity counts once in the graph, however often it is named.
    repeats = Counter(named.values())
    weight = torch.tensor([repeats[named[row]] ** -0.3 if row in named else 1.0 for row in rows])
    loss = (cross_entropy(scores, target, reduction="none") * weight).sum()
    return loss, likely_spans(text, 1 - none)


def _linker_items(
    text: TextFeatures, named: dict[int, int], found: list[int]
) -> tuple[list[Group], list[int | None]]:
    """Groups of what the span scorer finds, mistakes included, and each one's labelled entity."""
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
    return groups, list(map(entity_of, groups))


def _labelled(entities: list[int | None]) -> tuple[list[int], list[int]]:
    """The items that are labelled entities, and which entity each is."""
    items = [item for item, index in enumerate(entities) if index is not None]
    return items, [index for index in entities if index is not None]


def _entity_losses(heads: Heads, example: Labelled, entities: list[int | None]) -> Losses:
    """Roles, like relations, are learnt for true entities alone: their chances are conditional."""
    items, indexes = _labelled(entities)
    true = [example.entities[index] for index in indexes]
    types = torch.zeros(len(entities), dtype=torch.long)
    types[items] = torch.tensor([1 + ENTITY_TYPES.index(entity["type"]) for entity in true]).long()
    roles = torch.tensor([ROLES.index(entity["role"]) for entity in true]).long()
    named = torch.tensor([float(entity["named"]) for entity in true])
    same = torch.tensor(indexes)[:, None] == torch.tensor(indexes)[None, :]
    role_weights, others = torch.tensor(_ROLE_WEIGHTS), 1 - torch.eye(len(items))
    return {
        "type": cross_entropy(heads["type"][: len(entities)], types, reduction="sum"),
        "role": cross_entropy(heads["role"][items], roles, role_weights, reduction="sum"),
        "named": binary_cross_entropy_with_logits(heads["named"][items, 0], named, reduction="sum"),
        "same": binary_cross_entropy_with_logits(
            heads["same"][items][:, items, 0], same.float(), others, reduction="sum"
        ),
    }


def _relation_loss(heads: Heads, example: Labelled, entities: list[int | None]) -> Tensor:
    """The last item is "our method", which has the main system's relations, named or not."""
    items, indexes = _labelled(entities)
    stated = {(r["head"], r["type"], r["tail"]) for r in example.relations}
    types = [entity["type"] for entity in example.entities]
    target = [(head, r, tail) in stated for head in indexes for tail in indexes for r in RELATIONS]
    weight = [
        weight * (head != tail and item < len(entities) - 1 and fits(r, types[head], types[tail]))
        for head in indexes
        for item, tail in zip(items, indexes, strict=True)
        for r, weight in zip(RELATIONS, _RELATION_WEIGHTS, strict=True)
    ]
    scores = heads["relation"][items][:, items].flatten()
    return binary_cross_entropy_with_logits(
        scores, torch.tensor(target).float(), torch.tensor(weight), reduction="sum"
    )


def _result_losses(
    heads: Heads, example: Labelled, entities: list[int | None], numbers: list[Number]
) -> Losses:
    kinds, slots = torch.zeros(()), torch.zeros(())
    types = [None if index is None else example.entities[index]["type"] for index in entities]
    placed = _place_results(example, numbers)
    for place in range(len(numbers)):
        item, result = len(entities) + place, placed.get(place)
        options = [NUMBER_KINDS.index(kind) for kind in _number_kinds(example, result)]
        kinds = kinds - heads["number_kind"][item].log_softmax(0)[options].logsumexp(0)
        if result is None or result["system"] not in entities:
            continue
        for column, (slot, edge) in enumerate(SLOT_EDGES.items()):
            options = [i for i, kind in enumerate(types) if kind and fits(edge, "Result", kind)]
            empty = heads["empty_slot"][item, column, None]
            chances = torch.cat([heads["slot"][item, options, column], empty]).log_softmax(0)
            right = [n for n, option in enumerate(options) if entities[option] == result[slot]]
            slots = slots - chances[right or [-1]].logsumexp(0)
    return {"number": kinds, "slot": slots}


def _number_kinds(example: Labelled, result: Record | None) -> tuple[str, ...]:
    """The kinds that the label leaves open."""
    if result is None:
        may_be_anonymous = not example.is_full and not example.proposed_systems
        return NUMBER_KINDS if may_be_anonymous else ("none",)
    if result["kind"] == "gain" and not example.is_full:
        return ("gain", "cut")
    return ("cut" if result.get("reduction") else result["kind"],)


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


def _limitation_loss(heads: Heads, whole: WholePaper, entities: list[int | None]) -> Tensor:
    items, indexes = _labelled(entities)
    scores = torch.cat([heads["no_limitation"][items], heads["limitation"][items]], dim=1)
    target = torch.tensor([1 + whole.limitations.get(index, -1) for index in indexes]).long()
    return cross_entropy(scores, target, reduction="sum")


def _paper_losses(heads: Heads, whole: WholePaper) -> Losses:
    chances = torch.cat([heads["key_sentence"], heads["no_key_sentence"][None]]).log_softmax(0)
    key_sentences = torch.zeros(())
    for column, options in enumerate(whole.key_sentences):  # any will do, and the first is best
        right = chances[options or [-1], column]
        key_sentences = key_sentences - 0.7 * right.logsumexp(0) - 0.3 * right[0]
    topics = heads["topic"].log_softmax(0)[[TOPIC_IDS.index(topic) for topic in whole.topics]]
    return {
        "key_sentence": key_sentences,
        "kind": cross_entropy(heads["paper_kind"], torch.tensor(PAPER_KINDS.index(whole.kind))),
        "topic": -topics.sum() / max(len(topics), 1) ** 0.5,
    }
