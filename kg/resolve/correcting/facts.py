"""The entries on relations, results and limitations, settled once the entities have their types."""

from collections import defaultdict
from dataclasses import dataclass, field

from kg.records import FoundLimitation, FoundRelation, FoundResult
from kg.resolve.correcting.finder import Finder
from kg.resolve.correcting.papers import Papers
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

    def is_dropped(self, fact: Fact, paper: str | None) -> bool:
        return (fact, None) in self.dropped or (fact, paper) in self.dropped


def mend_facts(
    asked: Corrections, papers: Papers, entities: dict[str, Entity], finder: Finder
) -> MendedFacts:
    mended = MendedFacts()
    for fact in asked.drop_fact:
        head, tail = (finder.node("drop_fact", name) for name in fact.ends())
        mended.dropped.add(((head, fact.relation, tail), fact.paper))
        are_found = head in entities and tail in entities
        if are_found and not _is_stated(fact, entities[head], entities[tail]):
            finder.report.not_applied("drop_fact", f"no paper says {fact}.")
    for added in asked.add_fact:
        _add(added, entities, finder, mended)
    results = {paper.id: found.results for paper, found in papers}
    for result in asked.drop_result:
        _drop_result(result, results.get(result.paper, ()), finder, mended)
    for name in asked.drop_limitation:
        _drop_limitations(name, entities, finder, mended)
    _part_families(entities, finder, mended)
    return mended


def _drop_result(
    asked: DropResult, results: tuple[FoundResult, ...], finder: Finder, mended: MendedFacts
) -> None:
    mended.withdrawn |= {(asked.paper, one) for one in results if one.text == asked.text}
    if asked.text not in (texts := [one.text for one in results]):
        why = f'paper {asked.paper} claims no "{asked.text}".{suggestion(asked.text, texts)}'
        finder.report.not_applied("drop_result", why)


def _drop_limitations(
    name: Name, entities: dict[str, Entity], finder: Finder, mended: MendedFacts
) -> None:
    if entity := entities.get(finder.node("drop_limitation", name)):
        stated = {
            (one.paper.id, limitation)
            for one in entity.occurrences
            for limitation in one.extraction.limitations
            if limitation.entity == one.place and name.paper in (None, one.paper.id)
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


def _is_stated(fact: DropFact, head: Entity, tail: Entity) -> bool:
    tails = {(one.paper.id, one.place) for one in tail.occurrences}
    return any(
        (stated.head, stated.type) == (one.place, fact.relation)
        and (one.paper.id, stated.tail) in tails
        for one in head.occurrences
        if fact.paper in (None, one.paper.id)
        for stated in one.extraction.relations
    )


def _add(fact: AddFact, entities: dict[str, Entity], finder: Finder, mended: MendedFacts) -> None:
    nodes = [finder.node("add_fact", name) for name in fact.ends()]
    for node, name in zip(nodes, fact.ends(), strict=True):
        finder.refuse_if_dropped(node, name, "part of an added fact")
    if mended.is_dropped((nodes[0], fact.relation, nodes[1]), fact.paper):
        finder.report.contradiction(f"{fact} is both added and dropped")
    if not all(node in entities for node in nodes):
        return
    head, tail = (finder.matching(name)[0] for name in fact.ends())
    paper, types = head.paper, [entities[node].type for node in nodes]
    if not fits(fact.relation, *types) or nodes[0] == nodes[1]:
        why = f"{fact}: {fact.relation} cannot go from this {types[0]} to this {types[1]}."
        finder.report.not_applied("add_fact", why)
    elif fact.evidence and fact.evidence not in paper.text:
        finder.report.not_applied("add_fact", f'paper {paper.id} does not say "{fact.evidence}".')
    else:
        names = [*head.entity.forms[-1:], *tail.entity.forms * 2]
        evidence = sentence_with(paper.text, *([fact.evidence] if fact.evidence else names))
        relation = FoundRelation(head.place, fact.relation, tail.place, evidence, 1.0)
        mended.added[paper.id].append(relation)
