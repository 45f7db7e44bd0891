"""The ids in a part of a graph, which must not spell what only the left-out papers say."""

import re
from collections import defaultdict

from kg.records import Edge, GraphData, Node
from kg.resolve.ids import slug, unused
from kg.resolve.lexicon import shipped_lexicon
from kg.store.identity import digest
from kg.text.names import singular

_HASHES = re.compile(r"(?:-[0-9a-f]{6})+$")


def with_own_ids(part: GraphData, whole: GraphData) -> GraphData:
    """Every other id stays the whole graph's. The lexicon's are public, and tell nothing."""
    papers = {node.id for node in part.nodes if node.type == "Paper"}
    kept: dict[str, set[str]] = defaultdict(set)
    lost: dict[str, set[str]] = defaultdict(set)
    for edge in whole.edges:
        (kept if edge.source in papers else lost)[edge.target].update(
            edge.properties.get("forms", ())
        )
    first_papers = {e.target: e.source for e in reversed(part.edges) if e.source in papers}
    taken, new_ids = {node.id for node in whole.nodes}, {}
    for node in part.nodes:
        is_telling = _spells(node.id, lost[node.id]) and not _spells(node.id, kept[node.id])
        if is_telling and node.id not in shipped_lexicon().entries:
            # With a hash, since another part may give the bare name to another thing.
            mark = digest(repr((node.type, first_papers[node.id])))[:6]
            new_ids[node.id] = unused(
                f"{slug(min(kept[node.id]))}-{mark}", taken.__contains__, mark
            )
            taken.add(new_ids[node.id])
    if not new_ids:
        return part
    nodes = [Node(new_ids.get(one.id, one.id), one.type, one.properties) for one in part.nodes]
    edges = [
        Edge(
            new_ids.get(one.source, one.source),
            one.type,
            new_ids.get(one.target, one.target),
            one.properties,
        )
        for one in part.edges
    ]
    return GraphData(nodes, edges, part.possible_topics)


def _spells(node_id: str, forms: set[str]) -> bool:
    stems = {node_id, _HASHES.sub("", node_id)}
    return any(slug(one) in stems for form in forms for one in (form, singular(form)))
