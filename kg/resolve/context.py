"""What a paper is about, as the stems of the words in its title and its entities."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from functools import lru_cache

from kg.records import Extraction, Paper
from kg.resolve.lexicon import Lexicon

MOST_KEYWORDS = 16
SOME_OVERLAP, CLEAR_OVERLAP = 4.0, 8.0  # summed rarity of shared stems: about one rare one, and two
_STEM = re.compile(r"\b([^\W_]{3,6})\w*")
_COMMON = frozenset("and for from the toward via with based using".split())
_BY_CHANCE = 0.8  # of a paper: any rare word may stand in one, so a second counts far more
_PAPERS_AT_HAND = 4096
_LEAST_PAPERS = 1000  # in a tiny graph no word is yet known to be common


def stems(text: str) -> set[str]:
    """Cut to six letters, where no plural rule applies. The lexicon stores them."""
    return {stem.removesuffix("s") for stem in _STEM.findall(text.lower())} - _COMMON


def paper_stems(paper: Paper, found: Extraction) -> set[str]:
    return stems(" ".join([paper.title or "", *(f for e in found.entities for f in e.forms)]))


class Contexts:
    def __init__(
        self, papers: int, uses: Mapping[str, int], of: Callable[[str], set[str]], lexicon: Lexicon
    ) -> None:
        """`uses` counts the papers of each stem, and `of` gives the stems of a paper."""
        self.papers, self.of = papers, lru_cache(_PAPERS_AT_HAND)(of)
        self.consulted = 0  # how often an answer has rested on counts that any new paper moves
        self._papers = Counter(uses)
        for word, count in lexicon.word_papers.items():
            for stem in stems(word):
                self._papers[stem] += count
        self._total = papers + _LEAST_PAPERS + 2 * max(lexicon.word_papers.values(), default=0)

    def rarity(self, stem: str) -> float:
        return max(math.log(self._total / (self._papers[stem] + 10)), 0)

    def keywords(self, papers: Iterable[str], own: Set[str]) -> list[str]:
        """The stems that most set these papers apart, other than the name's `own`."""
        counts = Counter(stem for paper in papers for stem in self.of(paper) - own)
        # A stem that no other paper has could match nothing.
        useful = (stem for stem in counts if self._papers[stem] > 1)
        return sorted(
            useful, key=lambda stem: ((_BY_CHANCE - counts[stem]) * self.rarity(stem), stem)
        )[:MOST_KEYWORDS]

    def overlap(self, keywords: Set[str], others: Set[str]) -> float:
        self.consulted += 1
        return math.fsum(map(self.rarity, keywords & others))
