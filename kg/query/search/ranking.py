"""How well papers fit a reader's words.

BM25 and the papers' vectors pick candidates. Each is then read word by word: every word of the
search counts by how like the nearest word of the paper it is.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

import numpy as np

from kg.query.search.digests import Digest
from kg.query.search.index import Index
from kg.query.search.stems import stems_of
from kg.query.search.vectors import shipped_vectors
from kg.query.search.wording import Wording
from kg.text.sentences import split_sentences

_CANDIDATES = 50
_BM25_AT_FIRST_SIGHT = 0.15  # for the best score, against the cosine of the two vectors
# What counts besides that cosine; chosen on searches other than benchmarks/searches/held-out.tsv.
_IN_THE_PAPER, _IN_ONE_SENTENCE, _IN_THE_TITLE = 1.9, 0.2, 0.25  # the share of the words found
_LIKE_THE_GIST = 0.55  # the cosine with the title and the contribution
_PAIRS = 0.01  # the BM25 score of the search's pairs of words
_LENGTH = -0.1  # the logarithm of the paper's stems, since a long one holds more by chance
_USUAL_STEMS = 120
_CLOSE_ENOUGH = 0.35  # the share that a paper with none of the words themselves needs


@dataclass(frozen=True)
class Hit:
    number: int
    digest: Digest
    score: float
    share: float  # of the words that it has, or has near ones for
    sentence: str  # of the abstract, which fits best


def rank(
    index: Index, words: list[str], among: Collection[int], bonus: Mapping[int, float], limit: int
) -> list[Hit]:
    """The best of the papers `among`. One with a `bonus` is a hit whatever its words."""
    wording = Wording(index, words)
    bm25, pairs = wording.with_any_word(), wording.with_any_pair()
    numbers = _candidates(wording, bm25, among, bonus, max(_CANDIDATES, limit))
    digests = [index.digest(number) for number in numbers]
    texts = [_texts(index, *paper) for paper in zip(numbers, digests, strict=True)]
    stemmed, hits = iter(stems_of([text for its in texts for text in its])), []
    for number, digest, (_, contribution, _, *sentences) in zip(
        numbers, digests, texts, strict=True
    ):
        stems = list(islice(stemmed, 3 + len(sentences)))
        likeness = np.array([wording.likeness(one) for one in stems])
        share = float(wording.share(likeness.max(axis=0)))
        _, _, in_title, *in_sentences = wording.share(likeness).tolist()
        score = (
            wording.cosines[number]
            + _IN_THE_PAPER * share
            + _IN_ONE_SENTENCE * max(in_title, *in_sentences)
            + _IN_THE_TITLE * in_title
            + _LIKE_THE_GIST * shipped_vectors().of_text(stems[1] + stems[2]) @ wording.vector
            + _PAIRS * pairs.get(number, 0)
            + _LENGTH * bool(words) * math.log((1 + len(set().union(*stems))) / _USUAL_STEMS)
        )
        sentence = sentences[np.argmax(in_sentences)] if any(in_sentences) else contribution
        if number in bonus or number in bm25 or share >= _CLOSE_ENOUGH:
            hits.append(Hit(number, digest, float(score) + bonus.get(number, 0), share, sentence))
    hits.sort(key=lambda hit: (-hit.score, -hit.digest.properties.get("year", 0), hit.digest.id))
    return hits[:limit]


def _candidates(
    wording: Wording,
    bm25: Mapping[int, float],
    among: Collection[int],
    bonus: Mapping[int, float],
    count: int,
) -> list[int]:
    """BM25 has its own, since a rare name has no vector."""
    cosines, scale = wording.cosines.tolist(), _BM25_AT_FIRST_SIGHT / max(bm25.values(), default=1)

    def at_first_sight(number: int) -> float:
        return float(cosines[number] + scale * bm25.get(number, 0) + bonus.get(number, 0))

    by_words = nlargest(count // 3, bm25.keys() & among, bm25.__getitem__)
    return sorted({*nlargest(count, among, at_first_sight), *by_words})


def _texts(index: Index, number: int, digest: Digest) -> list[str]:
    """Its other names, its contribution, its title and the sentences of its abstract."""
    known, abstract = digest.properties, digest.properties["abstract"]
    sentences = [abstract[slice(*span)] for span in split_sentences(abstract)] or [abstract]
    contribution = known.get("contribution", sentences[0])
    return [index.other_names(number), contribution, known.get("title", ""), *sentences]
