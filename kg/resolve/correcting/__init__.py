"""Replays a person's corrections over what joining decided."""

from kg.resolve.correcting.entities import mend_entities
from kg.resolve.correcting.facts import MendedFacts, mend_facts
from kg.resolve.correcting.finder import Finder
from kg.resolve.correcting.nodes import mend_nodes
from kg.resolve.correcting.papers import mend_papers
from kg.resolve.correcting.report import Report
from kg.resolve.correcting.types import set_own_types

__all__ = [
    "Finder",
    "MendedFacts",
    "Report",
    "mend_entities",
    "mend_facts",
    "mend_nodes",
    "mend_papers",
    "set_own_types",
]
