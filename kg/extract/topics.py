"""A linear model from a text's terms to its topics.

Most topics have few labels, and a rare term such as "unlearning" is learnt from those sooner by
a weight of its own than by the encoder. The calibration weighs the two.
"""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg.extract.features.words import Candidates, Floats, Ints, Shape, Words
from kg.schema import TOPICS

TOPIC_IDS = tuple(topic.id for topic in TOPICS.values() if topic.area)  # in the outputs' order
_TITLE_WEIGHT = 3

Keys = NDArray[np.uint32]


def count_terms(words: Words, spans: Candidates) -> tuple[Keys, Floats]:
    """The keys of a text's words and pairs of words, and the damped count of each."""
    plain = np.cumsum(~words.has(Shape.MARK))
    short = (plain[spans.last] - plain[spans.first] < 2) & (spans.last - spans.first < 3)
    in_title = (words.sentence[spans.first[short]] == 0) & words.titled
    counts = np.bincount(spans.twin[short], np.where(in_title, _TITLE_WEIGHT, 1))
    used = np.flatnonzero(counts)
    return spans.distinct[used], (1 + np.log(counts[used])).astype(np.float32)


def tf_idf(known: Keys, idf: Floats, keys: Keys, counts: Floats) -> tuple[Ints, Floats]:
    """The places among the `known` keys of those that are there, and their weights."""
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    found = known[places] == keys
    weights = counts[found] * idf[places[found]]
    return places[found], weights / (np.linalg.norm(weights) or 1)


@dataclass(frozen=True)
class TopicTerms:
    keys: Keys  # sorted
    idf: Floats
    weights: NDArray[np.int8]  # by term and topic, in units of `scale`
    scale: Floats
    bias: Floats

    def scores(self, words: Words, spans: Candidates) -> Floats:
        places, values = tf_idf(self.keys, self.idf, *count_terms(words, spans))
        scores: Floats = (values[:, None] * self.weights[places]).sum(0) * self.scale + self.bias
        return scores

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **asdict(self))

    @classmethod
    def load(cls, path: Path) -> "TopicTerms":
        with np.load(path) as saved:
            return cls(**saved)
