"""What the graph holds once a build's records are merged into its papers."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from kg.errors import KGError
from kg.records import Paper
from kg.store.identity import digest, distinct_ids, paper_id
from kg.store.twins import Version, are_alike, find_twins

_FIELDS = [name for name in Paper.__slots__ if name != "id"]


@dataclass(frozen=True, slots=True)
class Held:
    """A paper of the graph. `paper.id` is what its input gave, and `id` what the graph calls it."""

    id: str
    paper: Paper
    source: str  # the name of the file or folder that it last came in
    other_ids: tuple[str, ...] = ()  # its twins', and those that it had before
    overruled: tuple[str, ...] = ()  # hashes of the values that lost to its present ones

    @property
    def with_id(self) -> Paper:
        return self.paper if self.paper.id == self.id else replace(self.paper, id=self.id)


@dataclass
class Changes:
    """How many of the papers that came were new, changed, or changed nothing."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    merged: list[str] = field(default_factory=list)  # a paper's name for each of its twins


def merge(
    held: list[Held], records: list[tuple[Paper, str]], may_replace: bool = False
) -> tuple[list[Held], Changes]:
    """Each record comes with the name of its source. Nothing depends on the sources' order."""
    held, incoming, displaced = _without_clashes(held, records, may_replace)
    versions = [*map(_version, held), *incoming]
    papers, changes = [], Changes()
    for group in find_twins(versions):
        old = [held[place] for place in group if place < len(held)]
        new = [versions[place] for place in group if place >= len(held)]
        if not new:
            papers += old
            continue
        merged = _merged(old, _best_first(new))
        papers.append(merged)
        if not old and displaced.isdisjoint(one.paper.id for one in new):
            changes.added += 1
        elif [merged.paper] == [one.paper for one in old]:
            changes.unchanged += 1
        else:
            changes.replaced += 1
        ids = {paper_id(one.paper) for one in new}
        is_update = any(paper_id(one.paper) in ids for one in old)
        changes.merged += [_name(merged.paper)] * (len(group) - 1 - is_update)
    return with_ids(papers), changes


def with_ids(papers: list[Held]) -> list[Held]:
    """In the order of their ids, which may change as other papers come and go."""
    named = []
    for one, own_id in zip(papers, distinct_ids([one.paper for one in papers]), strict=True):
        others = tuple(sorted({one.id, *one.other_ids} - {own_id, ""}))
        named.append(Held(own_id, one.paper, one.source, others, one.overruled))
    return sorted(named, key=lambda one: one.id)


def _version(one: Held) -> Version:
    return Version(one.paper, one.source, (one.id, *one.other_ids))


def _name(paper: Paper) -> str:
    return f'"{textwrap.shorten(paper.title or paper.abstract, 80, placeholder="…")}"'


def _without_clashes(
    held: list[Held], records: list[tuple[Paper, str]], may_replace: bool
) -> tuple[list[Held], list[Version], set[str]]:
    """Those that stay when records take the ids of different papers, and the ids so taken."""
    holders = {name: one for one in held for name in one.other_ids} | {one.id: one for one in held}
    claims: dict[str, list[Version]] = {}
    incoming, clashes, taken = [], [], set()
    for new in (Version(*record) for record in records):
        own_id = new.paper.id
        if not own_id:
            incoming.append(new)
            continue
        if own_id not in claims:
            claims[own_id] = [_version(holders[own_id])] if own_id in holders else []
        if claims[own_id] and not any(are_alike(new, other) for other in claims[own_id]):
            clashes.append((claims[own_id][0], new))
            taken.add(own_id)
            claims[own_id] = []
        claims[own_id].append(new)
    if clashes and not may_replace:
        raise _clash(*clashes[0], len(clashes) - 1)
    incoming += [one for same in claims.values() for one in same if not one.is_held]
    kept = [
        replace(one, other_ids=tuple(name for name in one.other_ids if name not in taken))
        for one in held
        if one.id not in taken
    ]
    return kept, incoming, taken


