"""A typed knowledge graph from machine-learning paper abstracts."""

from kg.api import build, open, pipeline, remove
from kg.errors import KGError
from kg.graph import Graph

__all__ = ["Graph", "KGError", "build", "open", "pipeline", "remove"]
