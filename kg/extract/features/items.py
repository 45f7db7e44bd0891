"""The linker's input: where a text's entities and numbers stand, alone and to each other.

The items are the groups of mentions, then the paper's own work ("we", "our"), then the numbers.
"""

import re
from itertools import pairwise, permutations

import numpy as np

from kg.extract.features.mentions import Group, spelling
from kg.extract.features.numbers import Number
from kg.extract.features.sentences import sentence_bounds
from kg.extract.features.tokens import SPAN_FEATURES, TextFeatures
from kg.extract.features.words import Floats, Ints, Words
from kg.text.spelling import abbreviates, form_key, plain_words

_WORD_GAPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 40])
_LIKENESSES = 6
ITEM_FEATURES = SPAN_FEATURES + 8
PAIR_FEATURES = len(_WORD_GAPS) + 15 + _LIKENESSES

_LIST_GAP = re.compile(r"(?: \([^()]{1,20}\)|\))?(?:,|,? and|,? or|,? &|/) ?(?:the )?")
_NUMBER_LIST_GAP = re.compile(r"(?: [\w@-]{1,15})?(?:,|,? and| ?/) ?")


_SELF_REFERENCES = frozenset({"we", "our", "ours", "proposed", "paper"})
_MOST_SELF_REFERENCES = 20
_ENTITY, _OWN_WORK, _NUMBER = range(3)


def self_references(words: Words) -> list[int]:
    """The words that stand for the paper's own work; failing those, its first word."""
    found = [at for at, word in enumerate(words.strings) if word.lower() in _SELF_REFERENCES]
    return found[-_MOST_SELF_REFERENCES:] or [0]


def linker_inputs(
    text: TextFeatures, groups: list[Group], numbers: list[Number]
) -> dict[str, Ints | Floats]:
    words = text.words
    rows = [row for group in groups for row in group]
    number_first = np.searchsorted(words.end, [number.start for number in numbers], side="right")
    number_last = np.searchsorted(words.start, [number.end for number in numbers]) - 1
    own_work = self_references(words)
    first = np.concatenate([text.spans.first[rows], own_work, number_first])
    last = np.concatenate([text.spans.last[rows], own_work, number_last])
    sizes = np.array([*map(len, groups), len(own_work), *[1] * len(numbers)])
    kinds = np.repeat([_ENTITY, _OWN_WORK, _NUMBER], [len(groups), 1, len(numbers)])
    member = np.repeat(np.eye(len(sizes), dtype=np.float32), sizes, axis=1)
    sentence = words.sentence[first]
    in_sentence = np.minimum(member @ np.eye(len(words.sentences), dtype=np.float32)[sentence], 1)
    own, other = _nearest_mentions(first, last, sentence, sizes)

    starts = np.cumsum(sizes) - sizes
    item_columns = [
        kinds == _NUMBER,
        np.log(sizes),
        in_sentence[:, 0] * words.titled,
        np.full(len(sizes), words.titled),
        first[starts] / len(words),
        first[starts + sizes - 1] / len(words),
        in_sentence.mean(axis=1),
        kinds == _OWN_WORK,
    ]
    gap = np.maximum(first[other] - last[own], first[own] - last[other])
    apart = sentence[other] - sentence[own]
    shared = in_sentence @ in_sentence.T
    place, length, chain = _lists(text, first, last, np.repeat(kinds, sizes))
    parallel = (length[own] == length[other]) & (length[own] > 1) & (chain[own] != chain[other])
    by_position = np.argsort(np.argsort(first))
    pair_columns = [
        *(gap <= limit for limit in _WORD_GAPS),
        *(apart == step for step in (-1, 0, 1)),
        first[own] < first[other],
        (first[own] < first[other]) & (apart == 0),
        np.log1p(np.abs(apart)),
        np.log1p(shared),
        starts[:, None] == starts[None, :],
        first[starts][:, None] < first[starts][None, :],
        chain[own] == chain[other],
        parallel & (place[own] == place[other]),
        parallel & (place[own] != place[other]),
        by_position[other] - by_position[own] == 1,
        by_position[other] - by_position[own] == -1,
        np.log1p(np.abs(by_position[other] - by_position[own])) / 2,
        *_likenesses(text, groups, len(sizes)),
    ]
    token_sentence = np.repeat(words.sentence, text.last_token - text.first_token + 1)
    return {
        "first": text.first_token[first],
        "last": text.last_token[last],
        "member": member,
        "item_features": np.concatenate(
            [
                member[:, : len(rows)] @ text.span_features[rows] / sizes[:, None],
                np.stack(item_columns, axis=1),
            ],
            axis=1,
            dtype=np.float32,
        ),
        "nearby": np.ascontiguousarray(in_sentence[:, token_sentence]),
        "own": own,
        "other": other,
        "pair_features": np.stack(pair_columns, axis=2, dtype=np.float32),
        "in_sentence": _in_or_before(in_sentence),
        "sentence_bounds": sentence_bounds(text),
    }