def _clash(first: Version, second: Version, more: int) -> KGError:
    def placed(one: Version) -> str:
        places = [*["in the graph"] * one.is_held, *[f"from {one.source}"] * bool(one.source)]
        return f"{_name(one.paper)} ({', '.join(places)})" if places else _name(one.paper)

    others = f" {more:,} more of the records clash so." if more else ""
    return KGError(
        f"Two different papers have the id {second.paper.id}: {placed(first)} and "
        f"{placed(second)}.{others} Nothing was changed. Give each paper its own id or none, "
        "or add --replace to put the later one in the other's place."
    )


def _best_first(new: list[Version]) -> list[Version]:
    """The published before the preprint, and the fuller before the poorer.

    The order counts only where one source gives an id twice: then the later record wins.
    """
    last = {(one.source, one.paper.id): one for one in new if one.paper.id}

    def rank(one: Version) -> tuple[Any, ...]:
        paper = one.paper
        is_mended = last.get((one.source, paper.id), one) is not one
        is_preprint = not paper.venue or "arxiv" in paper.venue.casefold()
        empty = sum(not getattr(paper, name) for name in Paper.__slots__)
        return is_mended, not paper.title, is_preprint, empty, repr(paper), one.source

    return sorted(new, key=rank) if new[1:] else new


def _merged(old: list[Held], new: list[Version]) -> Held:
    """A field that the build fills wins, and an empty one erases nothing."""
    if not old and len(new) == 1:
        return Held("", new[0].paper, new[0].source)
    overruled = {mark for one in old for mark in one.overruled}
    olds, news = [one.paper for one in old], [one.paper for one in new]
    fields = {}
    for name in _FIELDS:
        given, present = _values(name, news), _values(name, olds)
        if len(given) > 1:
            # What the graph has not met is an edit; what has lost before is a stale copy.
            given.sort(key=lambda value: (_mark(name, value) in overruled, value in present))
        if values := list(dict.fromkeys(given + present)):
            fields[name] = values[0]
            if overruled or values[1:]:
                overruled |= {_mark(name, value) for value in values[1:]}
                overruled.discard(_mark(name, values[0]))
    paper = Paper(**fields)
    own_ids = _values("id", olds + news)
    derived = (paper.arxiv, paper.doi, (paper.doi or "").lower())
    own_id = min(own_ids, key=lambda one: (one in derived, one), default="")
    others = {*own_ids, *(name for one in old for name in (one.id, *one.other_ids))}
    sources = [one.source for one in new]
    source = next((one.source for one in old if one.source in sources), sources[0])
    return Held("", replace(paper, id=own_id), source, tuple(others), tuple(sorted(overruled)))


def _values(name: str, papers: Iterable[Paper]) -> list[Any]:
    return list(dict.fromkeys(filter(None, (getattr(paper, name) for paper in papers))))


def _mark(name: str, value: Any) -> str:
    return digest(f"{name}={value!r}")[:12]


def without(held: list[Held], wanted: Iterable[str]) -> list[Held]:
    """The papers that stay when those with these ids, DOIs or arXiv ids go."""
    by_name = defaultdict(set)
    for one in held:
        for name in filter(None, (*one.other_ids, one.paper.doi, one.paper.arxiv)):
            by_name[name.lower()].add(one.id)
    ids = {one.id for one in held}
    meant = {name: {name} if name in ids else by_name[name.lower()] for name in wanted}
    if unknown := [name for name, found in meant.items() if not found]:
        raise KGError(
            f"No paper has the id {', '.join(unknown)}, so nothing was removed. "
            '`kg query "MATCH (p:Paper) RETURN p.id, p.name"` lists the ids.'
        )
    for name, found in meant.items():
        if len(found) > 1:
            some = ", ".join(sorted(found)[:5]) + ", ..." * (len(found) > 5)
            raise KGError(
                f"{len(found):,} papers have {name}, so nothing was removed. "
                f"Name them by their ids: {some}."
            )
    gone = set().union(*meant.values())
    return with_ids([one for one in held if one.id not in gone])
