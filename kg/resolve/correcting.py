"""Replays a person's corrections over what joining decided."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from kg.lookup import suggestion
from kg.names import singular, spelling_key
from kg.records import Extraction, FoundEntity, FoundRelation, Paper, Span
from kg.resolve.corrections import Add, AddFact, Corrections, Name
from kg.resolve.entities import Entity
from kg.resolve.occurrences import COINED, LEXICON, Occurrence, is_vague
from kg.schema import fits
from kg.sentences import split_sentences

Papers = list[tuple[Paper, Extraction]]


def _sentence_with(paper: Paper, *pieces: str) -> Span:
    def held(span: Span) -> int:
        return sum(piece in paper.text[slice(*span)] for piece in pieces)

    return max(split_sentences(paper.text), key=held)


class Corrector:
    """Call `mend_papers`, `mend_nodes` and `mend_entities`, each after its stage of joining."""

    def __init__(self, corrections: Corrections) -> None:
        self._asked = corrections
        self.unmatched: list[str] = []
        self.contradictions: list[str] = []
        self.dropped_facts: set[tuple[str, str, str, str | None]] = set()  # nodes, and the paper
        self.added_facts: dict[str, list[FoundRelation]] = defaultdict(list)  # by paper
        self._by_key: dict[str, list[Occurrence]] = defaultdict(list)
        self._dropped: dict[tuple[str, str | None], Name] = {}
        self._papers: set[str] = set()

    def _report(self, table: str, what: str) -> None:
        self.unmatched.append(f"Correction [[{table}]] is not applied: {what}")

    def _contradict(self, what: str) -> None:
        self.contradictions.append(f"The corrections contradict each other: {what}.")

    def mend_papers(self, papers: Papers) -> Papers:
        place = {paper.id: index for index, (paper, _) in enumerate(papers)}
        self._papers, papers = set(place), list(papers)
        for added in self._asked.add:
            if added.paper not in place:
                self._report("add", f"no paper has the id {added.paper}.")
            else:
                paper, found = papers[place[added.paper]]
                papers[place[added.paper]] = paper, self._with_entity(paper, found, added)
        for result in self._asked.drop_result:
            index = place.get(result.paper)
            held = () if index is None else papers[index][1].results
            kept = tuple(one for one in held if one.text != result.text)
            if index is None or kept == held:
                nearest = suggestion(result.text, (one.text for one in held))
                self._report(
                    "drop_result", f'paper {result.paper} claims no "{result.text}".{nearest}'
                )
            else:
                papers[index] = papers[index][0], replace(papers[index][1], results=kept)
        return papers

    def _with_entity(self, paper: Paper, found: Extraction, added: Add) -> Extraction:
        if added.name.islower() and is_vague(added.name):
            self._report("add", f'"{added.name}" alone is too vague to be an entity.')
            return found
        entities = list(found.entities)
        for place, entity in enumerate(entities):
            if spelling_key(added.name) in map(spelling_key, entity.forms):
                entities[place] = replace(entity, type=added.type, role=added.role, confidence=1.0)
                return replace(found, entities=tuple(entities))
        whole = rf"(?<!\w){re.escape(added.name)}s?(?!\w)"
        written = re.search(whole, paper.text) or re.search(whole, paper.text, re.IGNORECASE)
        if not written:
            self._report("add", f'paper {paper.id} does not say "{added.name}".')
            return found
        evidence = _sentence_with(paper, written[0])
        new = FoundEntity(
            added.type, not added.name.islower(), added.role, (written[0],), evidence, 1.0
        )
        return replace(found, entities=(*entities, new))

    def _matching(self, name: Name) -> list[Occurrence]:
        """Those with the very spelling, or failing that with one like it: MATH is not math."""
        alike = [
            one
            for one in self._by_key.get(spelling_key(name.name), ())
            if name.paper in (None, one.paper.id)
        ]
        exact = [one for one in alike if singular(name.name) in map(singular, one.entity.forms)]
        return exact or alike

    def _node(self, table: str, name: Name, report: bool = True) -> str:
        """The node that most papers mean by the name; failing that, a stand-in for the name."""
        ranked = Counter(one.node for one in self._matching(name)).most_common(2)
        if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]):
            return ranked[0][0]
        if report and ranked:
            papers = ", ".join(sorted({one.paper.id for one in self._matching(name)})[:5])
            self._report(
                table, f"{name} names several things. Add the paper that you mean: {papers}."
            )
        elif report and name.paper and name.paper not in self._papers:
            self._report(table, f"no paper has the id {name.paper}.")
        elif report:
            self._report(
                table, f"nothing is called {name}.{suggestion(name.name, self._forms(name.paper))}"
            )
        return f"unmatched:{spelling_key(name.name)} {name.paper}"

    def _forms(self, paper: str | None) -> Iterator[str]:
        for group in sorted(self._by_key.values(), key=len, reverse=True):
            yield from (
                form for one in group if paper in (None, one.paper.id) for form in one.entity.forms
            )

    def mend_nodes(self, occurrences: list[Occurrence]) -> list[Occurrence]:
        """Keep apart, merge and drop; returns the occurrences that stay."""
        if self._asked == Corrections():
            return occurrences
        for one in occurrences:
            for key in set(map(spelling_key, one.entity.forms + one.names + one.short_forms)):
                self._by_key[key].append(one)
        pairs = [pair for entry in self._asked.apart for pair in combinations(entry.each(), 2)]
        parted = [self._keep_apart(*pair) for pair in pairs]
        merged = self._merge(occurrences)
        for (name, other), nodes in zip(pairs, parted, strict=True):
            if nodes and len({merged.get(node, node) for node in nodes}) == 1:
                self._contradict(f"{name} and {other} are both merged and kept apart")
        self._dropped = {(self._node("drop", name), name.paper): name for name in self._asked.drop}
        for entry in self._asked.merge:
            for name in entry.each():
                self._refuse_if_dropped(self._node("merge", name, report=False), name, "merged")
        return [one for one in occurrences if not self._is_dropped(one.node, one.paper.id)]

    def _is_dropped(self, node: str, paper: str | None) -> bool:
        return (node, None) in self._dropped or (node, paper) in self._dropped

    def _refuse_if_dropped(self, node: str, name: Name, what: str) -> None:
        if self._is_dropped(node, name.paper):
            self._contradict(f"{name} is both dropped and {what}")

    def _keep_apart(self, one: Name, other: Name) -> tuple[str, str] | None:
        """Move the rarer name's papers to a node of their own; returns the two nodes."""
        nodes = self._node("apart", one), self._node("apart", other)
        if nodes[0] != nodes[1]:
            return nodes
        sides = [{o for o in self._matching(name) if o.node == nodes[0]} for name in (one, other)]
        options = [
            (side - rest, name)
            for side, rest, name in zip(sides, sides[::-1], (one, other), strict=True)
        ]
        if not (options := [option for option in options if option[0]]):
            if sides[0]:
                self._report(
                    "apart",
                    f"every paper that has {one} or {other} gives both as names of one thing.",
                )
            return None
        moved, name = min(
            reversed(options), key=lambda option: (not option[1].paper, len(option[0]))
        )
        for occurrence in moved:
            occurrence.node, occurrence.reason = f"apart:{name}", ""
        return nodes[0], f"apart:{name}"

    def _merge(self, occurrences: list[Occurrence]) -> dict[str, str]:
        """Where each merged node went. The one whose id is steadiest takes in the others."""
        merged: dict[str, str] = {}
        for entry in self._asked.merge:
            nodes = [
                merged.get(node, node)
                for node in (self._node("merge", name) for name in entry.each())
            ]
            home = min(
                nodes,
                key=lambda n: (
                    not n.startswith(LEXICON),
                    not n.startswith(COINED),
                    n.startswith("unmatched"),
                ),
            )
            merged = {node: home if went in nodes else went for node, went in merged.items()}
            merged |= {node: home for node in nodes if node != home}
        for one in occurrences:
            if one.node in merged:
                one.node, one.reason = merged[one.node], "correction: merged"
        return merged

    def mend_entities(self, entities: dict[str, Entity]) -> None:
        """Rename and retype, and settle which facts are dropped and added."""
        changes = [("rename", one, one.to) for one in self._asked.rename]
        settled: dict[tuple[str, str], str] = {}
        for table, name, value in [
            *changes,
            *(("retype", one, one.type) for one in self._asked.retype),
        ]:
            node = self._node(table, name)
            self._refuse_if_dropped(node, name, f"{table}d")
            if settled.setdefault((table, node), value) != value:
                self._contradict(
                    f'{name} is {table}d to both "{settled[table, node]}" and "{value}"'
                )
            if node in entities and table == "rename":
                entities[node].name = value
            elif node in entities:
                entities[node].retype(value)
        for fact in self._asked.drop_fact:
            head, tail = (
                self._node("drop_fact", Name(end, fact.paper)) for end in (fact.head, fact.tail)
            )
            self.dropped_facts.add((head, fact.relation, tail, fact.paper))
            if (
                head in entities
                and tail in entities
                and not _is_stated(entities[head], fact.relation, entities[tail], fact.paper)
            ):
                self._report("drop_fact", f"no paper says {fact.head} {fact.relation} {fact.tail}.")
        for added in self._asked.add_fact:
            self._add_fact(added, entities)

    def _add_fact(self, fact: AddFact, entities: dict[str, Entity]) -> None:
        names = [Name(end, fact.paper) for end in (fact.head, fact.tail)]
        nodes = [self._node("add_fact", name) for name in names]
        said = f"{fact.head} {fact.relation} {fact.tail}"
        for node, name in zip(nodes, names, strict=True):
            self._refuse_if_dropped(node, name, "part of an added fact")
        if {
            (nodes[0], fact.relation, nodes[1], paper) for paper in (None, fact.paper)
        } & self.dropped_facts:
            self._contradict(f"{said} is both added and dropped")
        if not all(node in entities for node in nodes):
            return
        head, tail = (self._matching(name)[0] for name in names)
        paper, types = head.paper, [entities[node].type for node in nodes]
        if not fits(fact.relation, *types) or nodes[0] == nodes[1]:
            self._report(
                "add_fact",
                f"{said}: {fact.relation} cannot go from this {types[0]} to this {types[1]}.",
            )
        elif fact.evidence and fact.evidence not in paper.text:
            self._report("add_fact", f'paper {paper.id} does not say "{fact.evidence}".')
        else:
            pieces = (
                [fact.evidence]
                if fact.evidence
                else [*head.entity.forms[-1:], *tail.entity.forms * 2]
            )
            relation = FoundRelation(
                head.place, fact.relation, tail.place, _sentence_with(paper, *pieces), 1.0
            )
            self.added_facts[paper.id].append(relation)


def _is_stated(head: Entity, relation: str, tail: Entity, paper: str | None) -> bool:
    tails = {(one.paper.id, one.place) for one in tail.occurrences}
    return any(
        (stated.head, stated.type) == (one.place, relation) and (one.paper.id, stated.tail) in tails
        for one in head.occurrences
        if paper in (None, one.paper.id)
        for stated in one.extraction.relations
    )
