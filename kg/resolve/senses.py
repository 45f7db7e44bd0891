"""Decides which thing each occurrence names. When in doubt, it keeps things apart.

A name's senses are the lexicon's, the long forms that papers give it, and the things that
papers coin under it. Longer names are settled first, since they define the shorter ones.
"""

from collections import defaultdict
from collections.abc import Set

from kg.resolve.context import CLEAR_OVERLAP, SOME_OVERLAP, Contexts, stems
from kg.resolve.disambiguation import (
    ESTABLISHED,
    Disambiguator,
    Sense,
    by_kind,
    confusable,
)
from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.links import expansions
from kg.resolve.occurrences import COINED, LEXICON, Occurrence
from kg.resolve.synonyms import Synonyms
from kg.text.names import spelling_key
from kg.text.wording import is_distinctive


def assign_nodes(
    names: Set[str],
    occurrences: list[Occurrence],
    synonyms: Synonyms,
    contexts: Contexts,
    lexicon: Lexicon,
) -> set[str]:
    """Place the occurrences that have these main names, which hold all `linked_names`.

    Returns the names that were decided by the papers' subjects.
    """
    chosen = [one for one in occurrences if not names.isdisjoint(one.main_names)]
    return _Assigner(chosen, synonyms, contexts, lexicon).assign(names)


