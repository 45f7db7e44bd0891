"""Papers that say little but their entities, joined."""

from kg.resolve import resolve
from kg.resolve.lexicon import Lexicon
from kg.schema import EDGES
from tests.support import stated


def papers(*facts):
    """Paper i has the id "pi" and says its forms; ";" parts the lines of its facts."""
    records = []
    for number, lines in enumerate(facts):
        lines = [line.strip() for line in lines.split(";")]
        words = ", ".join(part for line in lines for part in line.split("|")[2:])
        records.append(
            stated(f"Paper {number}. It has {words}.", "\n".join(lines), id=f"p{number}")
        )
    return records


class Joined:
    def __init__(self, *facts, corrections="", shipped_lexicon=False):
        self.resolution = resolve(
            papers(*facts), corrections, None if shipped_lexicon else Lexicon()
        )
        self.nodes = {node.id: node for node in self.resolution.data.nodes}
        self.edges = self.resolution.data.edges

    def of(self, paper):
        """The first entity of a paper."""
        return next(self.nodes[e.target] for e in self.edges if e.source == f"p{paper}")

    def name(self, node_id):
        return self.nodes[node_id].properties["name"]

    def links(self, group):
        return {
            (self.name(edge.source), edge.type, self.name(edge.target))
            for edge in self.edges
            if EDGES[edge.type].group == group
        }
