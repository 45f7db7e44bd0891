"""[[apart]], [[merge]] and [[drop]], which change the node that an occurrence is in."""

from itertools import combinations

from kg.resolve.correcting.finder import UNMATCHED, Finder
from kg.resolve.corrections import Corrections, Name
from kg.resolve.occurrences import COINED, LEXICON
from kg.text.names import spelling_key


def mend_nodes(asked: Corrections, finder: Finder) -> None:
    pairs, parted = [], []
    for entry in asked.apart:
        names = [name for name in entry.each() if not finder.is_unnamed("apart", name)]
        before = [[one.node for one in finder.matching(name)] for name in names]
        own_pairs = list(combinations(names, 2))
        nodes = [_keep_apart(*pair, finder) for pair in own_pairs]
        pairs += own_pairs
        parted += nodes
        after = [[one.node for one in finder.matching(name)] for name in names]
        if nodes and all(nodes) and all(before) and before == after:
            finder.idle.append(entry)
    merged = _merged_nodes(asked, finder)
    for one in finder.reached:
        if one.node in merged:
            one.node, one.reason = merged[one.node], "correction: merged"
    for (name, other), two in zip(pairs, parted, strict=True):
        if two and len({merged.get(node, node) for node in two}) == 1:
            finder.report.contradiction(f"{name} and {other} are both merged and kept apart")
    finder.dropped = {(finder.node("drop", name), name.paper) for name in asked.drop}
    for entry in asked.merge:
        for name in entry.each():
            finder.refuse_if_dropped(finder.node(None, name), name, "merged")
    for one in finder.reached:
        one.is_dropped = finder.is_dropped(one.node, one.paper)


def _keep_apart(one: Name, other: Name, finder: Finder) -> tuple[str, str] | None:
    """Move the rarer name's papers to a node of their own; returns the two nodes."""
    nodes = finder.node("apart", one), finder.node("apart", other)
    if nodes[0] != nodes[1]:
        if spelling_key(one.name) != spelling_key(other.name):
            _move_strays(nodes[0], one, other, finder)
            _move_strays(nodes[1], other, one, finder)
        return nodes
    ours, theirs = ({o for o in finder.matching(n) if o.node == nodes[0]} for n in (one, other))
    options = [option for option in ((theirs - ours, other), (ours - theirs, one)) if option[0]]
    if not options:
        if ours:
            why = f"every paper that has {one} or {other} gives both as names of one thing."
            finder.report.not_applied("apart", why)
        return None
    moved, name = min(options, key=lambda option: (not option[1].paper, len(option[0])))
    for occurrence in moved:
        occurrence.node, occurrence.reason = f"apart:{name}", ""
    return nodes[0], f"apart:{name}"


def _move_strays(home: str, owner: Name, stranger: Name, finder: Finder) -> None:
    """Most papers mean another thing by `stranger`, but a few may still be in `owner`'s node."""
    for one in set(finder.matching(stranger)).difference(finder.matching(owner)):
        if one.node == home:
            one.node, one.reason = f"apart:{stranger}", ""


def _merged_nodes(asked: Corrections, finder: Finder) -> dict[str, str]:
    """Where each merged node goes. The one whose id is steadiest takes in the others."""

    def unsteadiness(node: str) -> tuple[bool, bool, bool]:
        return not node.startswith(LEXICON), not node.startswith(COINED), node.startswith(UNMATCHED)

    merged: dict[str, str] = {}
    for entry in asked.merge:
        if any(finder.is_unnamed("merge", name) for name in entry.each()):
            continue
        named = (finder.node("merge", name) for name in entry.each())
        nodes = [merged.get(node, node) for node in named]
        home = min(nodes, key=unsteadiness)
        merged = {node: home if went in nodes else went for node, went in merged.items()}
        merged |= {node: home for node in nodes if node != home}
    return merged
