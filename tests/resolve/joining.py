"""Papers that say little but their entities, joined."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

from kg.records import Contents
from kg.resolve import join
from kg.resolve.lexicon import Lexicon
from kg.schema import EDGES
from kg.store.parts import UNFIT, Parts
from tests.support import stated


def resolve(records, corrections="", lexicon=None, former_ids=None):
    texts = [corrections] if isinstance(corrections, str) else corrections
    with closing(sqlite3.connect(":memory:")) as database:
        join(database, Contents.of(records, texts, former_ids), "v", lexicon)
        findings = Parts(database).findings()
        return SimpleNamespace(
            data=Parts(database).whole(),
            unfit_relations=findings.counts.get(UNFIT, 0),
            capped=findings.capped,
            unmatched=findings.unmatched,
            contradictions=findings.contradictions,
        )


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
