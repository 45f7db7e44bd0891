"""The encoder: a pretrained BERT-like transformer whose input also holds each token's features."""

import re
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kg.errors import KGError
from kg.extract.features.tokens import TOKEN_FEATURES, WINDOW
from kg.extract.weights import EncoderShape

# What BERT and RoBERTa, and then DistilBERT, call each part of a layer.
_PRETRAINED_NAMES = {
    "query": "self.query|q_lin",
    "key": "self.key|k_lin",
    "value": "self.value|v_lin",
    "attended": "attention.output.dense|out_lin",
    "attended_norm": "attention.output.LayerNorm|sa_layer_norm",
    "widen": "intermediate.dense|lin1",
    "narrow": r"\d.output.dense|lin2",
    "narrow_norm": r"\d.output.LayerNorm|output_layer_norm",
}


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape, heads: int, inner_size: int) -> None:
        super().__init__()
        self.head_size = shape.head_size
        self.query_key_value = nn.Linear(shape.size, 3 * heads * shape.head_size)
        self.attended = nn.Linear(heads * shape.head_size, shape.size)
        self.attended_norm = nn.LayerNorm(shape.size, shape.epsilon)
        self.widen = nn.Linear(shape.size, inner_size)
        self.narrow = nn.Linear(inner_size, shape.size)
        self.narrow_norm = nn.LayerNorm(shape.size, shape.epsilon)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        projected = self.query_key_value(states).unflatten(2, (3, -1, self.head_size))
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        if states.dtype == torch.bfloat16:  # in which a CPU's fused attention takes twice as long
            scores = query * self.head_size**-0.5 @ key.transpose(2, 3) + mask
            mixed = scores.softmax(-1) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, mask)
        states = self.attended_norm(states + self.attended(mixed.transpose(1, 2).flatten(2)))
        out: Tensor = self.narrow_norm(states + self.narrow(functional.gelu(self.widen(states))))
        return out


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        # Frozen: pieces that the labels never show would fall out of step with those that they do.
        self.pieces = nn.Embedding(shape.pieces, shape.size).requires_grad_(False)
        self.positions = nn.Parameter(torch.zeros(WINDOW, shape.size))
        self.norm = nn.LayerNorm(shape.size, shape.epsilon)
        self.features = nn.Linear(TOKEN_FEATURES, shape.size, bias=False)
        self.layers = nn.ModuleList(
            Layer(shape, *sizes) for sizes in zip(shape.heads, shape.inner_sizes, strict=True)
        )
        nn.init.zeros_(self.features.weight)

    def freeze(self, layers: int) -> None:
        """The backward pass then stops above them."""
        if layers:
            for part in (self.positions, self.norm, self.features, self.layers[:layers]):
                part.requires_grad_(False)

    def forward(self, tokens: Tensor, features: Tensor, padding: Tensor) -> Tensor:
        embedded = self.norm(self.pieces(tokens) + self.positions[: tokens.shape[1]])
        states: Tensor = embedded + self.features(features.to(embedded.dtype))
        mask = (padding * -1e4).to(states.dtype)[:, None, None]
        for layer in self.layers:
            states = layer(states, mask)
        return states


def from_pretrained(pretrained: Any) -> Encoder:
    """A copy of a Hugging Face model, if the copy gives the same states."""
    refusal = KGError(
        f"{pretrained.name_or_path} is not built like BERT, RoBERTa or DistilBERT, "
        f"with {WINDOW} positions. Name another --encoder."
    )
    try:
        encoder = _copy(pretrained)
    except (AttributeError, ValueError, RuntimeError) as error:
        raise refusal from error
    tokens = torch.arange(4, 12)[None]
    with torch.no_grad():
        ours = encoder(tokens, torch.zeros(*tokens.shape, TOKEN_FEATURES), tokens < 0)
        if not torch.allclose(ours, pretrained.eval()(tokens).last_hidden_state, atol=1e-3):
            raise refusal
    return encoder


def _copy(pretrained: Any) -> Encoder:
    config, embeddings, given = pretrained.config, pretrained.embeddings, pretrained.state_dict()

    def find(layer: int, part: str, kind: str) -> Tensor:
        ending = re.compile(rf"({_PRETRAINED_NAMES[part]})\.{kind}$")
        [name] = (name for name in given if f"layer.{layer}." in name and ending.search(name))
        weights: Tensor = given[name]
        return weights

    first = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts positions from there
    positions = embeddings.position_embeddings.weight[first : first + WINDOW]
    if hasattr(embeddings, "token_type_embeddings"):
        positions = positions + embeddings.token_type_embeddings.weight[0]
    pieces, norm = embeddings.word_embeddings.weight, embeddings.LayerNorm
    encoder = Encoder(
        EncoderShape(
            pieces=len(pieces),
            size=config.hidden_size,
            head_size=config.hidden_size // config.num_attention_heads,
            heads=(config.num_attention_heads,) * config.num_hidden_layers,
            inner_sizes=(len(find(0, "widen", "bias")),) * config.num_hidden_layers,
            epsilon=norm.eps,
        )
    )
    state = encoder.state_dict() | {"pieces.weight": pieces, "positions": positions}
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = getattr(norm, kind)
        for layer in range(config.num_hidden_layers):
            parts = {part: find(layer, part, kind) for part in _PRETRAINED_NAMES}
            parts["query_key_value"] = torch.cat([parts.pop(n) for n in ("query", "key", "value")])
            state |= {f"layers.{layer}.{part}.{kind}": values for part, values in parts.items()}
    encoder.load_state_dict(state)
    return encoder
