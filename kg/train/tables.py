"""Counts the two tables of `kg.extract.features.terms`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from kg.extract.features.terms import LABEL_COLUMNS, LEVELS, USAGE_COLUMNS, Table
from kg.extract.features.words import Candidates, Ints, Shape, Words, candidates, split_words
from kg.schema import ENTITY_TYPES
from kg.train.labels import Labelled, labelled_spans

FEWEST_PAPERS = 5
_LONGEST_TERM = 8
_NOUNS_AFTER = (
    {"method", "approach", "approache", "algorithm", "technique", "framework", "strategy"},
    {"model", "architecture", "network", "backbone"},
    {"dataset", "benchmark"},
    {"task", "problem"},
)
_WORDS_BEFORE = {"for", "in", "on"}


def count_usage(texts: Iterable[str]) -> Table:
    """How many papers use each run of words, and in what settings."""
    records = []
    for text in texts:
        words = split_words(text)
        spans = candidates(words, _LONGEST_TERM)
        marks = np.cumsum(words.has(Shape.COMMA | Shape.BRACKET))
        unbroken = (marks[spans.last] == marks[spans.first]) & ~words.has(Shape.BRACKET)[
            spans.first
        ]
        keys = spans.key[unbroken]
        is_first = np.zeros(len(keys), dtype=np.bool_)
        is_first[np.unique(keys, return_index=True)[1]] = True
        flags = np.column_stack([is_first, _settings(words, spans)[unbroken]])
        records.append(keys.astype(np.int64) << 16 | flags @ (1 << np.arange(USAGE_COLUMNS)))
    coded = np.sort(np.concatenate(records))
    starts = np.flatnonzero(np.diff(coded >> 16, prepend=-1))
    common = np.add.reduceat(coded & 1, starts) >= FEWEST_PAPERS
    uses = np.diff(starts, append=len(coded))[common]
    papers, *settings = (
        np.add.reduceat(coded >> bit & 1, starts)[common] for bit in range(USAGE_COLUMNS)
    )
    columns = [np.log(papers / 3) / 8, *(np.sqrt(count / uses) for count in settings)]
    rows = np.rint(np.stack(columns, axis=1).clip(0, 1) * LEVELS).astype(np.uint8)
    return Table((coded[starts][common] >> 16).astype(np.uint32), rows)


def _settings(words: Words, spans: Candidates) -> NDArray[np.bool_]:
    first, after = spans.first, spans.last + 1
    plain = [word.lower().removesuffix("s") for word in words.strings] + [""]
    closes = np.append(words.has(Shape.FUNCTION | Shape.MARK) & ~words.has(Shape.HYPHEN), True)
    capital = np.append(words.has(Shape.UPPER | Shape.MIXED), [False, False])
    in_title = (words.sentence[first] == 0) & words.titled
    return np.column_stack(
        [
            in_title,
            closes[first - 1],
            closes[after],
            np.array([word == "(" for word in plain])[after] & capital[after + 1],
            ~words.has(Shape.LOWER)[spans.last] & ~in_title,
            np.array([word in _WORDS_BEFORE for word in plain])[first - 1] & closes[after],
            *(np.array([word in nouns for word in plain])[after] for nouns in _NOUNS_AFTER),
        ]
    )


class LabelCounts:
    """How often each run of words was labelled, and as what, in any part of the examples."""

    def __init__(self, examples: list[Labelled]) -> None:
        per_paper, labelled = [], set[int]()
        for example in examples:
            words = split_words(example.paper.text)
            spans = candidates(words)
            named = labelled_spans(example, words, spans)
            entities = {int(spans.key[row]): example.entities[i] for row, i in named.items()}
            per_paper.append((spans.distinct, entities))
            labelled.update(entities)
        self._keys = np.array(sorted(labelled), dtype=np.uint32)
        self._cells: list[Ints] = []
        for held, entities in per_paper:
            places = self._keys.searchsorted(held).clip(max=len(self._keys) - 1)
            cells = (places[self._keys[places] == held] * LABEL_COLUMNS).tolist()
            for key, entity in entities.items():
                row = int(self._keys.searchsorted(np.uint32(key))) * LABEL_COLUMNS
                cells.append(row + 1 + ENTITY_TYPES.index(entity["type"]))
                cells.extend([row + LABEL_COLUMNS - 1] * entity["named"])
            self._cells.append(np.array(cells, dtype=np.int64))

    def table(self, examples: Iterable[int]) -> Table:
        cells = np.concatenate([np.zeros(0, np.int64), *(self._cells[index] for index in examples)])
        counts = np.bincount(cells, minlength=len(self._keys) * LABEL_COLUMNS)
        rows = counts.reshape(-1, LABEL_COLUMNS).astype(np.uint32)
        labelled = rows[:, 1:].any(axis=1)
        return Table(self._keys[labelled], rows[labelled])
