"""A reader's words, and how like them other words are."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from kg.query.search.index import Index
from kg.query.search.stems import any_of, stems_of
from kg.query.search.vectors import Floats, shipped_vectors
from kg.text.names import american


class Wording:
    def __init__(self, index: Index, words: list[str]) -> None:
        vectors = shipped_vectors()
        # The commoner spelling: "optimization" for "optimisation", but never "denoizing".
        spellings = zip(words, stems_of(words), stems_of(list(map(american, words))), strict=True)
        stemmed = {word: min(both, key=vectors.rarity) for word, *both in spellings}
        self._index, self._words = index, words
        self.telling = [word for word in stemmed if not vectors.is_common(stemmed[word])] or words
        self._stems = sorted({stem for stems in stemmed.values() for stem in stems})
        self._directions = vectors.directions(self._stems)
        weights = vectors.weights(self._stems)
        self._shares = weights / (weights.sum() or 1)
        self.vector = vectors.of_text(self._stems)

    @cached_property
    def cosines(self) -> Floats:
        """With each paper, by its number."""
        return self._index.vectors @ self.vector

    def nearest(self, count: int) -> set[int]:
        return {int(one) for one in np.argsort(-self.cosines)[:count] if self.cosines[one] > 0}

    def with_any_word(self) -> dict[int, float]:
        return self._index.matching(any_of(self.telling))

    def with_every_word(self) -> dict[int, float]:
        return self._index.matching(" AND ".join(any_of([one]) for one in self.telling or [""]))

    def with_any_pair(self) -> dict[int, float]:
        """Of words that stand side by side."""
        pairs = (pair for pair in pairwise(self._words) if set(pair) <= set(self.telling))
        return self._index.matching(any_of(map(" ".join, pairs)))

    def likeness(self, stems: list[str]) -> Floats:
        """For each of its stems, that of the nearest among `stems`: 1 for the stem itself."""
        cosines = self._directions @ shipped_vectors().directions(stems).T
        is_there = np.array([stem in stems for stem in self._stems])
        nearest: Floats = np.maximum(cosines.max(axis=1, initial=0), is_there)
        return nearest

    def share(self, likeness: Floats) -> Floats:
        """How much of the words is found, from 0 to 1."""
        shares: Floats = likeness @ self._shares
        return shares