class _Assigner:
    def __init__(
        self,
        occurrences: list[Occurrence],
        synonyms: Synonyms,
        contexts: Contexts,
        lexicon: Lexicon,
    ) -> None:
        self._synonyms, self._forms, self._contexts = synonyms, synonyms.forms_of, contexts
        self._acronyms: dict[str, list[tuple[Entry, int, str]]] = defaultdict(list)
        for short, senses in lexicon.by_acronym.items():
            self._acronyms[spelling_key(short)] += [
                (entry, count, short) for entry, count in senses
            ]
        self._bare = {
            entry.id
            for entry in lexicon.entries.values()
            if not entry.acronyms and " " not in entry.name
        }
        # By name: who uses it, who coins it, and who gives it as an acronym.
        self._users: dict[str, list[Occurrence]] = defaultdict(list)
        self._coiners: dict[str, list[Occurrence]] = defaultdict(list)
        self._definers: dict[str, list[Occurrence]] = defaultdict(list)
        for one in occurrences:
            one.node = one.reason = ""
            if one.short_forms:
                for short in {*map(synonyms.name, one.short_forms)} - {
                    *map(synonyms.name, one.names)
                }:
                    self._definers[short].append(one)
            if one.is_coined:
                one.node = f"{COINED}{one.paper} {min(one.main_names)}"
                for name in one.main_names:
                    self._coiners[name].append(one)
            else:
                self._users[one.main_names[0]].append(one)

    def assign(self, names: Set[str]) -> set[str]:
        def longest_first(name: str) -> tuple[int, str]:
            return -min(map(len, self._forms(name))), name

        self._suggest_by_initials()
        by_subject = set()
        for name in sorted(names & {*self._users, *self._coiners}, key=longest_first):
            consulted, senses = self._contexts.consulted, self._known_senses(name)
            if name in self._coiners:
                self._place_coiners(name, list(senses.values()))
            self._spell_out(name, list(senses.values()))
            if self._users.get(name):
                self._place_users(name, senses)
            if self._contexts.consulted > consulted:
                by_subject.add(name)
        return by_subject

    def _spell_out(self, name: str, known: list[Sense]) -> None:
        """The lexicon may know only an acronym, whose long form these papers give."""
        bare = [sense for sense in known if sense.node.removeprefix(LEXICON) in self._bare]
        for one in self._definers.get(name, ()) if len(bare) == 1 else ():
            overlap = self._contexts.overlap(bare[0].known_keywords, self._contexts.of(one.paper))
            if (
                one.node.startswith("name:")
                and one.type == bare[0].type
                and overlap >= CLEAR_OVERLAP
            ):
                node = one.node
                for other in (
                    o for form in one.names for o in self._users.get(self._synonyms.name(form), ())
                ):
                    if other.node == node:
                        other.node = bare[0].node

    def _suggest_by_initials(self) -> None:
        """An acronym that no paper defines may be the one full name that has its initials."""
        for name, names in expansions(self._users, self._synonyms).items():
            if len(names) == 1 and name not in self._definers:
                types = {one.type for one in self._users[name]}
                fitting = [one for one in self._users[names.pop()] if one.type in types]
                self._definers[name] = fitting[: ESTABLISHED - 1]  # so the subjects must agree

    def _known_senses(self, name: str) -> dict[str, Sense]:
        found = [(e, e.papers, e.full_name or e.name) for e in self._synonyms.entries(name)]
        for key in sorted(set(map(spelling_key, self._forms(name)))):
            found += self._acronyms.get(key, ())
        senses: dict[str, Sense] = {}
        for entry, papers, spelling in found:
            sense = senses.setdefault(LEXICON + entry.id, Sense(LEXICON + entry.id))
            sense.papers = sense.types[entry.type] = max(sense.papers, papers)
            sense.spellings.add(spelling)
            sense.known_keywords = set(entry.keywords)
        return senses

    def _place_coiners(self, name: str, known: list[Sense]) -> None:
        """A paper may be the origin of an established name, or only seem to propose it."""
        coiners, users = self._coiners[name], self._users[name]
        unplaced = [one for one in coiners if set(map(self._synonyms.name, one.names)) == {name}]
        is_phrase = any(" " in form for form in self._forms(name))
        if is_phrase and not known and sum(not one.named for one in users) >= ESTABLISHED:
            users += [one for one in unplaced if not one.short_forms]
            coiners[:] = [one for one in coiners if one.short_forms or one not in unplaced]
        for sense in known:
            fitting = [one for one in unplaced if confusable(one.type, sense.type)]
            for one in (
                self._same_phrase(fitting, sense) if is_phrase else self._origin(fitting, sense)
            ):
                one.node = sense.node
                unplaced.remove(one)

    def _same_phrase(self, coiners: list[Occurrence], sense: Sense) -> list[Occurrence]:
        """A new acronym for a familiar phrase names a new thing."""

        def is_known(short: str) -> bool:
            senses = self._acronyms.get(spelling_key(short), ())
            return any(LEXICON + entry.id == sense.node for entry, _, _ in senses)

        return [one for one in coiners if all(map(is_known, one.short_forms))]

    def _origin(self, coiners: list[Occurrence], sense: Sense) -> list[Occurrence]:
        """At most one paper brought a one-word name: the one on the subject of its users."""

        def overlap(one: Occurrence) -> float:
            return self._contexts.overlap(sense.known_keywords, self._contexts.of(one.paper))

        def needed(one: Occurrence) -> float:
            return CLEAR_OVERLAP + SOME_OVERLAP * (one.type != sense.type)

        likely = [
            one
            for one in coiners
            if one.spellings & sense.spellings
            and (is_distinctive(one.names[0]) or overlap(one) >= needed(one))
        ]
        return sorted(likely, key=overlap, reverse=True)[:1]

    def _place_users(self, name: str, senses: dict[str, Sense]) -> None:
        for one in [*self._definers.get(name, ()), *self._coiners.get(name, ())]:
            if one.node:
                sense = senses.setdefault(one.node, Sense(one.node))
                sense.examples.append(one)
                sense.types[one.type] += 1
                sense.spellings |= one.spellings
                sense.papers += 1
        options = list(senses.values())
        own_stems = stems(" ".join(self._forms(name))) if options else set()
        for kind, users in by_kind(name, self._users[name], options).items():
            disambiguator = Disambiguator(name, kind, users, options, self._contexts, own_stems)
            for one in users:
                chosen = disambiguator.sense_of(one)
                one.node = chosen.node if chosen else f"name:{name} {kind}"
                if chosen and disambiguator.is_contested:
                    one.reason = "of its senses, the one that the paper's subject supports"
                elif chosen and not chosen.node.startswith(LEXICON):
                    one.reason = "the sense that other papers give it"
