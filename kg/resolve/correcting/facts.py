"""The entries on relations, results and limitations, settled once the entities have their types."""

from collections import defaultdict
from dataclasses import dataclass, field

from kg.records import FoundLimitation, FoundRelation, FoundResult
from kg.resolve.correcting.finder import Finder
from kg.resolve.corrections import AddFact, Corrections, DropFact, DropResult, Name
from kg.resolve.entities import Entity
from kg.resolve.families import find_families
from kg.schema import fits
from kg.text.sentences import sentence_with
from kg.text.suggestions import suggestion

Fact = tuple[str, str, str]  # the head's node, the relation, the tail's node


@dataclass
class MendedFacts:
    dropped: set[tuple[Fact, str | None]] = field(default_factory=set)  # in one paper or in all
    added: dict[str, list[FoundRelation]] = field(default_factory=lambda: defaultdict(list))
    # With their papers. They stay in the extraction, so that the others keep their numbers.
    withdrawn: set[tuple[str, FoundResult | FoundLimitation]] = field(default_factory=set)
    unrelated: list[set[Entity]] = field(default_factory=list)  # neither is the other's version
    losing: set[str] = field(default_factory=set)  # the papers that state a dropped fact

    @property
    def papers(self) -> set[str]:
        return {*self.losing, *self.added, *(paper for paper, _ in self.withdrawn)}

    def is_dropped(self, fact: Fact, paper: str | None) -> bool:
        return (fact, None) in self.dropped or (fact, paper) in self.dropped


def mend_facts(asked: Corrections, entities: dict[str, Entity], finder: Finder) -> MendedFacts:
    mended = MendedFacts()
    for fact in asked.drop_fact:
        head, tail = (finder.node("drop_fact", name) for name in fact.ends())
        mended.dropped.add(((head, fact.relation, tail), fact.paper))
        if head in entities and tail in entities:
            stating = _papers_stating(fact, entities[head], entities[tail], finder)
            mended.losing |= stating
            if not stating:
                finder.report.not_applied("drop_fact", f"no paper says {fact}.")
    for added in asked.add_fact:
        _add(added, entities, finder, mended)
    for result in asked.drop_result:
        _drop_result(result, finder, mended)
    for name in asked.drop_limitation:
        _drop_limitations(name, entities, finder, mended)
    _part_families(entities, finder, mended)
    return mended


def _drop_result(asked: DropResult, finder: Finder, mended: MendedFacts) -> None:
    is_held = asked.paper in finder.contents.stamps
    results = finder.contents.record(asked.paper)[1].results if is_held else ()
    mended.withdrawn |= {(asked.paper, one) for one in results if one.text == asked.text}
    if asked.text not in (texts := [one.text for one in results]):
        why = f'paper {asked.paper} claims no "{asked.text}".{suggestion(asked.text, texts)}'
        finder.report.not_applied("drop_result", why)


def _drop_limitations(
    name: Name, entities: dict[str, Entity], finder: Finder, mended: MendedFacts
) -> None:
    if entity := entities.get(finder.node("drop_limitation", name)):
        stated = {
            (one.paper, limitation)
            for one in entity.occurrences
            if name.paper in (None, one.paper)
            for limitation in finder.contents.record(one.paper)[1].limitations
            if limitation.entity == one.place
        }
        mended.withdrawn |= stated
        if not stated:
            finder.report.not_applied("drop_limitation", f"{name} has no limitation.")


def _part_families(entities: dict[str, Entity], finder: Finder, mended: MendedFacts) -> None:
    """Things that are two nodes already may still count as one, through `VERSION_OF`."""
    links = [set(pair) for pair in find_families(entities.values())] if finder.idle else []
    for entry in finder.idle:
        meant = {entities.get(finder.node(None, name)) for name in entry.each()}
        if cut := [link for link in links if link <= meant]:
            mended.unrelated += cut
        else:
            names = " and ".join(map(str, entry.each()))
            why = f"{names} are apart already. To part two papers, give each name its `paper`."
            finder.report.not_applied("apart", why)


def _papers_stating(fact: DropFact, head: Entity, tail: Entity, finder: Finder) -> set[str]:
    tails = {(one.paper, one.place) for one in tail.occurrences if fact.paper in (None, one.paper)}
    papers = {paper for paper, _ in tails}
    return {
        one.paper
        for one in head.occurrences
        if one.paper in papers
        for stated in finder.contents.record(one.paper)[1].relations
        if (stated.head, stated.type) == (one.place, fact.relation)
        and (one.paper, stated.tail) in tails
    }


def _add(fact: AddFact, entities: dict[str, Entity], finder: Finder, mended: MendedFacts) -> None:
    nodes = [finder.node("add_fact", name) for name in fact.ends()]
    for node, name in zip(nodes, fact.ends(), strict=True):
        finder.refuse_if_dropped(node, name, "part of an added fact")
    if mended.is_dropped((nodes[0], fact.relation, nodes[1]), fact.paper):
        finder.report.contradiction(f"{fact} is both added and dropped")
    if not all(node in entities for node in nodes):
        return
    head, tail = (finder.matching(name)[0] for name in fact.ends())
    paper, _ = finder.contents.record(head.paper)
    types = [entities[node].type for node in nodes]
    if not fits(fact.relation, *types) or nodes[0] == nodes[1]:
        why = f"{fact}: {fact.relation} cannot go from this {types[0]} to this {types[1]}."
        finder.report.not_applied("add_fact", why)
    elif fact.evidence and fact.evidence not in paper.text:
        finder.report.not_applied("add_fact", f'paper {paper.id} does not say "{fact.evidence}".')
    else:
        names = [*head.forms[-1:], *tail.forms * 2]
        evidence = sentence_with(paper.text, *([fact.evidence] if fact.evidence else names))
        relation = FoundRelation(head.place, fact.relation, tail.place, evidence, 1.0)
        mended.added[paper.id].append(relation)
