"""Chooses among a name's senses for the papers that use it without saying what they mean."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.resolve.context import CLEAR_OVERLAP, SOME_OVERLAP, Contexts
from kg.resolve.occurrences import COINED, LEXICON, Occurrence
from kg.text.wording import is_cased, is_distinctive

ESTABLISHED = 3  # papers
LONGEST_ACRONYM = 5

_CONFUSABLE = ({"Method", "Model"}, {"Method", "Task"}, {"Method", "Metric"})
_DOMINANCE = 12  # a sense with this many times the papers of another hides it
_SMALL_GRAPH = 200  # papers; in one so small, two things seldom share a name by chance
# The rest are in log odds.
_OVERLAP_WEIGHT, _MOST_FOR_OVERLAP = 0.4, 5.0
_SAME_TYPE = _SAME_SPELLING = 1.5
_CLEAR_LEAD = 1.0


def commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__)


def confusable(one: str, other: str) -> bool:
    """Whether papers often give one thing both types."""
    return one == other or {one, other} in _CONFUSABLE


@dataclass(eq=False)
class Sense:
    node: str
    types: Counter[str] = field(default_factory=Counter)
    spellings: set[str] = field(default_factory=set)
    papers: int = 0
    known_keywords: set[str] = field(default_factory=set)  # the lexicon's
    examples: list[Occurrence] = field(default_factory=list)  # those that define or coin it

    @property
    def type(self) -> str:
        return commonest(self.types)

    def is_established(self, users: int = 0) -> bool:
        return self.node.startswith(LEXICON) or self.papers >= max(ESTABLISHED, users / 10)


def _is_word(spelling: str) -> bool:
    """Unlike an acronym in lower case, such as fps."""
    return spelling.isalpha() and spelling.islower() and not set(spelling).isdisjoint("aeiouy")


def by_kind(name: str, users: list[Occurrence], senses: list[Sense]) -> dict[str, list[Occurrence]]:
    """Tell MATH from math by letter case, and GQA the benchmark from GQA the method by type."""
    known = {spelling for sense in senses for spelling in sense.spellings}
    spelt = Counter((one.names[0], one.named) for one in users)
    plain = Counter({form: count for form, count in spelt.items() if not is_cased(form[0])})
    as_word = sum(count for (form, named), count in plain.items() if not named and _is_word(form))
    case_matters = (as_word > plain.total() / 4 or any(map(_is_word, known))) and any(
        spelling.isupper() and spelling.isalpha()
        for spelling in {*known, *(form for form, _ in spelt)}
    )
    types = Counter(one.type for one in users)
    for sense in senses:
        types.update(sense.types)
    usual, known_types = commonest(types), {sense.type for sense in senses}
    groups = defaultdict(list)
    for one in users:
        kind = one.type
        is_mistyped = kind not in known_types and (
            types[kind] < types[usual] / 5 or confusable(kind, usual)
        )
        if is_mistyped or len(name) > LONGEST_ACRONYM:
            kind = usual
        if case_matters:
            kind = f"cased {kind}" if is_cased(one.names[0]) else "word"
        groups[kind].append(one)
    return groups


class Disambiguator:
    """For one group of `by_kind`. One paper's own OPT must not take in all that use the LLM."""

    def __init__(
        self,
        name: str,
        kind: str,
        users: list[Occurrence],
        senses: list[Sense],
        contexts: Contexts,
        own_stems: set[str],
    ) -> None:
        self._name, self._users, self._contexts, self._own_stems = name, users, contexts, own_stems
        self._type = commonest(Counter(one.type for one in users))
        if kind == "word" or kind.startswith("cased"):
            senses = [
                s
                for s in senses
                if any(is_cased(spelling) != (kind == "word") for spelling in s.spellings)
            ]
        self._fitting = [sense for sense in senses if self._has_fitting_type(sense)]
        # A paper that coins a known name anew seldom has users yet; more often the role is wrong.
        known = [s for s in self._fitting if s.node.startswith(LEXICON) and s.type == self._type]
        self._fitting = [
            s
            for s in self._fitting
            if not (
                s.node.startswith(COINED) and any(s.spellings & other.spellings for other in known)
            )
        ]
        strongest = max((sense.papers for sense in self._fitting), default=0)
        rivals = [s for s in self._fitting or senses if s.papers * _DOMINANCE > strongest]
        self.is_contested = len(rivals) > 1
        if len(rivals) == 1 and self._fitting and rivals[0].is_established(len(users)):
            self._likely = {rivals[0]: set[str]()}
        else:
            self._likely = self._supported(rivals)

    def _has_fitting_type(self, sense: Sense) -> bool:
        """A long name is one thing, whatever type a paper gave it; the two MAEs are not."""
        is_long = len(self._name) > LONGEST_ACRONYM and not sense.node.startswith(COINED)
        if is_long or sense.type == self._type:
            return True
        # With another type and other capitals too, MoCo is not MOCO.
        is_alike = any(one.spellings & sense.spellings for one in self._users)
        return is_alike and confusable(sense.type, self._type)

    def _keywords(self, occurrences: Iterable[Occurrence]) -> set[str]:
        return set(self._contexts.keywords((one.paper for one in occurrences), self._own_stems))

    def _supported(self, senses: list[Sense]) -> dict[Sense, set[str]]:
        """The senses that these papers, taken together, may well mean; each with its keywords."""
        theirs = self._keywords(self._users) if senses else set()
        keywords = {
            sense: sense.known_keywords or self._keywords(sense.examples) for sense in senses
        }
        return {
            s: own
            for s, own in keywords.items()
            if self._contexts.overlap(own, theirs) >= self._needed(s)
        }

    def _needed(self, sense: Sense) -> float:
        """How much of their subject the users must share with the sense's papers."""
        users = self._users
        if sense not in self._fitting:
            return CLEAR_OVERLAP + SOME_OVERLAP
        if sense.is_established(len(users)):
            return 0
        is_coined = sense.node.startswith(COINED)
        early_use = sorted(one.year or math.inf for one in users)[len(users) // 4]
        if is_coined and early_use < min(one.year or 0 for one in sense.examples) - 1:
            return math.inf  # in use well before it was coined, allowing a year for a preprint
        distinctive = any(is_distinctive(one.names[0]) for one in users)
        if self.is_contested:
            leads = all(
                sense.papers >= ESTABLISHED * other.papers
                for other in self._fitting
                if other is not sense
            )
            return SOME_OVERLAP if distinctive or leads else CLEAR_OVERLAP
        alike = sense.type == self._type and any(one.spellings & sense.spellings for one in users)
        few = len(users) < ESTABLISHED and self._contexts.papers < _SMALL_GRAPH
        if distinctive or (alike and (few or (len(self._name) > 3 and not is_coined))):
            return 0
        return SOME_OVERLAP if alike else CLEAR_OVERLAP

    def sense_of(self, one: Occurrence) -> Sense | None:
        if not self.is_contested:
            return next(iter(self._likely), None)
        about, scores = self._contexts.of(one.paper), {}
        for sense, keywords in self._likely.items():
            overlap = self._contexts.overlap(keywords, about)
            if sense.is_established() or (overlap >= SOME_OVERLAP and sense.type == one.type):
                scores[sense] = (
                    math.log(sense.papers)
                    + min(_OVERLAP_WEIGHT * overlap, _MOST_FOR_OVERLAP)
                    + _SAME_TYPE * (sense.type == one.type)
                    + _SAME_SPELLING * bool(one.spellings & sense.spellings)
                )
        ranked = sorted(scores, key=lambda sense: (-scores[sense], sense.node))
        if len(ranked) > 1 and scores[ranked[0]] - scores[ranked[1]] < _CLEAR_LEAD:
            return None
        return next(iter(ranked), None)
