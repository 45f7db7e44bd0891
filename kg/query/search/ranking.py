"""How well papers fit a reader's words.

BM25 and the papers' vectors pick candidates. Each is then read word by word: every word of the
search counts by how like the nearest word of the paper it is.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

import numpy as np

from kg.query.search.digests import Digest
from kg.query.search.index import Index
from kg.query.search.stems import any_of, stems_of
from kg.query.search.vectors import Floats, shipped_vectors
from kg.text.names import american
from kg.text.sentences import split_sentences

_CANDIDATES = 60
# Against the cosine of the two vectors; chosen on benchmarks/searches/tuning.tsv.
_BM25_WEIGHT, _PAPER_WEIGHT, _SENTENCE_WEIGHT = 0.1, 0.6, 0.3
_CLOSE_ENOUGH = 0.35  # for a paper that has none of the words themselves


@dataclass(frozen=True)
class Hit:
    number: int
    digest: Digest
    score: float
    sentence: str  # of the abstract, which fits best


class Wording:
    """The words of a search, and what the index knows of them."""

    def __init__(self, index: Index, words: list[str]) -> None:
        vectors = shipped_vectors()
        # The commoner spelling: "optimization" for "optimisation", but never "denoizing".
        spellings = zip(words, stems_of(words), stems_of(list(map(american, words))), strict=True)
        stemmed = {word: min(both, key=vectors.rarity) for word, *both in spellings}
        self._stems = sorted({stem for stems in stemmed.values() for stem in stems})
        self._directions = vectors.directions(self._stems)
        weights = vectors.weights(self._stems)
        self._shares = weights / (weights.sum() or 1)
        telling = [word for word, stems in stemmed.items() if not vectors.is_common(stems)] or words
        self.bm25 = index.matching(any_of([*telling, *map(american, telling)]))
        self.cosines: Floats = index.vectors @ vectors.of_text(self._stems)

    def likeness(self, stems: list[str]) -> Floats:
        """For each of its stems, that of the nearest among `stems`: 1 for the stem itself."""
        cosines = self._directions @ shipped_vectors().directions(stems).T
        is_there = np.array([stem in stems for stem in self._stems])
        nearest: Floats = np.maximum(cosines.max(axis=1, initial=0), is_there)
        return nearest

    def share(self, likeness: Floats) -> Floats:
        """How much of the search is found, from 0 to 1."""
        shares: Floats = likeness @ self._shares
        return shares


def rank(
    index: Index, words: list[str], among: Collection[int], bonus: Mapping[int, float], limit: int
) -> list[Hit]:
    """The best of the papers `among`. One with a `bonus` is a hit whatever its words."""
    wording = Wording(index, words)
    best_bm25 = max(wording.bm25.values(), default=1)

    def by_words(number: int) -> float:
        return wording.bm25.get(number, 0) / best_bm25

    def at_first_sight(number: int) -> float:
        likeness = float(wording.cosines[number]) + _BM25_WEIGHT * by_words(number)
        return likeness + bonus.get(number, 0)

    count = max(_CANDIDATES, limit)
    numbers = sorted(
        {*nlargest(count, among, at_first_sight), *nlargest(count // 2, among, by_words)}
    )
    digests = [index.digest(number) for number in numbers]
    abstracts = [_sentences(digest.properties["abstract"]) for digest in digests]
    texts = [
        text
        for number, digest, sentences in zip(numbers, digests, abstracts, strict=True)
        for text in (index.other_names(number), digest.properties.get("title", ""), *sentences)
    ]
    stemmed, hits = iter(stems_of(texts)), []
    for number, digest, sentences in zip(numbers, digests, abstracts, strict=True):
        likeness = np.array([wording.likeness(one) for one in islice(stemmed, 2 + len(sentences))])
        whole, each = wording.share(likeness.max(axis=0)), wording.share(likeness)
        if number in bonus or number in wording.bm25 or whole >= _CLOSE_ENOUGH:
            score = (
                at_first_sight(number) + _PAPER_WEIGHT * whole + _SENTENCE_WEIGHT * each[1:].max()
            )
            sentence = sentences[each[2:].argmax()]
            if not each[2:].any():
                sentence = digest.properties.get("contribution", sentence)
            hits.append(Hit(number, digest, float(score), sentence))
    hits.sort(key=lambda hit: (-hit.score, -hit.digest.properties.get("year", 0), hit.digest.id))
    return hits[:limit]


def _sentences(abstract: str) -> list[str]:
    return [abstract[slice(*span)] for span in split_sentences(abstract)] or [abstract]
