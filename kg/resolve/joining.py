"""Brings a joined graph up to date with its papers and corrections.

Each step decides again what the steps before it have touched, and touches what its own decisions
bear on. A new graph is the same with everything touched. docs/joining.md has the whole chain.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from kg.records import Contents
from kg.resolve import correcting, kin
from kg.resolve.aliases import Aliases
from kg.resolve.assemble import PaperAssembler, entity_part
from kg.resolve.context import Contexts, paper_stems
from kg.resolve.corrections import combined, parse_corrections, with_current_ids
from kg.resolve.display import Namer, learn_capitals
from kg.resolve.entities import Entity, by_node, gather_entities, spell_out_shared_acronyms
from kg.resolve.families import find_families
from kg.resolve.ids import give_ids, stem_of_id
from kg.resolve.ledger import Ledger, Shown
from kg.resolve.lexicon import Lexicon
from kg.resolve.links import count_uses, linked_names, main_names
from kg.resolve.occurrences import Occurrence, find_occurrences, in_order
from kg.resolve.senses import assign_nodes
from kg.resolve.synonyms import Synonyms
from kg.resolve.tallies import add, term_words
from kg.resolve.topics import TOPIC, topic_parts
from kg.store.parts import Edition, Findings, Section

_PAPERS_A_BATCH = 2_000
_SAID_ID = re.compile(r"(.+)-(?:result|limitation)-\d+", re.DOTALL)


class Joining:
    def __init__(
        self, database: sqlite3.Connection, contents: Contents, version: str, lexicon: Lexicon
    ) -> None:
        self._ledger, self._lexicon = Ledger(database), lexicon
        self._edition = Edition(database, version)
        self._memory, self._tallies = self._ledger.memory, self._ledger.memory.tallies
        self._report = correcting.Report()
        asked = combined(map(parse_corrections, contents.corrections))
        self._asked = with_current_ids(asked, contents.former_ids)
        mended = self._mended_papers = correcting.mend_papers(self._asked, contents, self._report)
        self._contents = replace(contents, record=lambda id: mended.get(id) or contents.record(id))
        # What is touched so far.
        self._names: set[str] = set()
        self._nodes: set[str] = set()
        self._papers: set[str] = set()
        self._ids: set[str] = set()  # that are newly taken, or free again

    def run(self) -> None:
        new = self._take_papers()
        synonyms = Synonyms(
            self._tallies, self._lexicon, self._memory.forms, self._memory.long_forms
        )
        self._memory.long_forms = synonyms.long_forms
        uses = count_uses(self._tallies, synonyms)
        self._touch_names(new, synonyms, uses)
        self._decide_senses(new, synonyms, uses)
        finder = self._mend_occurrences()
        entities = self._settle_entities(finder, synonyms)
        facts = correcting.mend_facts(self._asked, entities, finder)
        self._write_entities(entities, facts, synonyms)
        del entities
        self._write_papers(facts)
        self._edition.replace(Section.TOPIC, topic_parts(self._edition.counts, self._is_taken))
        self._ledger.save_memory()
        said = self._report.unmatched, self._report.contradictions
        self._edition.finish(Findings(self._ledger.leading_name(), *said))

    def _take_papers(self) -> list[Occurrence]:
        """Take out the papers that are gone or changed. Returns the new ones' occurrences."""
        before, now = self._ledger.stamps(), self._contents.stamps
        self._papers = {paper for paper, _ in before.items() ^ now.items()}
        if not self._papers.isdisjoint(before):
            self._edition.forget_earlier()
        self._papers |= self._memory.mended_papers | self._mended_papers.keys()
        self._memory.mended_papers = set(self._mended_papers)
        self._ids = before.keys() ^ now.keys()
        for paper in (gone := self._papers & before.keys()):
            add(self._tallies.stems, self._ledger.stems(paper), -1)
        for one in self._ledger.remove_papers(gone):
            self._tallies.count(one, -1)
            self._nodes.add(one.node)
            if not one.anonymous:
                self._names.update(self._memory.forms[f].name for f in one.names + one.short_forms)
        new: list[Occurrence] = []
        for paper in sorted(self._papers & now.keys()):
            record = self._contents.record(paper)
            stems = paper_stems(*record)
            self._ledger.add_paper(paper, now[paper], stems)
            add(self._tallies.stems, stems, 1)
            new += find_occurrences(*record)
        for one in new:
            self._tallies.count(one, 1)
        return new

    def _having(self, names: Iterable[str], synonyms: Synonyms) -> list[Occurrence]:
        forms = (form for name in names for form in synonyms.forms_of(name))
        return self._ledger.spelt({synonyms.forms[form].spelling for form in forms})

    def _touch_names(self, new: list[Occurrence], synonyms: Synonyms, uses: Counter[str]) -> None:
        """Those of the changed papers, and those that an occurrence leaves or takes as its main."""
        named = [one for one in new if not one.anonymous]
        self._names |= synonyms.changed
        self._names.update(synonyms.name(f) for one in named for f in one.names + one.short_forms)
        touched, names = self._having(self._names, synonyms), set(self._names)
        for one in (*touched, *named):
            if one.anonymous or (mains := main_names(one, synonyms, uses)) == one.main_names:
                continue
            add(self._tallies.main_names, one.main_names, -1)
            add(self._tallies.main_names, mains, 1)
            self._names.update(one.main_names, mains)
            one.main_names = mains
            if one.number:
                self._ledger.save_occurrences([one])
        touched += self._having(self._names - names, synonyms)
        self._nodes.update(one.node for one in touched)

    def _decide_senses(self, new: list[Occurrence], synonyms: Synonyms, uses: Counter[str]) -> None:
        """For the touched names, and for those that any change may decide otherwise."""
        linked = linked_names(self._tallies, synonyms, uses)
        names = self._names | linked | self._memory.unsettled
        old = self._having(names, synonyms)
        before = [(one.node, one.reason) for one in old]
        papers = len(self._contents.stamps)
        contexts = Contexts(papers, self._tallies.stems, self._ledger.stems, self._lexicon)
        by_subject = assign_nodes(names, in_order(old + new), synonyms, contexts, self._lexicon)
        self._memory.unsettled = linked | by_subject

        for one, (node, reason) in zip(old, before, strict=True):
            if (one.node, one.reason) != (node, reason):
                self._ledger.save_occurrences([one])
                self._nodes.update((node, one.node))
                if one.node != node:
                    self._papers.add(one.paper)
        self._ledger.add_occurrences(new)
        self._nodes.update(one.node for one in new)

    def _mend_occurrences(self) -> correcting.Finder:
        """Corrections are replayed whole, and touch all that they reach or last reached."""
        finder = correcting.Finder(self._asked, self._ledger, self._contents, self._report)
        nodes = {one.node for one in finder.reached}
        before = list(map(_mendable, finder.reached))
        correcting.mend_nodes(self._asked, finder)
        correcting.set_own_types(self._asked, finder, self._lexicon)
        nodes.update(one.node for one in finder.reached)
        mended = set(map(_mendable, finder.reached)).difference(before)
        self._nodes |= nodes | self._memory.mended_nodes
        self._papers.update(paper for paper, _ in mended ^ self._memory.mended_occurrences)
        self._memory.mended_nodes, self._memory.mended_occurrences = nodes, mended
        return finder

    def _settle_entities(self, finder: correcting.Finder, synonyms: Synonyms) -> dict[str, Entity]:
        """Gather the touched nodes and their kin, and give them their names, types and ids."""
        memory, lexicon = self._memory, self._lexicon
        dropped = [one for one in finder.reached if one.is_dropped and not one.anonymous]
        words, mains = dict(self._tallies.term_words), dict(self._tallies.main_names)
        for one in dropped:
            add(words, term_words(one), -1)
            add(mains, one.main_names, -1)
        lost = self._tallies.main_names.keys() - mains.keys() if dropped else set()
        self._nodes.update(one.node for one in self._having(lost ^ memory.lost_names, synonyms))
        capitals = learn_capitals(words, lexicon)
        ties = [kin.word_tie(word) for word, _ in capitals.items() ^ memory.capitals.items()]
        ties += map(kin.id_tie, self._ids)
        ties += (kin.family_tie(one.to) for one in self._asked.rename)
        memory.capitals, memory.lost_names = capitals, lost
        namer, aliases = Namer(capitals, synonyms), Aliases(mains, synonyms, lexicon)
        reached = by_node(finder.reached)

        def gather(nodes: set[str]) -> dict[str, Entity]:
            members = self._ledger.of_nodes(nodes - memory.mended_nodes)
            members += (one for node in nodes & reached.keys() for one in reached[node])
            return gather_entities(members, namer, aliases, lexicon)

        self._nodes, entities = kin.gather_with_kin(
            self._nodes, ties, memory.mended_nodes, gather, self._ledger
        )
        spell_out_shared_acronyms(entities.values())
        give_ids(entities, self._contents.stamps, lexicon.entries)
        correcting.mend_entities(self._asked, entities, finder)
        for node in reached:
            kin.add_ties(entities[node], may_be_retyped=True)
        return entities

    def _write_entities(
        self, entities: dict[str, Entity], facts: correcting.MendedFacts, synonyms: Synonyms
    ) -> None:
        before = self._ledger.shown(self._nodes)
        self._ledger.replace_entities(before, entities)
        for node, entity in entities.items():
            was = before.get(node)
            if was != Shown(entity.id, entity.type, entity.name, entity.named):
                is_renamed_only = was and (was.id, was.type) == (entity.id, entity.type)
                members = entity.occurrences
                showing = (one for one in members if one.role == "proposes" or not is_renamed_only)
                self._papers.update(one.paper for one in showing)
        old_ids, ids = {was.id for was in before.values()}, {one.id for one in entities.values()}
        self._ids |= old_ids ^ ids
        families = {
            member: family
            for member, family in find_families(entities.values())
            if {member, family} not in facts.unrelated
        }
        self._edition.remove(Section.ENTITY, old_ids - ids)
        by_id = sorted(entities.values(), key=lambda one: one.id)
        self._edition.put(
            Section.ENTITY, (entity_part(e, families.get(e), synonyms) for e in by_id)
        )

    def _is_taken(self, own_id: str) -> bool:
        return own_id in self._contents.stamps or self._ledger.is_entity_id(own_id)

    def _write_papers(self, facts: correcting.MendedFacts) -> None:
        held = self._contents.stamps.keys()
        self._edition.remove(Section.PAPER, self._papers - held)
        self._papers |= facts.papers | self._memory.mended_facts
        self._memory.mended_facts = facts.papers
        for own_id in self._ids:  # the nodes that papers make may have wanted it
            if own_id.startswith(TOPIC):
                self._papers.update(held)
            elif said := _SAID_ID.fullmatch(stem_of_id(own_id)):
                self._papers.add(said[1])
        waiting = iter(sorted(self._papers & held))
        while papers := list(islice(waiting, _PAPERS_A_BATCH)):
            own: dict[str, list[Occurrence]] = {paper: [] for paper in papers}
            for one in self._ledger.of_papers(papers):
                if not one.is_dropped:
                    own[one.paper].append(one)
            shown = self._ledger.shown({one.node for its in own.values() for one in its})
            assemblers = (
                PaperAssembler(*self._contents.record(paper), its, shown, facts, self._is_taken)
                for paper, its in own.items()
            )
            self._edition.put(Section.PAPER, (one.assemble() for one in assemblers))


def _mendable(one: Occurrence) -> tuple[str, str]:
    """Its paper, and all that a correction may change of that paper's edges."""
    return one.paper, f"{one.place} {one.node} {one.role} {one.confidence} {one.is_dropped}"
