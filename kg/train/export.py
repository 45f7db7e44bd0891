"""Trained networks to the ONNX files that `kg.extract` runs."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from kg.extract.features.items import lay_out
from kg.extract.features.numbers import find_numbers
from kg.extract.features.terms import Terms
from kg.extract.features.tokens import TOKEN_FEATURES, Featurizer
from kg.extract.features.words import split_words
from kg.train.network import Encoder, Linker, Network

_OPSET = 17
_FUSED = "com.microsoft"
_EXAMPLE = "Calm decoding\nWe propose CalmD. It beats DPO by 4% on HarmBench and by 2% elsewhere."


def export_networks(network: Network, featurizer: Featurizer, terms: Terms, folder: Path) -> None:
    network.eval()
    with TemporaryDirectory() as scratch:
        full = Path(scratch, "encoder.onnx")
        onnx.save(_encoder_graph(network.encoder), full)
        quantize_dynamic(
            full,
            folder / "encoder.onnx",
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=["features"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # with all eight bits, sums overflow on processors without VNNI
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
    text = featurizer.read(split_words(_EXAMPLE), terms)
    states = np.zeros((len(text.tokens), network.encoder.size), dtype=np.float32)
    layout = lay_out(text, [[0, 1], [3], [5]], find_numbers(_EXAMPLE))
    _trace(
        network.spans,
        {"states": states, **text.span_inputs()},
        ["scores"],
        folder / "spans.onnx",
    )
    _trace(
        network.linker, {"states": states, **layout}, list(Linker.OUTPUTS), folder / "linker.onnx"
    )


def _trace(head: torch.nn.Module, inputs: dict[str, Any], outputs: list[str], path: Path) -> None:
    def free_axes(name: str) -> list[int]:
        ends_in_features = name == "states" or name.endswith("features")
        return list(range(inputs[name].ndim - ends_in_features))

    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            head,
            tuple(map(torch.from_numpy, inputs.values())),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: free_axes(name) for name in inputs},
            opset_version=_OPSET,
            dynamo=False,
        )


class _GraphWriter:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []

    def add(
        self, operator: str, *inputs: str | torch.Tensor, name: str = "", **options: Any
    ) -> str:
        name = name or f"{operator}{len(self.nodes)}"
        names = [one if isinstance(one, str) else self._weight(one) for one in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"{name}_out"], name, **options))
        return f"{name}_out"

    def _weight(self, values: torch.Tensor) -> str:
        name = f"weight{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(values.detach().contiguous().numpy(), name))
        return name

    def linear(self, values: str, layer: Any) -> str:
        return self.add("Add", self.add("MatMul", values, layer.weight.T), layer.bias)

    def close_block(self, inner: str, skipped: str, block: Any) -> str:
        summed, norm = self.add("Add", self.linear(inner, block.dense), skipped), block.LayerNorm
        return self.add("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)


def _encoder_graph(encoder: Encoder) -> Any:
    """Written out with ONNX Runtime's fused operators, which a traced graph does not get."""
    graph = _GraphWriter()
    table, norm = encoder.embeddings.word_embeddings.weight, encoder.embeddings.LayerNorm
    scales = table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    coded = graph.add("Gather", (table / scales).round().to(torch.int8), "tokens")
    words = graph.add(
        "Mul", graph.add("Cast", coded, to=TensorProto.FLOAT), graph.add("Gather", scales, "tokens")
    )
    length = graph.add("Shape", "tokens", start=1)
    embedded = graph.add(
        "Add", words, graph.add("Slice", encoder.positions(), torch.tensor([0]), length)
    )
    normed = graph.add("LayerNormalization", embedded, norm.weight, norm.bias, epsilon=norm.eps)
    states = graph.add(
        "Add", normed, graph.add("MatMul", "features", encoder.features.weight.T, name="features")
    )
    for layer in encoder.layers:
        own = layer.attention.self
        parts = (graph.linear(states, part) for part in (own.query, own.key, own.value))
        mixed = graph.add("MultiHeadAttention", *parts, num_heads=encoder.heads, domain=_FUSED)
        states = graph.close_block(mixed, states, layer.attention.output)
        wide = graph.add("Gelu", graph.linear(states, layer.intermediate.dense), domain=_FUSED)
        states = graph.close_block(wide, states, layer.output)
    declare = helper.make_tensor_value_info
    inputs = [
        declare("tokens", TensorProto.INT64, [1, "length"]),
        declare("features", TensorProto.FLOAT, [1, "length", TOKEN_FEATURES]),
    ]
    output = declare(states, TensorProto.FLOAT, [1, "length", encoder.size])
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.weights),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)],
        ir_version=9,
    )
