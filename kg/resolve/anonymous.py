"""A paper's own unnamed method. It goes past all joining, since no other paper can name it."""

from collections.abc import Iterable

from kg.records import Extraction, Paper
from kg.resolve.entities import Entity
from kg.resolve.ids import unused
from kg.resolve.occurrences import Occurrence
from kg.resolve.papers import caption


def find_anonymous(papers: Iterable[tuple[Paper, Extraction]]) -> list[Occurrence]:
    return [
        Occurrence(paper, found, place, entity, (), (), node=f"anonymous:{paper.id}")
        for paper, found in papers
        for place, entity in enumerate(found.entities)
        if entity.anonymous
    ]


def anonymous_entities(occurrences: list[Occurrence], taken: set[str]) -> dict[str, Entity]:
    """By the occurrences' `node`. Their ids are added to `taken`."""
    entities = {}
    for one in occurrences:
        name = f"method of {caption(one.paper, None)}"
        own_id = unused(f"{one.paper.id}-method", taken, one.paper.id)
        taken.add(own_id)
        entities[one.node] = Entity([one], None, "Method", False, name, name, own_id)
    return entities
