"""[[add]], and [[retype]] with a paper: the type and the role of a thing in one paper alone."""

from dataclasses import replace

from kg.resolve.correcting.finder import Finder
from kg.resolve.corrections import Corrections, Name
from kg.resolve.entities import Entity


def own_types(asked: Corrections) -> list[tuple[str, Name, str]]:
    """Each entry's table, name and type."""
    entries = [("add", Name(one.name, one.paper), one.type) for one in asked.add]
    return entries + [("retype", one, one.type) for one in asked.retype if one.paper]


def set_own_types(asked: Corrections, entities: dict[str, Entity], finder: Finder) -> None:
    """Where other papers give the thing another type, this paper means another thing.

    That moves occurrences, so the entities must be gathered again.
    """
    members = {node: list(entity.occurrences) for node, entity in entities.items()}
    types = {node: entity.type for node, entity in entities.items()}
    types |= {finder.node(None, one): one.type for one in asked.retype if not one.paper}
    roles = {Name(one.name, one.paper): one.role for one in asked.add}
    for table, name, kind in own_types(asked):
        home = node = finder.node(None, name)
        own = [one for one in members.get(node, ()) if one.paper.id == name.paper]
        if own and len(own) < len(members[node]) and types[node] != kind:
            namesakes = (one.node for one in finder.matching(Name(name.name)))
            home = next((n for n in namesakes if types.get(n) == kind), f"retyped:{kind}:{node}")
            members[node] = [one for one in members[node] if one not in own]
            members.setdefault(home, []).extend(own)
        for one in own:
            one.node, one.entity, types[home] = home, replace(one.entity, type=kind), kind
            if table == "add":  # under every spelling, or another's role might be the one shown
                one.entity = replace(one.entity, role=roles[name], confidence=1.0)
