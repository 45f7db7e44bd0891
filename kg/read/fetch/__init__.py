"""Paper lists from conferences, OpenReview and arXiv, saved as JSON Lines for `read_input`."""

from kg.read.fetch.arxiv import fetch_arxiv
from kg.read.fetch.conference import fetch_conference
from kg.read.fetch.openreview import fetch_openreview

__all__ = ["fetch_arxiv", "fetch_conference", "fetch_openreview"]
