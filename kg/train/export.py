"""Trained networks to the ONNX files that `kg.extract` runs, and those files back to networks.

Every stored weight has its parameter's name, which is what lets a model go on training.
"""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from kg.extract.features.items import linker_inputs
from kg.extract.features.numbers import find_numbers
from kg.extract.features.sentences import paper_inputs
from kg.extract.features.terms import Terms
from kg.extract.features.tokens import TOKEN_FEATURES, Featurizer
from kg.extract.features.words import split_words
from kg.extract.weights import NETWORKS, read_meta
from kg.train.encoder import Encoder
from kg.train.network import Network

_OPSET = 17
_FUSED = "com.microsoft"
_EXAMPLE = "Calm decoding\nWe propose CalmD. It beats DPO by 4% on HarmBench and by 2% elsewhere."
_HALF, _SCALES = ":half", ":scales"
_MATRIX_LEVELS = 63  # with all eight bits, sums overflow on processors without VNNI
_EMBEDDING_LEVELS = 127


def export_networks(network: Network, featurizer: Featurizer, terms: Terms, folder: Path) -> None:
    network.eval()
    onnx.save(_encoder_graph(network.encoder), folder / "encoder.onnx")
    text = featurizer.read(split_words(_EXAMPLE), terms)
    states = np.zeros((len(text.tokens), network.encoder.shape.size), dtype=np.float32)
    heads = {
        "spans": text.span_inputs(),
        "linker": linker_inputs(text, [[0, 1], [3], [5]], find_numbers(_EXAMPLE)),
        "paper": paper_inputs(text),
    }
    for name, inputs in heads.items():
        traced = _trace(getattr(network, name), {"states": states, **inputs})
        onnx.save(_in_half_precision(traced), folder / f"{name}.onnx")


def import_networks(folder: Path) -> Network:
    """The encoder's matrices come back as int8 rounded them."""
    network = Network(Encoder(read_meta(folder).encoder_shape))
    for part in NETWORKS:
        stored = {
            weight.name.removesuffix(_HALF): torch.tensor(numpy_helper.to_array(weight)).float()
            for weight in onnx.load(folder / f"{part}.onnx").graph.initializer
        }
        state = {}
        for name in getattr(network, part).state_dict():
            scales = stored.get(name + _SCALES)
            state[name] = stored[name] if scales is None else stored[name] * scales
            if scales is not None and scales.dim() == 1:  # a matrix, which ONNX has transposed
                state[name] = state[name].T
        getattr(network, part).load_state_dict(state)
    return network


def _trace(head: Any, inputs: dict[str, Any]) -> Any:
    def free_axes(name: str) -> list[int]:
        ends_in_features = name in ("states", "in_sentence") or name.endswith("features")
        return list(range(inputs[name].ndim - ends_in_features))

    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            head,
            tuple(map(torch.from_numpy, inputs.values())),
            file,
            input_names=list(inputs),
            output_names=list(head.OUTPUTS),
            dynamic_axes={name: free_axes(name) for name in inputs},
            opset_version=_OPSET,
            dynamo=False,
            do_constant_folding=False,  # this and the next keep each weight under its name
            keep_initializers_as_inputs=True,
        )
    model = onnx.load_from_string(file.getvalue())
    del model.graph.input[len(inputs) :]
    return model


def _in_half_precision(model: Any) -> Any:
    """Only in the file: ONNX Runtime casts the weights back once, as it loads them."""
    for weight in model.graph.initializer:
        name, values = weight.name, numpy_helper.to_array(weight).astype(np.float16)
        weight.CopyFrom(numpy_helper.from_array(values, name + _HALF))
        cast = helper.make_node("Cast", [name + _HALF], [name], to=TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    return model


class _EncoderWriter:
    def __init__(self, encoder: Encoder) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []
        self._state, self._epsilon = encoder.state_dict(), encoder.shape.epsilon

    def add(self, operator: str, *inputs: str, outputs: int = 1, **options: Any) -> list[str]:
        names = [f"{operator}{len(self.nodes)}.{place}" for place in range(outputs)]
        self.nodes.append(helper.make_node(operator, inputs, names, **options))
        return names

    def weight(self, name: str, values: torch.Tensor | None = None) -> str:
        values = self._state[name] if values is None else values
        self.weights.append(numpy_helper.from_array(values.contiguous().numpy(), name))
        return name

    def _quantised(self, name: str, levels: int) -> tuple[torch.Tensor, torch.Tensor]:
        scales = self._state[name].abs().amax(1, keepdim=True).clamp(min=1e-8) / levels
        return (self._state[name] / scales).round().to(torch.int8), scales

    def embed(self, tokens: str, name: str) -> list[str]:
        codes, scales = self._quantised(name, _EMBEDDING_LEVELS)
        coded = self.add("Gather", self.weight(name, codes), tokens)
        scale = self.add("Gather", self.weight(name + _SCALES, scales), tokens)
        return self.add("Mul", *self.add("Cast", *coded, to=TensorProto.FLOAT), *scale)

    def linear(self, values: list[str], layer: str) -> list[str]:
        name = f"{layer}.weight"
        codes, scales = self._quantised(name, _MATRIX_LEVELS)
        matrix = self.weight(name, codes.T), self.weight(name + _SCALES, scales[:, 0])
        bias = self.weight(f"{layer}.bias")
        return self.add("DynamicQuantizeMatMul", *values, *matrix, "", bias, domain=_FUSED)

    def add_and_norm(self, one: list[str], other: list[str], layer: str) -> list[str]:
        affine = self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")
        summed = self.add("Add", *one, *other)
        return self.add("LayerNormalization", *summed, *affine, epsilon=self._epsilon)


def _encoder_graph(encoder: Encoder) -> Any:
    """Written out with ONNX Runtime's fused operators, which a traced graph does not get."""
    graph, shape = _EncoderWriter(encoder), encoder.shape
    start, length = graph.weight("start", torch.tensor([0])), graph.add("Shape", "tokens", start=1)
    positions = graph.add("Slice", graph.weight("positions"), start, *length)
    embedded = graph.add_and_norm(graph.embed("tokens", "pieces.weight"), positions, "norm")
    by_feature = graph.add("Transpose", graph.weight("features.weight"))
    states = graph.add("Add", *embedded, *graph.add("MatMul", "features", *by_feature))
    for number, heads in enumerate(shape.heads):
        layer = f"layers.{number}"
        projected = graph.linear(states, f"{layer}.query_key_value")
        parts = graph.add("Split", *projected, outputs=3, axis=2)
        mixed = graph.add("MultiHeadAttention", *parts, num_heads=heads, domain=_FUSED)
        attended = graph.linear(mixed, f"{layer}.attended")
        states = graph.add_and_norm(attended, states, f"{layer}.attended_norm")
        wide = graph.add("Gelu", *graph.linear(states, f"{layer}.widen"), domain=_FUSED)
        narrow = graph.linear(wide, f"{layer}.narrow")
        states = graph.add_and_norm(narrow, states, f"{layer}.narrow_norm")
    graph.nodes[-1].output[0] = "states"
    declare = helper.make_tensor_value_info
    inputs = [
        declare("tokens", TensorProto.INT64, [1, "length"]),
        declare("features", TensorProto.FLOAT, [1, "length", TOKEN_FEATURES]),
    ]
    output = declare("states", TensorProto.FLOAT, [1, "length", shape.size])
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.weights),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)],
        ir_version=9,
    )
