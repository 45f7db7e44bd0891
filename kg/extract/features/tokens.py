"""A text as the arrays that the encoder and the span scorer take, in training and in use."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from tokenizers import Tokenizer

from kg.extract.features.terms import LABELLED_SHARE, TERM_FEATURES, USAGE_COLUMNS, Terms
from kg.extract.features.words import Candidates, Floats, Ints, Shape, Words, candidates

WINDOW = 512
_SHAPES = (Shape.LOWER, Shape.CAPITALISED, Shape.UPPER, Shape.MIXED, Shape.DIGITS, Shape.MARK)
_INNER_SHAPES = (*_SHAPES[:4], Shape.FUNCTION, Shape.COMMA, Shape.BRACKET, Shape.HYPHEN)
TOKEN_FEATURES = len(_SHAPES) + 11
SPAN_FEATURES = TERM_FEATURES + 2 * len(_INNER_SHAPES) + 14


@dataclass(frozen=True)
class TextFeatures:
    """Tokens are the encoder's word pieces, without the marks at a window's two ends."""

    words: Words
    spans: Candidates
    tokens: Ints
    first_token: Ints  # of each word
    last_token: Ints
    token_features: Floats
    span_features: Floats

    def span_inputs(self) -> dict[str, Ints | Floats]:
        return {
            "first": self.first_token[self.spans.first],
            "last": self.last_token[self.spans.last],
            "features": self.span_features,
        }


class Featurizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._pieces = lru_cache(maxsize=1 << 17)(self._split)
        self.opening, self.closing = tokenizer.encode("").ids
        self.mask = tokenizer.token_to_id("[MASK]") or tokenizer.token_to_id("<mask>") or 0
        self._unknown = tokenizer.token_to_id("[UNK]") or self.mask

    def _split(self, word: str) -> list[int]:
        """After a space, which byte-pair encodings take for the start of a word."""
        plain = unicodedata.normalize("NFKC", word).encode(errors="replace").decode()
        return self._tokenizer.encode(f" {plain}", add_special_tokens=False).ids or [self._unknown]

    def read(self, words: Words, terms: Terms) -> TextFeatures:
        spans = candidates(words)
        known = terms.features(spans.distinct)[spans.twin]
        pieces = list(map(self._pieces, words.strings))
        lengths = np.array(list(map(len, pieces)), dtype=np.int64)
        first_token = np.cumsum(lengths) - lengths
        token_features = np.repeat(_word_features(words, spans, known), lengths, axis=0)
        token_features[first_token, 0] = 1
        return TextFeatures(
            words,
            spans,
            np.fromiter(chain.from_iterable(pieces), dtype=np.int64),
            first_token,
            first_token + lengths - 1,
            token_features,
            np.concatenate([known, _span_features(words, spans, known)], axis=1),
        )

    def window(self, text: TextFeatures, start: int) -> tuple[Ints, Floats]:
        """The tokens and features that the encoder takes at once, from token `start` on."""
        part = slice(start, start + WINDOW - 2)
        tokens = np.concatenate([[self.opening], text.tokens[part], [self.closing]])
        features = np.zeros((len(tokens), TOKEN_FEATURES), dtype=np.float32)
        features[1:-1] = text.token_features[part]
        return tokens, features


def _highest(count: int, places: Ints, values: Floats) -> Floats:
    highest = np.zeros(count, dtype=np.float32)
    np.maximum.at(highest, places, values)
    return highest


def _word_features(words: Words, spans: Candidates, known: Floats) -> Floats:
    count, share = len(words), known[:, LABELLED_SHARE]
    alone = spans.first == spans.last
    inside = np.zeros(count, dtype=np.float32)
    for span in np.flatnonzero((share > 0.1) & ~alone):
        covered = inside[spans.first[span] + 1 : spans.last[span] + 1]
        np.maximum(covered, share[span], out=covered)
    _, same, repeats = np.unique(words.hashes[:, 1], return_inverse=True, return_counts=True)
    in_title = (words.sentence == 0) & words.titled
    columns = [
        np.zeros(count),  # set on a word's first token
        *map(words.has, _SHAPES),
        words.spaced[:-1],
        in_title,
        np.diff(words.sentence, prepend=-1) > 0,
        np.log(repeats[same]) / 2,
        _highest(count, same, in_title.astype(np.float32))[same],
        _highest(count, spans.first[alone], known[alone, 0]),
        _highest(count, spans.first, share),
        _highest(count, spans.last, share),
        inside,
        _highest(count, spans.last[~alone], known[~alone, 0]),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def _span_features(words: Words, spans: Candidates, known: Floats) -> Floats:
    first, last, count = spans.first, spans.last, len(words)
    width = last - first + 1
    shapes = np.stack([words.has(shape) for shape in _INNER_SHAPES], axis=1)
    running = np.zeros((count + 1, len(_INNER_SHAPES)), dtype=np.float32)
    np.cumsum(shapes, axis=0, out=running[1:])
    held = running[last + 1] - running[first]
    same, repeats = spans.twin, np.bincount(spans.twin)
    in_title = ((words.sentence[first] == 0) & words.titled).astype(np.float32)
    bracket = np.append(words.has(Shape.BRACKET), False)
    defines = (bracket[last + 1] & words.spaced[last + 1]).astype(np.float32)
    labelled = known[:, LABELLED_SHARE] * np.minimum(known[:, USAGE_COLUMNS] * 2, 1)
    columns = [
        *(width == size for size in (1, 2, 3)),
        np.log(width) / 2,
        np.log(repeats[same]),
        repeats[same] > 1,
        _highest(len(repeats), same, in_title)[same],
        _highest(len(repeats), same, defines)[same],
        defines,
        bracket[first - 1] & bracket[last + 1],
        words.spaced[first],
        words.spaced[last + 1],
        _highest(count, first, labelled)[first] - labelled,  # a rival with the same start or end
        _highest(count, last, labelled)[last] - labelled,
    ]
    own = np.stack(columns, axis=1, dtype=np.float32)
    return np.concatenate([held > 0, held / width[:, None], own], axis=1, dtype=np.float32)
