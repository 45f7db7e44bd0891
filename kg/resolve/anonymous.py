"""A paper's own unnamed method. It goes past all joining, since no other paper can name it."""

from collections.abc import Iterable

from kg.records import Extraction, Paper
from kg.resolve.caption import caption
from kg.resolve.entities import Entity
from kg.resolve.ids import unused
from kg.resolve.occurrences import Occurrence


def _name(paper: Paper) -> str:
    return f"method of {caption(paper, None)}"


def find_anonymous(papers: Iterable[tuple[Paper, Extraction]]) -> list[Occurrence]:
    return [
        Occurrence(paper, found, place, entity, (_name(paper),), (), node=f"anonymous:{paper.id}")
        for paper, found in papers
        for place, entity in enumerate(found.entities)
        if entity.anonymous
    ]


def anonymous_entities(occurrences: list[Occurrence], taken: set[str]) -> dict[str, Entity]:
    """By the occurrences' `node`. Their ids are added to `taken`."""
    entities = {}
    for one in occurrences:
        [name] = one.names
        own_id = unused(f"{one.paper.id}-method", taken, one.paper.id)
        taken.add(own_id)
        entities[one.node] = Entity([one], None, "Method", False, name, name, own_id)
    return entities
