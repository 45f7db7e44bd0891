"""The three networks: the encoder, the span scorer, and the linker that reads all items at once."""

import random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kg.extract.features.items import ITEM_FEATURES, PAIR_FEATURES
from kg.extract.features.tokens import SPAN_FEATURES, TOKEN_FEATURES
from kg.schema import ENTITY_TYPES, RELATIONS, ROLES, SLOT_EDGES

WIDTH = 192
HEADS = 4


class Dropout(nn.Module):
    """Dropout that cuts its masks from one long one: drawing them takes a fifth of a CPU step."""

    def __init__(self, rate: float = 0.1) -> None:
        super().__init__()
        self.rate = rate
        self.masks: dict[torch.dtype, Tensor] = {}

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        size, mask = values.numel(), self.masks.get(values.dtype)
        if mask is None or len(mask) < 2 * size:
            mask = ((torch.rand(4 * size) > self.rate) / (1 - self.rate)).to(values.dtype)
            self.masks[values.dtype] = mask
        start = random.randrange(len(mask) - size)
        return values * mask[start : start + size].view(values.shape)


class Encoder(nn.Module):
    """A pretrained BERT whose input also holds each token's features."""

    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.embeddings, self.layers = bert.embeddings, bert.encoder.layer
        self.heads: int = bert.config.num_attention_heads
        self.size: int = bert.config.hidden_size
        self.features = nn.Linear(TOKEN_FEATURES, self.size, bias=False)
        self.drop = Dropout()
        nn.init.zeros_(self.features.weight)
        # Pieces that the labels never show would fall out of step with those that they do.
        self.embeddings.word_embeddings.requires_grad_(False)

    def positions(self) -> Tensor:
        table: Tensor = self.embeddings.position_embeddings.weight
        return table + self.embeddings.token_type_embeddings.weight[0]

    def forward(self, tokens: Tensor, features: Tensor, padding: Tensor) -> Tensor:
        batch, length = tokens.shape
        embedded = self.embeddings.word_embeddings(tokens) + self.positions()[:length]
        extra = self.features(features.to(embedded.dtype))
        states: Tensor = self.drop(self.embeddings.LayerNorm(embedded) + extra)
        bias = (padding * -1e4).to(states.dtype).repeat_interleave(self.heads, 0)[:, None]
        scale = (self.size // self.heads) ** -0.5
        for layer in self.layers:
            own, output = layer.attention.self, layer.attention.output
            query, key, value = (
                part(states).view(batch, length, self.heads, -1).transpose(1, 2).flatten(0, 1)
                for part in (own.query, own.key, own.value)
            )
            mixed = torch.baddbmm(bias, query * scale, key.transpose(1, 2)).softmax(-1) @ value
            mixed = mixed.view(batch, self.heads, length, -1).transpose(1, 2).flatten(2)
            states = output.LayerNorm(states + self.drop(output.dense(mixed)))
            wide = functional.gelu(layer.intermediate.dense(states))
            states = layer.output.LayerNorm(states + self.drop(layer.output.dense(wide)))
        return states


def _rows(table: Tensor, index: Tensor) -> Tensor:
    return functional.embedding(index, table)


def _mean_between(values: Tensor, start: Tensor, stop: Tensor) -> Tensor:
    running = torch.cat([torch.zeros_like(values[:1]), values.cumsum(0)])
    return (_rows(running, stop) - _rows(running, start)) / (stop - start).clamp(min=1).unsqueeze(
        -1
    )


def _mlp(inputs: int, outputs: int, hidden: int = WIDTH) -> nn.Sequential:
    return nn.Sequential(
        nn.LayerNorm(inputs),
        nn.Linear(inputs, hidden),
        nn.GELU(),
        Dropout(),
        nn.Linear(hidden, outputs),
    )


class SpanScorer(nn.Module):
    """Scores every candidate whole, so that no name comes out in fragments. Class 0 is "none"."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(size, 3 * WIDTH)
        self.edges = nn.Linear(size, 3 * (len(ENTITY_TYPES) + 1))
        self.features = nn.Linear(SPAN_FEATURES, WIDTH)
        self.classify = nn.Linear(WIDTH, len(ENTITY_TYPES) + 1)
        with torch.no_grad():
            self.classify.bias[0] = 6

    def forward(self, states: Tensor, first: Tensor, last: Tensor, features: Tensor) -> Tensor:
        def over_spans(projected: Tensor) -> Tensor:
            opening, closing, inner = projected.chunk(3, dim=1)
            return (
                _rows(opening, first) + _rows(closing, last) + _mean_between(inner, first, last + 1)
            )

        hidden = functional.relu(over_spans(self.project(states)) + self.features(features))
        scores: Tensor = self.classify(hidden) + over_spans(self.edges(states))
        return scores


def _split_heads(values: Tensor) -> Tensor:
    return values.reshape(-1, HEADS, WIDTH // HEADS).transpose(0, 1)


class ItemLayer(nn.Module):
    """Items attend to each other, then to the text, above all to their own sentences."""

    def __init__(self) -> None:
        super().__init__()
        self.among = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.pair_bias = nn.Linear(PAIR_FEATURES, HEADS)
        self.ask = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH))
        self.nearby_bias = nn.Parameter(torch.linspace(0, 4, HEADS)[:, None, None])
        self.merge = nn.Linear(2 * WIDTH, WIDTH)
        self.feed = _mlp(WIDTH, WIDTH, 2 * WIDTH)
        self.drop = Dropout()

    def forward(
        self, items: Tensor, keys: Tensor, values: Tensor, nearby: Tensor, pairs: Tensor
    ) -> Tensor:
        def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
            weights = (query @ key.transpose(1, 2) * (WIDTH // HEADS) ** -0.5 + bias).softmax(-1)
            return (weights @ value).transpose(0, 1).reshape(-1, WIDTH)

        query, key, value = map(_split_heads, self.among(items).chunk(3, dim=1))
        others = attend(query, key, value, self.pair_bias(pairs).permute(2, 0, 1))
        text = attend(_split_heads(self.ask(items)), keys, values, self.nearby_bias * nearby)
        items = items + self.drop(self.merge(torch.cat([others, text], dim=1)))
        return items + self.drop(self.feed(items))


class Linker(nn.Module):
    """Judges each item (type, role, named; a number's kind) and each pair of items."""

    OUTPUTS = ("type", "role", "named", "kind", "empty_slot", "relation", "same", "slot")

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mention = nn.Sequential(nn.Linear(3 * size, WIDTH), nn.LayerNorm(WIDTH))
        self.text = nn.Linear(size, 3 * WIDTH)
        self.item_features = nn.Linear(ITEM_FEATURES, WIDTH)
        self.layers = nn.ModuleList([ItemLayer(), ItemLayer()])
        self.norm = nn.LayerNorm(WIDTH)
        self.item_sizes = [len(ENTITY_TYPES) + 1, len(ROLES), 1, 3, len(SLOT_EDGES)]
        self.judge_item = _mlp(WIDTH, sum(self.item_sizes))
        self.ends = nn.Linear(WIDTH, 6 * WIDTH)
        self.near_ends = nn.Linear(WIDTH, 4 * WIDTH)
        self.nearby_bias = nn.Parameter(
            torch.tensor([[0.0, 3, 1, 3], [3, 0, 3, 3]])[..., None, None]
        )
        self.pair_features = nn.Linear(PAIR_FEATURES, WIDTH)
        self.pair = nn.Linear(2 * WIDTH, WIDTH)
        self.first_pass = _mlp(WIDTH, WIDTH)
        self.rivals = nn.Linear(WIDTH, 2 * WIDTH)
        self.pair_sizes = [len(RELATIONS), 1, len(SLOT_EDGES)]
        self.judge_pair = _mlp(WIDTH, sum(self.pair_sizes))
        self.drop = Dropout()
        with torch.no_grad():
            self.judge_pair[-1].bias[: len(RELATIONS) + 1] = -4

    def forward(
        self,
        states: Tensor,
        first: Tensor,
        last: Tensor,
        member: Tensor,
        item_features: Tensor,
        nearby: Tensor,
        own: Tensor,
        other: Tensor,
        pair_features: Tensor,
    ) -> tuple[Tensor, ...]:
        parts = [_rows(states, first), _rows(states, last), _mean_between(states, first, last + 1)]
        mentions = self.mention(torch.cat(parts, dim=1))
        keys, values, passing = self.text(states).chunk(3, dim=1)
        keys, values = _split_heads(keys), _split_heads(values)
        items = (member @ mentions.exp()).log() + self.item_features(item_features)
        for layer in self.layers:
            items = layer(items, keys, values, nearby, pair_features)
        items = self.norm(items)

        head, tail, head_gate, tail_gate, *queries = self.ends(items).chunk(6, dim=1)
        near_head, near_tail, near_head_gate, near_tail_gate = self.near_ends(mentions).chunk(
            4, dim=1
        )
        # A pair reads the tokens that both of its items attend to.
        from_head, from_tail = (
            _split_heads(query) @ keys.transpose(1, 2) * (WIDTH // HEADS) ** -0.5 + bias * nearby
            for query, bias in zip(queries, self.nearby_bias.unbind(), strict=True)
        )
        weights = (from_head.unsqueeze(2) + from_tail.unsqueeze(1)).softmax(-1)
        context = (weights.flatten(1, 2) @ values).transpose(0, 1).reshape(own.shape[0], -1, WIDTH)
        product = (head_gate.unsqueeze(1) + _rows(near_head_gate, own)) * (
            tail_gate.unsqueeze(0) + _rows(near_tail_gate, other)
        )
        start = torch.minimum(last[own], last[other]) + 1
        stop = torch.maximum(torch.maximum(first[own], first[other]), start)
        pairs = (
            head.unsqueeze(1)
            + tail.unsqueeze(0)
            + _rows(near_head, own)
            + _rows(near_tail, other)
            + _mean_between(passing, start, stop)
            + 2 * self.pair_features(pair_features)
            + self.pair(self.drop(torch.cat([product, context], dim=2)))
        )
        judged = self.first_pass(pairs)
        # Then it sees the strongest pairs with the same head, and with the same tail.
        same_head, same_tail = self.rivals(torch.cat([judged.amax(1), judged.amax(0)])).chunk(
            2, dim=1
        )
        count = own.shape[0]
        pairs = pairs + judged + same_head[:count].unsqueeze(1) + same_tail[count:].unsqueeze(0)
        return (
            *self.judge_item(items).split(self.item_sizes, dim=1),
            *self.judge_pair(pairs).split(self.pair_sizes, dim=2),
        )


class Network(nn.Module):
    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.encoder = Encoder(bert)
        self.spans = SpanScorer(self.encoder.size)
        self.linker = Linker(self.encoder.size)
