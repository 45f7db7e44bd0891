"""What makes a paper the same paper."""

import hashlib

from kg.records import Paper
from kg.text.spelling import squeeze


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def wording(text: str | None) -> str:
    """Equal for texts that differ only in letter case, spacing and punctuation."""
    return digest(squeeze(text or ""))


def paper_id(paper: Paper) -> str:
    """The id that the input gives; failing that the DOI, the arXiv id, or a hash of the text."""
    doi = paper.doi and paper.doi.lower()
    return paper.id or doi or paper.arxiv or f"text-{wording(paper.text)[:12]}"
