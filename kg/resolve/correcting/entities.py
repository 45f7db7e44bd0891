"""[[rename]] and [[retype]]."""

from kg.resolve.correcting.finder import Finder
from kg.resolve.corrections import Corrections, Name
from kg.resolve.entities import Entity


def mend_entities(asked: Corrections, entities: dict[str, Entity], finder: Finder) -> None:
    changes: list[tuple[str, Name, str]] = [("rename", one, one.to) for one in asked.rename]
    changes += [("retype", one, one.type) for one in asked.retype]
    settled: dict[tuple[str, str], str] = {}
    for table, name, value in changes:
        node = finder.node(table, name)
        finder.refuse_if_dropped(node, name, f"{table}d")
        if (first := settled.setdefault((table, node), value)) != value:
            finder.report.contradiction(f'{name} is {table}d to both "{first}" and "{value}"')
        if node in entities and table == "rename":
            entities[node].name = value
        elif node in entities:
            entities[node].retype(value)