def _in_or_before(in_sentence: Floats) -> Floats:
    """Whether an item is named in a sentence, in the one before it, and in any before it."""
    previous = np.zeros_like(in_sentence)
    previous[:, 1:] = in_sentence[:, :-1]
    return np.stack([in_sentence, previous, np.maximum.accumulate(previous, axis=1)], axis=2)


def _nearest_mentions(first: Ints, last: Ints, sentence: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """For each pair of items, the mention of each that stands closest to the other."""
    count = len(first)
    gap = np.maximum(first[None, :] - last[:, None], first[:, None] - last[None, :]).clip(0)
    distance = gap + 1000 * (sentence[:, None] != sentence[None, :])
    coded = distance * count * count + np.arange(count * count).reshape(count, count)
    starts = np.cumsum(sizes) - sizes
    best = np.minimum.reduceat(np.minimum.reduceat(coded, starts, axis=0), starts, axis=1)
    return best // count % count, best % count


def _lists(text: TextFeatures, first: Ints, last: Ints, kinds: Ints) -> tuple[Ints, Ints, Ints]:
    """Each mention's place in its "A, B and C", that list's length, and which list it is.

    Numbers are paired with benchmarks and baselines by this order.
    """
    words = text.words
    place, chain = np.zeros(len(first), dtype=np.int64), np.arange(len(first))
    for kind, gap in ((_ENTITY, _LIST_GAP), (_NUMBER, _NUMBER_LIST_GAP)):
        order = [index for index in np.argsort(first).tolist() if kinds[index] == kind]
        for before, after in pairwise(order):
            if gap.fullmatch(words.text, words.end[last[before]], words.start[first[after]]):
                place[after], chain[after] = place[before] + 1, chain[before]
    return place, np.bincount(chain)[chain], chain


def _likenesses(text: TextFeatures, groups: list[Group], items: int) -> Floats:
    """How alike two groups are spelt, which tells a second name from a kind or a variant."""
    forms = []
    for index, group in enumerate(groups):
        by_key = {form_key(form): form for form in (spelling(text, row) for row in group)}
        for key, form in by_key.items():
            parts = [word.removesuffix("s") or word for word in plain_words(form)]
            forms.append((index, form, key, {w[:5] for w in parts}, "".join(w[0] for w in parts)))
    alike = np.zeros((_LIKENESSES, items, items), dtype=np.float32)
    for (one, short, key, stems, _), (two, long, long_key, long_stems, initials) in permutations(
        forms, 2
    ):
        common = len(stems & long_stems)
        if one != two and (common or key[:1] == long_key[:1] or key in long_key):
            found = (
                abbreviates(short, long),
                key == initials,
                long_key.startswith(key),
                long_key.endswith(key),
                common / max(len(stems), 1),
                common / max(len(stems | long_stems), 1),
            )
            alike[:, one, two] = np.maximum(alike[:, one, two], found)
    return alike
