"""From scored spans to mentions, and from mentions to the groups that name one thing."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import combinations, pairwise

import numpy as np

from kg.extract.features.tokens import TextFeatures
from kg.extract.features.words import Floats, Shape, Words
from kg.text.spelling import abbreviates, form_key, plain_words

Group = list[int]  # rows of TextFeatures.spans, in the order of the text

_MARKS = re.compile(r"\d+(?:\.\d+)*|[*#∇]|(?<=[- ])S$")
_VARIANT_SUFFIX = re.compile(r"-[A-Z\d]+|\++|\*")
WORTH_A_LOOK = 0.12  # the linker has the last word on what passes this


def likely_spans(text: TextFeatures, chance: Floats) -> list[int]:
    """The spans that may be entities, likeliest first. A spelling's other uses have a say."""
    same = text.spans.twin
    pooled = (np.bincount(same, chance) / np.bincount(same))[same]
    score = 0.75 * chance + 0.25 * pooled
    rows = np.flatnonzero(score > WORTH_A_LOOK)
    return [int(row) for row in rows[np.argsort(-score[rows], kind="stable")]]


def without_overlaps(text: TextFeatures, rows: Iterable[int]) -> list[int]:
    """Entities do not nest: of two spans that share a word, the one given first stays."""
    taken: set[int] = set()
    kept = []
    for row in rows:
        covered = range(text.spans.first[row], text.spans.last[row] + 1)
        if taken.isdisjoint(covered):
            taken.update(covered)
            kept.append(row)
    return sorted(kept, key=lambda row: int(text.spans.first[row]))


def with_suffixes(text: TextFeatures, rows: list[int]) -> list[int]:
    """A name takes in a suffix in capitals or digits that is in no other name: POWER-DL."""
    words, spans = text.words, text.spans
    starts = set(spans.first[rows].tolist())
    whole = []
    for row in rows:
        last = int(spans.last[row])
        while _has_suffix(words, last) and last + 2 not in starts:
            last += 2
        if last > spans.last[row] and not words.shape[spans.last[row]] & Shape.LOWER:
            longer = np.flatnonzero((spans.first == spans.first[row]) & (spans.last == last))
            row = int(longer[0]) if len(longer) else row
        whole.append(row)
    return whole


def _has_suffix(words: Words, word: int) -> bool:
    return (
        word + 2 < len(words)
        and words.strings[word + 1] == "-"
        and not words.spaced[word + 1 : word + 3].any()
        and bool(words.shape[word + 2] & (Shape.UPPER | Shape.DIGITS))
    )


def is_variant(one: str, other: str) -> bool:
    """Whether one name is the other with a suffix such as -DL, -2B or ++."""
    short, long = sorted((one, other), key=len)
    return long.startswith(short) and bool(_VARIANT_SUFFIX.fullmatch(long, len(short)))


def is_macro(text: TextFeatures, row: int) -> bool:
    r"""An author's own LaTeX command, such as \sys, stands for a name that the text lacks."""
    start = int(text.words.start[text.spans.first[row]])
    return "\\" in text.words.text[max(start - 1, 0) : start + 1]


def spelling(text: TextFeatures, row: int) -> str:
    return text.words.between(text.spans.first[row], text.spans.last[row])


def written_form(text: TextFeatures, row: int) -> str:
    """The spelling without a possessive, and with the bracket that it opens closed."""
    form = re.sub("['’]s$", "", spelling(text, row))
    end = int(text.words.end[text.spans.last[row]])
    is_open = form.count("(") > form.count(")")
    return form + ")" if is_open and text.words.text[end : end + 1] == ")" else form


def marks(form: str) -> tuple[str, ...]:
    """What a span's key loses, though it tells things apart: OPT-1.3B and OPT-13B, ViT-S, Q*."""
    return tuple(_MARKS.findall(unicodedata.normalize("NFKC", form)))


def group_mentions(text: TextFeatures, rows: list[int]) -> list[Group]:
    """Join mentions with one spelling, and a long form with the acronym in brackets after it."""
    forms = {row: (int(text.spans.key[row]), spelling(text, row)) for row in rows}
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
        if _defines(text, before, after)
    ]
    return join_groups(text, groups, defined + _by_initials(text, groups, defined))


def _by_initials(
    text: TextFeatures, groups: list[Group], defined: list[tuple[int, int]]
) -> list[tuple[int, int]]:
    """An acronym that no bracket defines goes with the one long form whose initials it is.

    So does "multi-hop QA" with "multi-hop question answering".
    """
    forms = [spelling(text, group[0]) for group in groups]
    shortened: dict[str, set[int]] = {}
    for index, form in enumerate(forms):
        words = plain_words(form)
        for start, stop in combinations(range(len(words) + 1), 2):
            is_version = "".join(words[start:stop]).isdigit()  # GPT-35 is no acronym of GPT-3.5
            if stop - start > 1 and (start == 0 or stop == len(words)) and not is_version:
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


def _defines(text: TextFeatures, before: int, after: int) -> bool:
    strings, spans = text.words.strings, text.spans
    if strings[spans.last[before] + 1 : spans.first[after]] != ["("]:
        return False
    if strings[spans.last[after] + 1 : spans.last[after] + 2] != [")"]:
        return False
    short, long = sorted((spelling(text, before), spelling(text, after)), key=len)
    return abbreviates(short, long)


def join_groups(
    text: TextFeatures, groups: list[Group], pairs: Iterable[tuple[int, int]]
) -> list[Group]:
    home = list(range(len(groups)))
    for one, other in pairs:
        kept, gone = sorted((home[one], home[other]))
        home = [kept if place == gone else place for place in home]
    joined: dict[int, Group] = {}
    for place, group in zip(home, groups, strict=True):
        joined.setdefault(place, []).extend(group)
    first = text.spans.first
    return [sorted(group, key=lambda row: int(first[row])) for group in joined.values()]
