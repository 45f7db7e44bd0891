"""Which records are versions of one paper. docs/joining.md has the rules as a table."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, pairwise

from kg.records import Paper
from kg.store.identity import wording
from kg.store.sets import DisjointSets

# Shares of word pairs that two abstracts have in common. Among 58,415 real papers, different ones
# with nearly one title reach 0.34 and mostly stay under 0.1; two versions of one have about 0.8.
_RELATED, _ALIKE, _NEARLY_SAME = 0.2, 0.5, 0.7
_WORDS_OF_A_RARE_TITLE = 4
_PAIRS_OF_A_REAL_ABSTRACT = 20  # "To appear." is nearly the same in different papers
_MOST_SHARING = 200  # a DOI or a title that more records have says nothing of any two
_ARXIV_DOI = "10.48550/"


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", (text or "").casefold())


class Version:
    """A paper as one record has it, or as the graph holds it under `ids`."""

    def __init__(self, paper: Paper, source: str, ids: tuple[str, ...] = ()) -> None:
        self.paper, self.source = paper, source
        self.ids = ids or (paper.id,) * bool(paper.id)
        self.is_held = bool(ids)
        self.title = wording(paper.title) if paper.title else None
        self.abstract = wording(paper.abstract)
        self.doi = (paper.doi or "").lower()

    @cached_property
    def word_pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(_words(self.paper.abstract)))

    @property
    def own_marks(self) -> tuple[str, str]:
        """Its id and its DOI, less those of arXiv, which a published version does not keep."""
        own_id = "" if self.paper.id == self.paper.arxiv else self.paper.id
        return own_id, "" if self.doi.startswith(_ARXIV_DOI) else self.doi


def _overlap(one: Version, other: Version) -> float:
    """Of the shorter abstract, so that a cut or a lengthened one is still the same."""
    if one.abstract == other.abstract:
        return 1.0
    fewest = min(len(one.word_pairs), len(other.word_pairs))
    return len(one.word_pairs & other.word_pairs) / max(fewest, 1)


def _are_marked_apart(one: Version, other: Version) -> bool:
    return any(a and b and a != b for a, b in zip(one.own_marks, other.own_marks, strict=True))


def are_alike(one: Version, other: Version) -> bool:
    """Whether the text bears out an id, a DOI or an arXiv id that both have."""
    if one.title and one.title == other.title:
        return True
    same_preprint = one.paper.arxiv and one.paper.arxiv == other.paper.arxiv
    return _overlap(one, other) >= (_RELATED if same_preprint else _ALIKE)


def _are_one_by_title(one: Version, other: Version) -> bool:
    words = len(_words(one.paper.title))
    if _are_marked_apart(one, other):
        return words > 1 and _overlap(one, other) >= _NEARLY_SAME
    return _overlap(one, other) >= (_RELATED if words >= _WORDS_OF_A_RARE_TITLE else _ALIKE)


def find_twins(versions: list[Version]) -> list[list[int]]:
    """The positions of each paper's versions. Those that share an id are taken to be alike."""
    sets: DisjointSets[int] = DisjointSets()
    for same in _sharing(versions, _certain_marks(versions)):
        for other in same[1:]:
            sets.join(same[0], other)
    for marks, are_one in (
        ([[one.doi] for one in versions], are_alike),
        ([[one.paper.arxiv] for one in versions], are_alike),
        ([[one.title] for one in versions], _are_one_by_title),
    ):
        for same in _sharing(versions, marks):
            for a, b in combinations(same, 2) if len(same) <= _MOST_SHARING else ():
                are_both_held = versions[a].is_held and versions[b].is_held
                is_open = not are_both_held and sets.find(a) != sets.find(b)
                if is_open and are_one(versions[a], versions[b]):
                    sets.join(a, b)
    _join_edits(versions, sets)
    return _groups(versions, sets)


def _groups(versions: list[Version], sets: DisjointSets[int]) -> list[list[int]]:
    groups = defaultdict(list)
    for place in range(len(versions)):
        groups[sets.find(place)].append(place)
    return list(groups.values())


def _certain_marks(versions: list[Version]) -> list[list[Hashable]]:
    """An id, or the same text. An untitled record goes with a titled one if only one fits."""
    titles = defaultdict(set)
    for one in versions:
        if one.title:
            titles[one.abstract].add(one.title)
    return [
        [
            *one.ids,
            (wording(one.paper.text),),  # the title may have been read as a part of the abstract
            (one.abstract, one.title if len(titles[one.abstract]) > 1 else None),
        ]
        for one in versions
    ]


def _sharing(versions: list[Version], marks: Iterable[Iterable[Hashable]]) -> Iterator[list[int]]:
    """The positions that have a mark in common, where a new record is among them."""
    places = defaultdict(list)
    for place, own in enumerate(marks):
        for mark in filter(None, own):
            places[mark].append(place)
    for same in places.values():
        if len(same) > 1 and not all(versions[place].is_held for place in same):
            yield same


def _join_edits(versions: list[Version], sets: DisjointSets[int]) -> None:
    """A paper is gone from its file, and a new one there has nearly its words."""
    lone = [group[0] for group in _groups(versions, sets) if len(group) == 1]
    new = [place for place in lone if not versions[place].is_held]
    sources = {versions[place].source for place in new}
    gone = defaultdict(list)
    for place in lone:
        if versions[place].is_held and versions[place].source in sources:
            for piece in _pieces(versions[place]):
                gone[piece].append(place)
    taken: set[int] = set()
    for place in new if gone else ():
        one = versions[place]
        sharing = (gone.get(piece, []) for piece in _pieces(one))
        near = {old for same in sharing if len(same) <= _MOST_SHARING for old in same}
        if fitting := [old for old in sorted(near - taken) if _is_edit(one, versions[old])]:
            best = max(fitting, key=lambda old: _overlap(one, versions[old]))
            taken.add(best)
            sets.join(best, place)


def _pieces(one: Version) -> set[tuple[str, str]]:
    """Parts of the abstract, of which an edit leaves some as they were."""
    text = one.paper.abstract
    return {(one.source, piece) for piece in (text[:40], text[-40:], *text.split(". "))}


def _is_edit(new: Version, old: Version) -> bool:
    titles = [set(_words(one.paper.title)) for one in (new, old)]
    return (
        not _are_marked_apart(new, old)
        and 2 * len(set.intersection(*titles)) >= min(map(len, titles))
        and min(len(new.word_pairs), len(old.word_pairs)) >= _PAIRS_OF_A_REAL_ABSTRACT
        and _overlap(new, old) >= _NEARLY_SAME
    )
