"""One node for a paper that came in more than once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from kg.errors import KGError
from kg.records import Extraction, Paper
from kg.resolve.sets import DisjointSets
from kg.store.identity import paper_id, wording

_CAPTION_LENGTH = 70
_METADATA = [name for name in Paper.__slots__ if name not in ("id", "title", "abstract")]


def _same_papers(papers: list[Paper]) -> list[list[int]]:
    """Records with one id, DOI, arXiv id or text. An untitled one goes with a sole titled twin."""
    sets: DisjointSets[int] = DisjointSets()
    first: dict[tuple[str, ...], int] = {}
    titles: dict[str, set[str]] = defaultdict(set)
    abstracts = [wording(paper.abstract) for paper in papers]
    for paper, abstract in zip(papers, abstracts, strict=True):
        if paper.title:
            titles[abstract].add(wording(paper.title))
    for index, (paper, abstract) in enumerate(zip(papers, abstracts, strict=True)):
        title = wording(paper.title) if len(titles[abstract]) > 1 else ""
        marks = [("id", paper_id(paper)), ("text", abstract, title)]
        marks += [("doi", paper.doi.lower())] if paper.doi else []
        marks += [("arxiv", paper.arxiv)] if paper.arxiv else []
        for mark in marks:
            sets.join(first.setdefault(mark, index), index)
    groups = defaultdict(list)
    for index in range(len(papers)):
        groups[sets.find(index)].append(index)
    return list(groups.values())


def _precedence(paper: Paper) -> tuple[bool, bool, bool, bool, str, str]:
    return (
        not paper.id,
        not paper.doi,
        not paper.arxiv,
        not paper.title,
        paper_id(paper),
        repr(paper),
    )


def merge_papers(records: list[tuple[Paper, Extraction]]) -> list[tuple[Paper, Extraction]]:
    """In the order of their ids, which are filled in."""
    merged = []
    for group in _same_papers([paper for paper, _ in records]):
        versions = [records[index] for index in group]
        paper, found = versions[0]
        if len(versions) > 1:
            versions.sort(key=lambda record: _precedence(record[0]))
            # Title and abstract come from one record, since its extraction points into them.
            paper, found = min(versions, key=lambda record: not record[0].title)
            known = {
                name: value
                for other, _ in reversed(versions)
                for name in _METADATA
                if (value := getattr(other, name))
            }
            paper = replace(paper, **known)
        own_id = paper_id(versions[0][0])
        merged.append((paper if paper.id == own_id else replace(paper, id=own_id), found))
    return sorted(merged, key=lambda record: record[0].id)


def current_ids(records: list[tuple[Paper, Extraction]]) -> dict[str, str]:
    """The id of each record's node, which is another's once a better-known twin arrives."""
    papers = [paper for paper, _ in records]
    ids: dict[str, str] = {}
    for group in _same_papers(papers):
        twins = [papers[index] for index in group]
        if len(twins) > 1:
            ids |= dict.fromkeys(map(paper_id, twins), paper_id(min(twins, key=_precedence)))
    return ids


def ids_of_papers(wanted: Iterable[str], papers: list[Paper]) -> set[str]:
    """The stored ids of every record of the papers that `wanted` names."""
    by_name: dict[str, set[str]] = defaultdict(set)
    for group in _same_papers(papers):
        ids = {paper_id(papers[index]) for index in group}
        for name in ids.union(
            *({papers[index].doi or "", papers[index].arxiv or ""} for index in group)
        ):
            by_name[name] |= ids
    by_name.pop("", None)
    names = list(wanted)
    if unknown := [name for name in names if name not in by_name]:
        raise KGError(
            f"No paper has the id {', '.join(unknown)}, so nothing was removed. "
            '`kg query "MATCH (p:Paper) RETURN p.id, p.name"` lists the ids.'
        )
    return set().union(*(by_name[name] for name in names))


def caption(paper: Paper, proposed: str | None) -> str:
    """The title; without one, what the paper proposes and how its abstract begins."""
    if paper.title:
        return paper.title
    text = f"{proposed}: {paper.abstract}" if proposed else paper.abstract
    if len(text) <= _CAPTION_LENGTH:
        return text
    return re.sub(r"[\s,.;:]+\S{0,20}$", "", text[:_CAPTION_LENGTH]) + "…"
