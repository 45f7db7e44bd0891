"""A typed knowledge graph from machine-learning paper abstracts."""

from kg.api import (
    build,
    fetch_arxiv,
    fetch_conference,
    fetch_openreview,
    open,
    pipeline,
    questions,
    remove,
)
from kg.api.exporting import Exported
from kg.api.graph import Graph
from kg.api.summary import Summary
from kg.errors import KGError
from kg.mcp import serve_mcp
from kg.query.survey.result import Survey
from kg.query.table.rows import Rows
from kg.records import Extraction

__all__ = [
    "Exported",
    "Extraction",
    "Graph",
    "KGError",
    "Rows",
    "Summary",
    "Survey",
    "build",
    "fetch_arxiv",
    "fetch_conference",
    "fetch_openreview",
    "open",
    "pipeline",
    "questions",
    "remove",
    "serve_mcp",
]
