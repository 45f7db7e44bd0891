"""[[rename]], [[retype]] and [[link]], and whether [[add]] has had its way."""

from kg.resolve.correcting.finder import Finder
from kg.resolve.corrections import Add, Corrections, Name
from kg.resolve.entities import Entity
from kg.schema import ROLE_EDGES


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
        elif node in entities and not finder.is_unnamed(table, name):
            entities[node].retype(value)
    for link in asked.link:
        node = finder.node("link", link)
        finder.refuse_if_dropped(node, link, "linked")
        if node in entities:
            entities[node].links |= {link.iri}
    for added in asked.add:
        _check(added, entities, finder)


def _check(added: Add, entities: dict[str, Entity], finder: Finder) -> None:
    name = Name(added.name, added.paper)
    if not finder.matching(name):
        return  # it has been said why
    node = finder.node("add", name)
    if finder.is_dropped(node, added.paper):
        finder.report.not_applied("add", f"{name} is dropped by another entry.")
    elif (added.role, added.type) not in ROLE_EDGES:
        why = f'a {added.type} cannot have the role "{added.role}", so {name} counts as used.'
        finder.report.not_applied("add", why)
    elif entity := entities.get(node):
        roles = {one.role for one in entity.occurrences if one.paper == added.paper}
        if (entity.type, roles) != (added.type, {added.role}):
            finder.report.not_applied("add", f"another entry gives {name} another type or role.")
