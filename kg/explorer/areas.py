"""Research areas: communities of the entities that papers use together."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

import networkx as nx

MOST_ENTITIES = 1200
MOST_AREAS = 24
HUB_SHARE = 0.04  # an entity in more of the papers than this would swallow its neighbours
FEWEST_HUB_PAPERS = 12
MOST_HUBS = 8
AREA_SHARE = 0.33  # a hub with this much of its papers in one area belongs to that area
CHANCE = 0.8  # taken off the papers that two entities share, since one may be an accident


@dataclass(frozen=True)
class Area:
    entities: dict[int, int]  # how many of these papers use each; the most used first
    papers: list[int]
    shared: bool = False


def used_together(entities_of: dict[int, list[int]], entities: list[int]) -> "nx.Graph[int]":
    """Entities joined by the cosine of their sets of papers, which gives a hub no advantage."""
    wanted = set(entities)
    lists = [sorted(wanted.intersection(used)) for used in entities_of.values()]
    uses = Counter(entity for used in lists for entity in used)
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(entities)
    for (a, b), shared in Counter(p for used in lists for p in combinations(used, 2)).items():
        graph.add_edge(a, b, weight=(shared - CHANCE) / math.sqrt(uses[a] * uses[b]))
    return graph


def find_areas(entities_of: dict[int, list[int]]) -> list[Area]:
    """The areas, largest first, after a shared one for the hubs that belong to none.

    `entities_of` gives the entities that each paper works with.
    """
    uses = Counter(entity for used in entities_of.values() for entity in used)
    leading = [entity for entity, papers in uses.most_common(MOST_ENTITIES) if papers > 1]
    hub_size = max(HUB_SHARE * len(entities_of), FEWEST_HUB_PAPERS)
    hubs = [entity for entity in leading[:MOST_HUBS] if uses[entity] > hub_size]
    graph = used_together(entities_of, leading[len(hubs) :])
    if not graph.number_of_edges():
        return []
    communities = nx.community.louvain_communities(graph, seed=0)
    area_of = {entity: area for area, members in enumerate(communities) for entity in members}

    paper_areas = _paper_areas(entities_of, area_of, uses)
    for hub in hubs:
        spread = Counter(area for paper, area in paper_areas.items() if hub in entities_of[paper])
        for area, count in spread.most_common(1):
            if count >= AREA_SHARE * spread.total():
                area_of[hub] = area

    papers_of = defaultdict(list)
    for paper, area in _paper_areas(entities_of, area_of, uses).items():
        papers_of[area].append(paper)
    areas = []
    for area, papers in papers_of.items():
        own = Counter(e for paper in papers for e in entities_of[paper] if area_of.get(e) == area)
        areas.append(Area(dict(own.most_common()), papers))
    areas = [area for area in areas if len(area.entities) > 1 and len(area.papers) > 1]
    areas.sort(key=lambda area: -len(area.papers))
    if len(areas) < 2:
        return []
    if unassigned := {hub: uses[hub] for hub in hubs if hub not in area_of}:
        papers = [paper for paper, used in entities_of.items() if unassigned.keys() & used]
        areas.insert(0, Area(unassigned, papers, shared=True))
    return areas[:MOST_AREAS]


def _paper_areas(
    entities_of: dict[int, list[int]], area_of: dict[int, int], uses: Counter[int]
) -> dict[int, int]:
    """Each paper's area, by a vote of its entities in which the commonest counts the least."""
    paper_areas = {}
    for paper, used in entities_of.items():
        votes: dict[int, float] = defaultdict(float)
        for entity in used:
            if entity in area_of:
                votes[area_of[entity]] += 1 / math.log(2 + uses[entity])
        if votes:
            paper_areas[paper] = max(votes, key=votes.__getitem__)
    return paper_areas
