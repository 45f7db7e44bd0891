"""[[add]], and [[retype]] with a paper: the type and the role of a thing in one paper alone."""

from kg.resolve.correcting.finder import Finder
from kg.resolve.corrections import Corrections, Name
from kg.resolve.entities import by_node, entry_of, voted_type
from kg.resolve.lexicon import Lexicon


def _own_types(asked: Corrections) -> list[tuple[str, Name, str]]:
    """Each entry's table, name and type."""
    entries = [("add", Name(one.name, one.paper), one.type) for one in asked.add]
    return entries + [("retype", one, one.type) for one in asked.retype if one.paper]


def set_own_types(asked: Corrections, finder: Finder, lexicon: Lexicon) -> None:
    """Where other papers give the thing another type, this paper means another thing."""
    members = by_node(one for one in finder.reached if not one.anonymous)
    types = {node: voted_type(its, entry_of(node, lexicon)) for node, its in members.items()}
    types |= {finder.node(None, one): one.type for one in asked.retype if not one.paper}
    roles = {Name(one.name, one.paper): one.role for one in asked.add}
    for table, name, kind in _own_types(asked):
        home = node = finder.node(None, name)
        own = [one for one in members.get(node, ()) if one.paper == name.paper]
        if own and len(own) < len(members[node]) and types[node] != kind:
            namesakes = (one.node for one in finder.matching(Name(name.name)))
            home = next((n for n in namesakes if types.get(n) == kind), f"retyped:{kind}:{node}")
            members[node] = [one for one in members[node] if one not in own]
            members.setdefault(home, []).extend(own)
        for one in own:
            one.node, one.type, types[home] = home, kind, kind
            if table == "add":  # under every spelling, or another's role might be the one shown
                one.role, one.confidence = roles[name], 1.0
