"""A paper's id, and the hashes that it and its text go by."""

import hashlib
from collections import Counter

from kg.records import Paper
from kg.text.spelling import squeeze


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def wording(text: str | None) -> str:
    """Equal for texts that differ only in letter case, spacing and punctuation."""
    return digest(squeeze(text or ""))


def _possible_ids(paper: Paper) -> list[str]:
    return list(dict.fromkeys(filter(None, (paper.id, (paper.doi or "").lower(), paper.arxiv))))


def text_id(paper: Paper) -> str:
    return f"text-{wording(paper.text)[:12]}"


def paper_id(paper: Paper) -> str:
    """The id that the input gives; failing that the DOI, the arXiv id, or a hash of the text."""
    return next(iter(_possible_ids(paper)), None) or text_id(paper)


def distinct_ids(papers: list[Paper]) -> list[str]:
    """As `paper_id`, but a DOI or an arXiv id that different papers have is the id of none."""
    uses = Counter(one for paper in papers for one in _possible_ids(paper))
    ids = []
    for paper in papers:
        chosen = paper.id or next((one for one in _possible_ids(paper) if uses[one] == 1), "")
        if not chosen:
            chosen = text_id(paper)
            while chosen in uses:
                chosen += "-2"
            uses[chosen] = 1
        ids.append(chosen)
    return ids
