"""What a paper is called in the graph."""

import re

from kg.records import Paper

_CAPTION_LENGTH = 70


def caption(paper: Paper, proposed: str | None) -> str:
    """The title; without one, what the paper proposes and how its abstract begins."""
    if paper.title:
        return paper.title
    text = f"{proposed}: {paper.abstract}" if proposed else paper.abstract
    if len(text) <= _CAPTION_LENGTH:
        return text
    return re.sub(r"[\s,.;:]+\S{0,20}$", "", text[:_CAPTION_LENGTH]) + "…"
