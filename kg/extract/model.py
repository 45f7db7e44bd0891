"""Runs the networks on one text at a time, so that no text depends on its neighbours."""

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
from kg.extract.features.items import linker_inputs, self_references
from kg.extract.features.mentions import (
    Group,
    group_mentions,
    is_variant,
    join_groups,
    likely_spans,
    marks,
    spelling,
    with_suffixes,
    without_overlaps,
)
from kg.extract.features.numbers import Number, find_numbers
from kg.extract.features.sentences import paper_inputs
from kg.extract.features.terms import Terms
from kg.extract.features.tokens import WINDOW, Featurizer, TextFeatures
from kg.extract.features.words import Floats, Words
from kg.extract.topics import TopicTerms
from kg.extract.weights import NETWORKS, model_id, read_meta

NUMBER_KINDS = ("none", "score", "gain", "cut")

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
    """What the networks make of a text. `heads` holds their raw scores, by output."""

    text: TextFeatures
    span_chances: Floats  # of no entity, then of each type
    groups: list[Group]
    numbers: list[Number]
    heads: dict[str, Floats]
    capped: bool  # whether groups or numbers were left out

    @property
    def own_work(self) -> int:
        """The item that stands for "we" and "our method"."""
        return len(self.groups)

    def words_of(self, item: int) -> list[int]:
        """The first word of each of an entity's mentions."""
        if item == self.own_work:
            return self_references(self.text.words)
        return list(self.text.spans.first[self.groups[item]].tolist())

    def sentences_of(self, item: int) -> set[int]:
        return set(self.text.words.sentence[self.words_of(item)].tolist())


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
        read_meta(folder)
        try:
            self._sessions = {name: open_session(folder / f"{name}.onnx") for name in NETWORKS}
            self.featurizer = Featurizer(Tokenizer.from_file(str(folder / "tokenizer.json")))
            self.terms = Terms.load(folder / "terms.npz")
            self._topic_terms = TopicTerms.load(folder / "topics.npz")
        except Exception as error:  # these libraries' errors share no narrower class
            raise KGError(f"{folder}: the model cannot be loaded: {error}") from error
        self._outputs = {
            name: [output.name for output in session.get_outputs()]
            for name, session in self._sessions.items()
        }

    def predict(self, words: Words) -> Logits | None:
        """None for a text with no word that could be a name."""
        text = self.featurizer.read(words, self.terms) if len(words) else None
        if text is None or not len(text.spans.key):
            return None
        states = self._encode(text)
        chances = softmax(self._run("spans", states=states, **text.span_inputs())["scores"])
        found = without_overlaps(text, likely_spans(text, 1 - chances[:, 0]))
        rows = with_suffixes(text, found)
        chances[rows] = chances[found]
        all_groups, all_numbers = group_mentions(text, rows), find_numbers(words.text)
        groups, numbers = _within_memory(text, chances, all_groups, all_numbers)
        capped = len(groups) + len(numbers) < len(all_groups) + len(all_numbers)
        heads = self._run("linker", states=states, **linker_inputs(text, groups, numbers))
        if pairs := _second_names(text, heads, groups):
            groups = join_groups(text, groups, pairs)
            heads = self._run("linker", states=states, **linker_inputs(text, groups, numbers))
        heads |= self._run("paper", states=states, **paper_inputs(text))
        heads["topic_by_terms"] = self._topic_terms.scores(words, text.spans)
        return Logits(text, chances, groups, numbers, heads, capped)

    def _run(self, network: str, **inputs: Any) -> dict[str, Floats]:
        outputs = self._sessions[network].run(None, inputs)
        return dict(zip(self._outputs[network], outputs, strict=True))

    def _encode(self, text: TextFeatures) -> Floats:
        """A text longer than the window is read in windows that overlap."""
        count, room = len(text.tokens), WINDOW - 2
        parts, done = [], 0
        while done < count:
            start = max(min(done - _OVERLAP // 2, count - room), 0)
            tokens, features = self.featurizer.window(text, start)
            states = self._run("encoder", tokens=tokens[None], features=features[None])["states"]
            stop = count if start + room >= count else start + room - _OVERLAP // 2
            parts.append(states[0, 1 + done - start : 1 + stop - start])
            done = stop
        return np.concatenate(parts)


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
    text: TextFeatures, heads: dict[str, Floats], groups: list[Group]
) -> list[tuple[int, int]]:
    """Pairs of groups that are two names for one thing. The head knows true entities only."""
    same = heads["same"][: len(groups), : len(groups), 0]
    is_entity = softmax(heads["type"][: len(groups)])[:, 0] < 0.6
    likely = (sigmoid((same + same.T) / 2) > _SAME_THING) & is_entity & is_entity[:, None]

    def differ(*pair: int) -> bool:
        """Llama 2 is not Llama 3, and what `group_mentions` told apart stays apart."""
        rows = [groups[index][0] for index in pair]
        forms = [spelling(text, row) for row in rows]
        one, other = map(marks, forms)
        if len(set(text.spans.key[rows])) == 1 or is_variant(*forms):
            return True
        return bool(one and other and one != other)

    return [(a, b) for a, b in np.argwhere(np.triu(likely, 1)).tolist() if not differ(a, b)]
