"""Paper lists from OpenReview and arXiv, saved as JSON Lines that `read_input` reads."""

from kg.read.fetch.arxiv import fetch_arxiv
from kg.read.fetch.openreview import fetch_openreview

__all__ = ["fetch_arxiv", "fetch_openreview"]
