"""The paper classifier's input: where a text's sentences are, and what each is like."""

import numpy as np

from kg.extract.features.tokens import TextFeatures
from kg.extract.features.words import Floats, Ints, Shape

_PLACES = 4  # counted from either end of the abstract
SENTENCE_FEATURES = 2 * _PLACES + 5


def sentence_bounds(text: TextFeatures) -> Ints:
    """The first token of each sentence, and the end of the last."""
    first_words = np.searchsorted(text.words.sentence, np.arange(len(text.words.sentences)))
    return np.append(text.first_token[first_words], len(text.tokens))


def paper_inputs(text: TextFeatures) -> dict[str, Ints | Floats]:
    words, count = text.words, len(text.words.sentences)
    place = np.arange(count) - words.titled
    columns = [
        place < 0,
        *(place == step for step in range(_PLACES)),
        *(place[-1] - place == step for step in range(_PLACES)),
        place / count,
        np.log(np.bincount(words.sentence, minlength=count)) - 3,
        *(
            np.bincount(words.sentence, words.has(shape), count) > 0
            for shape in (Shape.LINK, Shape.DIGITS)
        ),
    ]
    return {
        "sentence_bounds": sentence_bounds(text),
        "sentence_features": np.stack(columns, axis=1, dtype=np.float32),
    }
