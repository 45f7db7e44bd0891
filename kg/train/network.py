"""The heads on the encoder: the span scorer, the linker and the paper classifier."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kg.extract.features.items import ITEM_FEATURES, PAIR_FEATURES
from kg.extract.features.sentences import SENTENCE_FEATURES
from kg.extract.features.tokens import SPAN_FEATURES
from kg.extract.model import NUMBER_KINDS
from kg.extract.topics import TOPIC_IDS
from kg.schema import ENTITY_TYPES, KEY_SENTENCES, PAPER_KINDS, RELATIONS, ROLES, SLOT_EDGES
from kg.train.encoder import Encoder

WIDTH = 192
HEADS = 4
DROPOUT = 0.1
_TOKENS_BEFORE, _TOKENS_AFTER = 8, 4  # of a mention: "cuts the error by" 40% "less memory"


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
        nn.Dropout(DROPOUT),
        nn.Linear(hidden, outputs),
    )


class SpanScorer(nn.Module):
    """Scores every candidate whole, so that no name comes out in fragments. Class 0 is "none"."""

    OUTPUTS = ("scores",)

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(size, 3 * WIDTH)
        self.edges = nn.Linear(size, 3 * (len(ENTITY_TYPES) + 1))
        self.features = nn.Linear(SPAN_FEATURES, WIDTH)
        self.classify = nn.Linear(WIDTH, len(ENTITY_TYPES) + 1)
        with torch.no_grad():
            self.classify.bias[0] = 6

    def forward(self, states: Tensor, first: Tensor, last: Tensor, features: Tensor) -> Tensor:
        return self.score(self.project(states), self.edges(states), first, last, features)

    def score(
        self, projected: Tensor, edges: Tensor, first: Tensor, last: Tensor, features: Tensor
    ) -> Tensor:
        def over_spans(by_token: Tensor) -> Tensor:
            opening, closing, inner = by_token.chunk(3, dim=1)
            return (
                _rows(opening, first) + _rows(closing, last) + _mean_between(inner, first, last + 1)
            )

        hidden = functional.relu(over_spans(projected) + self.features(features))
        scores: Tensor = self.classify(hidden) + over_spans(edges)
        return scores


def _split_heads(values: Tensor) -> Tensor:
    return values.reshape(-1, HEADS, WIDTH // HEADS).transpose(0, 1)


def _attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | float = 0.0) -> Tensor:
    weights = (query @ key.transpose(1, 2) * (WIDTH // HEADS) ** -0.5 + bias).softmax(-1)
    return (weights @ value).transpose(0, 1).reshape(-1, WIDTH)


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
        self.drop = nn.Dropout(DROPOUT)

    def forward(
        self, items: Tensor, keys: Tensor, values: Tensor, nearby: Tensor, pairs: Tensor
    ) -> Tensor:
        query, key, value = map(_split_heads, self.among(items).chunk(3, dim=1))
        others = _attend(query, key, value, self.pair_bias(pairs).permute(2, 0, 1))
        text = _attend(_split_heads(self.ask(items)), keys, values, self.nearby_bias * nearby)
        items = items + self.drop(self.merge(torch.cat([others, text], dim=1)))
        return items + self.drop(self.feed(items))


class LimitationScorer(nn.Module):
    """Scores each sentence as the one that says what is wrong with each item."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.sentence = nn.Sequential(nn.Linear(size, WIDTH), nn.LayerNorm(WIDTH))
        self.item = nn.Linear(WIDTH, 2 * WIDTH)
        self.mention = nn.Linear(WIDTH, WIDTH)
        self.place = nn.Linear(3, WIDTH)
        self.judge = _mlp(WIDTH, 1)
        with torch.no_grad():
            self.judge[-1].bias[0] = -4

    def forward(
        self,
        states: Tensor,
        items: Tensor,
        mentions: Tensor,
        member: Tensor,
        in_sentence: Tensor,
        bounds: Tensor,
        first: Tensor,
    ) -> Tensor:
        sentences = self.sentence(_mean_between(states, bounds[:-1], bounds[1:]))
        inside = (bounds[:-1, None] <= first) & (first < bounds[1:, None])
        there = member.unsqueeze(1) * inside  # by item, sentence and mention
        named = there @ self.mention(mentions) / there.sum(2, keepdim=True).clamp(min=1)
        item, gate = self.item(items).unsqueeze(1).chunk(2, dim=2)
        pairs = item + (1 + gate) * sentences + named + 2 * self.place(in_sentence)
        scores: Tensor = self.judge(pairs).squeeze(2)
        return scores


