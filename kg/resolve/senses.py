"""Decides which thing each occurrence names. When in doubt, it keeps things apart.

A name's senses are the lexicon's, the long forms that papers give it, and the things that
papers coin under it. Longer names are settled first, since they define the shorter ones.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from kg.resolve.context import Contexts, stems
from kg.resolve.keys import is_cased, is_distinctive, singular, spelling_key
from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.occurrences import Occurrence
from kg.resolve.synonyms import Synonyms

LEXICON, COINED = "lexicon:", "coined:"  # how an occurrence's `node` begins

_ESTABLISHED = 3  # papers
_SOME_OVERLAP, _CLEAR_OVERLAP = 4.0, 8.0  # summed rarity of shared stems: about one, and two
_CONTEXT_WEIGHT = 0.4
_CLEAR_LEAD = 1.0  # in log odds
_LONGEST_ACRONYM = 5
_CONFUSABLE = ({"Method", "Model"}, {"Method", "Task"}, {"Method", "Metric"})


@dataclass(eq=False)
class Sense:
    node: str
    types: Counter[str] = field(default_factory=Counter)
    spellings: set[str] = field(default_factory=set)
    papers: int = 0
    known_cues: set[str] = field(default_factory=set)
    witnesses: list[Occurrence] = field(default_factory=list)

    @property
    def type(self) -> str:
        return max(sorted(self.types), key=self.types.__getitem__)


def assign_nodes(
    occurrences: list[Occurrence], synonyms: Synonyms, contexts: Contexts, lexicon: Lexicon
) -> None:
    _Assigner(occurrences, synonyms, contexts, lexicon).assign()


def _confusable(one: str, other: str) -> bool:
    return one == other or {one, other} in _CONFUSABLE


def _spellings(occurrence: Occurrence) -> set[str]:
    return set(map(singular, occurrence.names + occurrence.short_forms))


def _majority(values: list[str]) -> str:
    counts = Counter(values)
    return max(sorted(counts), key=counts.__getitem__)


class _Assigner:
    def __init__(
        self,
        occurrences: list[Occurrence],
        synonyms: Synonyms,
        contexts: Contexts,
        lexicon: Lexicon,
    ) -> None:
        self._synonyms, self._contexts = synonyms, contexts
        self._acronyms: dict[str, list[tuple[Entry, int, str]]] = defaultdict(list)
        for short, senses in lexicon.by_acronym.items():
            self._acronyms[spelling_key(short)] += [
                (entry, count, short) for entry, count in senses
            ]
        self._users: dict[str, list[Occurrence]] = defaultdict(list)
        self._coiners: dict[str, list[Occurrence]] = defaultdict(list)
        self._definers: dict[str, list[Occurrence]] = defaultdict(list)
        self._forms: dict[str, set[str]] = defaultdict(set)
        uses = Counter(synonyms.name(form) for one in occurrences for form in one.names)
        for one in occurrences:
            names = {synonyms.name(form): form for form in one.names}
            for form in one.names + one.short_forms:
                self._forms[synonyms.name(form)].add(form)
            for short in set(map(synonyms.name, one.short_forms)) - set(names):
                self._definers[short].append(one)
            if one.is_coined:
                one.node = f"{COINED}{one.paper.id} {min(names)}"
                for name in names:
                    self._coiners[name].append(one)
            else:
                self._users[self._main_name(one, names, uses)].append(one)

    def _main_name(self, one: Occurrence, names: dict[str, str], uses: Counter[str]) -> str:
        """Of several full names, the best known, unless it is so short that it may be ambiguous."""
        if len(names) == 1:
            return next(iter(names))

        def renown(name: str) -> tuple[bool, int, str]:
            known = sum(entry.papers for entry in self._synonyms.entries(name))
            is_short = (
                is_cased(names[name]) and len(name) <= _LONGEST_ACRONYM and not one.entity.named
            )
            return not is_short, uses[name] + known, name

        return max(names, key=renown)

    def assign(self) -> None:
        def longest_first(name: str) -> tuple[int, str]:
            return -max(map(len, self._forms[name])), name

        for name in sorted({*self._users, *self._coiners}, key=longest_first):
            users, senses = self._users.get(name, []), self._known_senses(name)
            if coiners := self._coiners.get(name):
                self._place_coiners(name, coiners, senses, users)
            for one in [*self._definers.get(name, ()), *(coiners or ())]:
                if one.node and users:
                    sense = senses.setdefault(one.node, Sense(one.node))
                    sense.witnesses.append(one)
                    sense.types[one.entity.type] += 1
                    sense.spellings |= _spellings(one)
                    sense.papers += 1
            for label, group in _by_kind(name, users, list(senses.values())).items():
                self._place_users(name, label, group, list(senses.values()))

    def _known_senses(self, name: str) -> dict[str, Sense]:
        found = [
            (entry, entry.papers, entry.full_name or entry.name)
            for entry in self._synonyms.entries(name)
        ]
        for key in sorted(set(map(spelling_key, self._forms[name]))):
            found += self._acronyms.get(key, ())
        senses: dict[str, Sense] = {}
        for entry, papers, spelling in found:
            sense = senses.setdefault(LEXICON + entry.id, Sense(LEXICON + entry.id))
            sense.papers = max(sense.papers, papers)
            sense.types[entry.type] = sense.papers
            sense.spellings.add(spelling)
            sense.known_cues = set(entry.cues)
        return senses

    def _place_coiners(
        self, name: str, coiners: list[Occurrence], known: dict[str, Sense], users: list[Occurrence]
    ) -> None:
        """A paper may be the origin of an established name, or only seem to propose it."""
        candidates = [
            one
            for one in coiners
            if one.node.startswith(COINED) and set(map(self._synonyms.name, one.names)) == {name}
        ]
        is_phrase = any(" " in form for form in self._forms[name])
        if is_phrase and not known and sum(not one.entity.named for one in users) >= _ESTABLISHED:
            for one in candidates:
                if not one.short_forms:
                    users.append(one)
            coiners[:] = [one for one in coiners if one not in candidates or one.short_forms]
            return
        for sense in known.values():
            fitting = [one for one in candidates if _confusable(one.entity.type, sense.type)]
            if is_phrase:
                chosen = [one for one in fitting if self._has_known_acronyms(one, sense)]
            else:
                overlap = {
                    one: self._contexts.overlap(sense.known_cues, self._contexts.of(one.paper))
                    for one in fitting
                }
                chosen = [
                    one
                    for one in sorted(fitting, key=lambda one: -overlap[one])
                    if not sense.spellings.isdisjoint(_spellings(one))
                    and overlap[one]
                    >= (
                        _SOME_OVERLAP
                        if is_distinctive(one.names[0])
                        else _CLEAR_OVERLAP + _SOME_OVERLAP
                    )
                ][:1]
            for one in chosen:
                one.node = sense.node
                candidates.remove(one)

    def _has_known_acronyms(self, one: Occurrence, sense: Sense) -> bool:
        """A new acronym for a familiar phrase names a new thing."""
        return all(
            any(
                LEXICON + entry.id == sense.node
                for entry, _, _ in self._acronyms.get(spelling_key(short), ())
            )
            for short in one.short_forms
        )

    def _place_users(
        self, name: str, label: str, users: list[Occurrence], senses: list[Sense]
    ) -> None:
        for one in users:
            one.node = f"name:{name} {label}"
        if not senses:
            return
        own = stems(" ".join(self._forms[name]))
        is_short = len(name) <= _LONGEST_ACRONYM
        kind = _majority([one.entity.type for one in users])
        fitting = [sense for sense in senses if _may_be(sense, kind, label, is_short)]
        if len(fitting) == 1 and fitting[0].node.startswith(LEXICON):
            likely = {fitting[0]: set[str]()}
        else:
            likely = self._likely_senses(users, fitting, own, kind)
        for one in users:
            if sense := self._choose(one, likely):
                one.node = sense.node
                if len(likely) > 1:
                    one.reason = "of its senses, the one that the paper's subject supports"
                elif not sense.node.startswith(LEXICON):
                    one.reason = "the one sense that other papers give it"

    def _likely_senses(
        self, users: list[Occurrence], senses: list[Sense], own: set[str], kind: str
    ) -> dict[Sense, set[str]]:
        """The senses that these papers may well mean, each with its cues.

        One paper's own "OPT" must not take in all the papers that use the language model.
        """
        theirs = set(self._contexts.cues((one.paper for one in users), own))
        spelt = set().union(*map(_spellings, users))
        distinctive = any(is_distinctive(one.names[0]) for one in users)
        years = sorted(one.paper.year or 9999 for one in users)
        strongest = max((sense.papers for sense in senses), default=0)
        likely = {}
        for sense in senses:
            cues = sense.known_cues or set(
                self._contexts.cues((one.paper for one in sense.witnesses), own)
            )
            if not sense.node.startswith(LEXICON) and sense.papers < max(
                _ESTABLISHED, len(users) / 10
            ):
                coined = [
                    one.paper.year or 0 for one in sense.witnesses if sense.node.startswith(COINED)
                ]
                if strongest >= 10 * sense.papers or (
                    coined and years[len(years) // 4] < min(coined) - 1
                ):
                    continue
                alike = sense.type == kind and not spelt.isdisjoint(sense.spellings)
                alone = len(senses) == 1
                if distinctive or (
                    alike and alone and len(users) < _ESTABLISHED and min(map(len, spelt)) > 3
                ):
                    needed = 0 if alone else _SOME_OVERLAP
                else:
                    needed = _SOME_OVERLAP if alike and alone else _CLEAR_OVERLAP
                if self._contexts.overlap(cues, theirs) < needed:
                    continue
            likely[sense] = cues
        return likely

    def _choose(self, one: Occurrence, likely: dict[Sense, set[str]]) -> Sense | None:
        if len(likely) < 2:
            return next(iter(likely), None)
        about, spelt = self._contexts.of(one.paper), _spellings(one)
        scores = {
            sense: math.log(sense.papers)
            + _CONTEXT_WEIGHT * self._contexts.overlap(cues, about)
            + 1.5 * (sense.type == one.entity.type)
            + 1.5 * (not spelt.isdisjoint(sense.spellings))
            for sense, cues in likely.items()
        }
        best, second, *_ = sorted(scores, key=lambda sense: (-scores[sense], sense.node))
        return best if scores[best] - scores[second] >= _CLEAR_LEAD else None


def _may_be(sense: Sense, kind: str, label: str, is_short: bool) -> bool:
    is_word = any(spelling.islower() for spelling in sense.spellings if spelling.isalpha())
    if label == "word" and not is_word:
        return False
    if label != "word" and is_word and label.startswith("cased"):
        return False
    # A long name is one thing, whatever type a paper gave it; MAE the metric is not MAE the model.
    return _confusable(sense.type, kind) or (not is_short and not sense.node.startswith(COINED))


def _by_kind(
    name: str, users: list[Occurrence], senses: list[Sense]
) -> dict[str, list[Occurrence]]:
    """Tell MATH from math by letter case, and GQA the benchmark from GQA the method by type."""
    groups: dict[str, list[Occurrence]] = defaultdict(list)
    if not users:
        return groups
    is_word = any(
        not one.entity.named and one.names[0].islower() and one.names[0].isalpha() for one in users
    ) or any(
        spelling.islower() and spelling.isalpha()
        for sense in senses
        for spelling in sense.spellings
    )
    has_capitals = any(one.names[0].isupper() for one in users) or any(
        spelling.isupper() for sense in senses for spelling in sense.spellings
    )
    is_short = len(name) <= _LONGEST_ACRONYM
    types = Counter(one.entity.type for one in users)
    for sense in senses:
        types.update(sense.types)
    usual = max(sorted(types), key=types.__getitem__)
    known = {sense.type for sense in senses}
    for one in users:
        kind = one.entity.type
        if not is_short or (
            kind not in known and (types[kind] < types[usual] / 5 or _confusable(kind, usual))
        ):
            kind = usual
        if is_word and has_capitals and name.isalpha():
            kind = f"cased {kind}" if is_cased(one.names[0]) else "word"
        groups[kind].append(one)
    return groups
