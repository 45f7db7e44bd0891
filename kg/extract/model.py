"""Runs the three networks on one text at a time, so that no text depends on its neighbours."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from kg.errors import KGError
from kg.extract.decode.calibration import Calibration
from kg.extract.decode.mentions import (
    Group,
    group_mentions,
    join_groups,
    likely_spans,
    marks,
    spelling,
    without_overlaps,
)
from kg.extract.features.items import lay_out
from kg.extract.features.numbers import Number, find_numbers
from kg.extract.features.terms import Terms
from kg.extract.features.tokens import WINDOW, Featurizer, TextFeatures
from kg.extract.features.words import Floats, Words
from kg.extract.weights import model_id

_OVERLAP = 192  # tokens that two windows share; each keeps the half next to its middle
_MOST_PAIR_TOKENS = 8_000_000  # items × items × tokens: bounds the linker's memory
_MOST_MENTIONS = 40  # of one spelling, its last among them
_SAME_THING = 0.5
_loading = threading.Lock()


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return chances


def sigmoid(scores: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(scores / 2)) / 2
    return chances


@dataclass(frozen=True)
class Logits:
    """What the networks make of a text. `judged` holds the linker's raw scores, by head."""

    text: TextFeatures
    span_chances: Floats  # of no entity, then of each type
    groups: list[Group]
    numbers: list[Number]
    judged: dict[str, Floats]


def open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a thread a text is faster than all threads on each text
    options.enable_mem_pattern = False  # no two texts have the same shape
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(
        path,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is six times as slow
    )


class Model:
    """Safe to call from several threads, which then run in parallel."""

    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        try:
            self._encoder, self._spans, self._linker = (
                open_session(folder / f"{name}.onnx") for name in ("encoder", "spans", "linker")
            )
            self.featurizer = Featurizer(Tokenizer.from_file(str(folder / "tokenizer.json")))
            self.terms = Terms.load(folder / "terms.npz")
        except Exception as error:  # these libraries' errors share no narrower class
            raise KGError(f"{folder}: the model cannot be loaded: {error}") from error
        self._heads = [output.name for output in self._linker.get_outputs()]

    def judge(self, words: Words) -> Logits | None:
        """None for a text in which nothing looks like an entity."""
        text = self.featurizer.read(words, self.terms) if len(words) else None
        if text is None or not len(text.spans.key):
            return None
        states = self._encode(text)
        chances = softmax(self._spans.run(None, {"states": states, **text.span_inputs()})[0])
        rows = without_overlaps(text, likely_spans(text, 1 - chances[:, 0]))
        if not rows:
            return None
        groups, numbers = _within_memory(
            text, chances, group_mentions(text, rows), find_numbers(words.text)
        )
        judged = self._link(text, states, groups, numbers)
        if pairs := _second_names(text, judged, groups):
            groups = join_groups(text, groups, pairs)
            judged = self._link(text, states, groups, numbers)
        return Logits(text, chances, groups, numbers, judged)

    def _encode(self, text: TextFeatures) -> Floats:
        """A text longer than the window is read in windows that overlap."""
        count, room = len(text.tokens), WINDOW - 2
        parts, done = [], 0
        while done < count:
            start = max(min(done - _OVERLAP // 2, count - room), 0)
            tokens, features = self.featurizer.window(text, start)
            [states] = self._encoder.run(None, {"tokens": tokens[None], "features": features[None]})
            stop = count if start + room >= count else start + room - _OVERLAP // 2
            parts.append(states[0, 1 + done - start : 1 + stop - start])
            done = stop
        return np.concatenate(parts)

    def _link(
        self, text: TextFeatures, states: Floats, groups: list[Group], numbers: list[Number]
    ) -> dict[str, Floats]:
        scores = self._linker.run(None, {"states": states, **lay_out(text, groups, numbers)})
        return dict(zip(self._heads, scores, strict=True))


def load_model(folder: Path) -> tuple[Model, Calibration]:
    """Callers share the weights, for as long as the folder's content stays the same."""
    with _loading:
        return _load(folder, model_id(folder))


@lru_cache(maxsize=2)
def _load(folder: Path, _content: str) -> tuple[Model, Calibration]:
    return Model(folder), Calibration.load(folder / "calibration.json")


def _within_memory(
    text: TextFeatures, chances: Floats, groups: list[Group], numbers: list[Number]
) -> tuple[list[Group], list[Number]]:
    """All of them for any abstract; for pages of text, the likeliest entities and last numbers."""
    room = int((_MOST_PAIR_TOKENS / max(len(text.tokens), WINDOW)) ** 0.5)
    numbers = numbers[-max(room - len(groups), room // 3) :]
    likeliest = sorted(range(len(groups)), key=lambda index: float(chances[groups[index], 0].min()))
    kept = [groups[index] for index in sorted(likeliest[: room - len(numbers)])]
    return [group[:_MOST_MENTIONS][:-1] + group[-1:] for group in kept], numbers


def _second_names(
    text: TextFeatures, judged: dict[str, Floats], groups: list[Group]
) -> list[tuple[int, int]]:
    """Pairs of groups that are two names for one thing. The head knows true entities only."""
    same = judged["same"][: len(groups), : len(groups), 0]
    is_entity = softmax(judged["type"][: len(groups)])[:, 0] < 0.6
    likely = (sigmoid((same + same.T) / 2) > _SAME_THING) & is_entity & is_entity[:, None]

    def differ(*pair: int) -> bool:
        """Llama 2 is not Llama 3, and what `group_mentions` told apart stays apart."""
        rows = [groups[index][0] for index in pair]
        one, other = (marks(spelling(text, row)) for row in rows)
        return len(set(text.spans.key[rows])) == 1 or bool(one and other and one != other)

    return [(a, b) for a, b in np.argwhere(np.triu(likely, 1)).tolist() if not differ(a, b)]
