"""From scored spans to mentions, and from mentions to the groups that name one thing."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import combinations, pairwise

import numpy as np

from kg.extract.reading import Reading
from kg.extract.words import Floats
from kg.spelling import abbreviates, form_key, plain_words

Group = list[int]  # rows of Reading.spans, in the order of the text

_MARKS = re.compile(r"\d+(?:\.\d+)*|[*#∇]|(?<=[- ])S$")
WORTH_A_LOOK = 0.12  # the linker has the last word on what passes this


def likely_spans(reading: Reading, chance: Floats) -> list[int]:
    """The spans that may be entities, likeliest first. A spelling's other uses have a say."""
    same = reading.spans.twin
    pooled = (np.bincount(same, chance) / np.bincount(same))[same]
    score = 0.75 * chance + 0.25 * pooled
    rows = np.flatnonzero(score > WORTH_A_LOOK)
    return [int(row) for row in rows[np.argsort(-score[rows], kind="stable")]]


def without_overlaps(reading: Reading, rows: Iterable[int]) -> list[int]:
    """Entities do not nest: of two spans that share a word, the one given first stays."""
    taken: set[int] = set()
    kept = []
    for row in rows:
        covered = range(reading.spans.first[row], reading.spans.last[row] + 1)
        if taken.isdisjoint(covered):
            taken.update(covered)
            kept.append(row)
    return sorted(kept, key=lambda row: int(reading.spans.first[row]))


def spelling(reading: Reading, row: int) -> str:
    return reading.words.between(reading.spans.first[row], reading.spans.last[row])


def written_form(reading: Reading, row: int) -> str:
    """The spelling without a possessive, and with the bracket that it opens closed."""
    form = re.sub("['’]s$", "", spelling(reading, row))
    end = int(reading.words.end[reading.spans.last[row]])
    is_open = form.count("(") > form.count(")")
    return form + ")" if is_open and reading.words.text[end : end + 1] == ")" else form


def marks(form: str) -> tuple[str, ...]:
    """What a span's key loses, though it tells things apart: OPT-1.3B and OPT-13B, ViT-S, Q*."""
    return tuple(_MARKS.findall(unicodedata.normalize("NFKC", form)))


def group_mentions(reading: Reading, rows: list[int]) -> list[Group]:
    """Join mentions with one spelling, and a long form with the acronym in brackets after it."""
    forms = {row: (int(reading.spans.key[row]), spelling(reading, row)) for row in rows}
    in_capitals = {key for key, form in forms.values() if form.isupper()}
    by_spelling: dict[tuple[int, tuple[str, ...], bool], Group] = {}
    for row, (key, form) in forms.items():
        is_word = key in in_capitals and form.islower()  # math, beside MATH
        by_spelling.setdefault((key, marks(form), is_word), []).append(row)
    groups = list(by_spelling.values())
    place = {row: index for index, group in enumerate(groups) for row in group}
    defined = [
        (place[before], place[after])
        for before, after in pairwise(rows)
        if _defines(reading, before, after)
    ]
    return join_groups(reading, groups, defined + _by_initials(reading, groups, defined))


def _by_initials(
    reading: Reading, groups: list[Group], defined: list[tuple[int, int]]
) -> list[tuple[int, int]]:
    """An acronym that no bracket defines goes with the one long form whose initials it is.

    So does "multi-hop QA" with "multi-hop question answering".
    """
    forms = [spelling(reading, group[0]) for group in groups]
    shortened: dict[str, set[int]] = {}
    for index, form in enumerate(forms):
        words = plain_words(form)
        for start, stop in combinations(range(len(words) + 1), 2):
            if stop - start > 1 and (start == 0 or stop == len(words)):
                initials = "".join(word[0] for word in words[start:stop])
                key = form_key("".join([*words[:start], initials, *words[stop:]]))
                shortened.setdefault(key, set()).add(index)
    settled = {index for pair in defined for index in pair}
    pairs = []
    for index, form in enumerate(forms):
        longer = shortened.get(form_key(form), set()) - {index}
        if len(longer) == 1 and index not in settled and re.search("[A-Z]{2}", form):
            pairs.append((index, longer.pop()))
    return pairs


def _defines(reading: Reading, before: int, after: int) -> bool:
    strings, spans = reading.words.strings, reading.spans
    if strings[spans.last[before] + 1 : spans.first[after]] != ["("]:
        return False
    if strings[spans.last[after] + 1 : spans.last[after] + 2] != [")"]:
        return False
    short, long = sorted((spelling(reading, before), spelling(reading, after)), key=len)
    return abbreviates(short, long)


def join_groups(
    reading: Reading, groups: list[Group], pairs: Iterable[tuple[int, int]]
) -> list[Group]:
    home = list(range(len(groups)))
    for one, other in pairs:
        kept, gone = sorted((home[one], home[other]))
        home = [kept if place == gone else place for place in home]
    joined: dict[int, Group] = {}
    for place, group in zip(home, groups, strict=True):
        joined.setdefault(place, []).extend(group)
    first = reading.spans.first
    return [sorted(group, key=lambda row: int(first[row])) for group in joined.values()]