class Linker(nn.Module):
    """Judges each item (type, role, named, limitation; a number's kind) and each pair of items."""

    OUTPUTS = (
        "type",
        "role",
        "named",
        "number_kind",
        "empty_slot",
        "no_limitation",
        "relation",
        "same",
        "slot",
        "limitation",
    )

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mention = nn.Sequential(nn.Linear(5 * size, WIDTH), nn.LayerNorm(WIDTH))
        self.text = nn.Linear(size, 3 * WIDTH)
        self.item_features = nn.Linear(ITEM_FEATURES, WIDTH)
        self.layers = nn.ModuleList([ItemLayer(), ItemLayer()])
        self.norm = nn.LayerNorm(WIDTH)
        self.item_sizes = [
            len(ENTITY_TYPES) + 1,
            len(ROLES),
            1,
            len(NUMBER_KINDS),
            len(SLOT_EDGES),
            1,
        ]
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
        self.limitation = LimitationScorer(size)
        self.drop = nn.Dropout(DROPOUT)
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
        in_sentence: Tensor,
        sentence_bounds: Tensor,
    ) -> tuple[Tensor, ...]:
        after = torch.minimum(last + 1 + _TOKENS_AFTER, sentence_bounds[-1])
        parts = [
            _rows(states, first),
            _rows(states, last),
            _mean_between(states, first, last + 1),
            _mean_between(states, (first - _TOKENS_BEFORE).clamp(min=0), first),
            _mean_between(states, last + 1, after),
        ]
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
            self.limitation(states, items, mentions, member, in_sentence, sentence_bounds, first),
        )


class SentenceLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.among = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.feed = _mlp(WIDTH, WIDTH)

    def forward(self, sentences: Tensor) -> Tensor:
        query, key, value = map(_split_heads, self.among(sentences).chunk(3, dim=1))
        sentences = sentences + self.merge(_attend(query, key, value))
        return sentences + self.feed(sentences)


class PaperClassifier(nn.Module):
    """Judges the paper as a whole: its key sentences, its kind and its topics."""

    OUTPUTS = ("key_sentence", "no_key_sentence", "paper_kind", "topic")

    def __init__(self, size: int) -> None:
        super().__init__()
        self.sentence = nn.Sequential(nn.Linear(3 * size, WIDTH), nn.LayerNorm(WIDTH))
        self.features = nn.Linear(SENTENCE_FEATURES, WIDTH)
        self.layers = nn.Sequential(SentenceLayer(), SentenceLayer())
        self.judge_sentence = _mlp(WIDTH, len(KEY_SENTENCES))
        self.judge_paper = _mlp(2 * WIDTH, len(KEY_SENTENCES) + len(PAPER_KINDS))
        self.salience = nn.Linear(size, 2)
        self.topics = nn.Sequential(
            nn.LayerNorm(3 * size), nn.Dropout(DROPOUT), nn.Linear(3 * size, len(TOPIC_IDS))
        )

    def forward(
        self, states: Tensor, sentence_bounds: Tensor, sentence_features: Tensor
    ) -> tuple[Tensor, ...]:
        start, stop = sentence_bounds[:-1], sentence_bounds[1:]
        means = _mean_between(states, start, stop)
        parts = torch.cat([_rows(states, start), _rows(states, stop - 1), means], dim=1)
        sentences = self.layers(self.sentence(parts) + 2 * self.features(sentence_features))
        whole = self.judge_paper(torch.cat([sentences.mean(0), sentences.amax(0)]))
        salient = self.salience(states).softmax(0).T @ states
        return (
            self.judge_sentence(sentences),
            *whole.split([len(KEY_SENTENCES), len(PAPER_KINDS)]),
            self.topics(torch.cat([salient.flatten(), means[0]])),
        )


class Network(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.spans = SpanScorer(encoder.shape.size)
        self.linker = Linker(encoder.shape.size)
        self.paper = PaperClassifier(encoder.shape.size)
