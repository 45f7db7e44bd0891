"""A typed knowledge graph from machine-learning paper abstracts."""

from kg.api import build, fetch_arxiv, fetch_openreview, open, pipeline, questions, remove
from kg.api.graph import Graph
from kg.errors import KGError

__all__ = [
    "Graph",
    "KGError",
    "build",
    "fetch_arxiv",
    "fetch_openreview",
    "open",
    "pipeline",
    "questions",
    "remove",
]
