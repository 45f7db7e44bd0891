"""What papers must share to be twins, or to bear on each other's ids.

The graph file finds its papers by these, so a build reads only those near its own records.
"""

import re
from collections.abc import Iterable

from kg.records import Paper
from kg.store.identity import digest, text_id, wording

_NUMBERING = re.compile(r"(?:-2)+$")  # what `distinct_ids` adds


def mark(name: str) -> int:
    return int(digest(_NUMBERING.sub("", name.lower()))[:15], 16)


def marks_of(paper: Paper, ids: Iterable[str] = ()) -> set[int]:
    texts = text_id(paper), wording(paper.abstract), paper.title and wording(paper.title)
    return {mark(name) for name in (*ids, paper.id, paper.doi, paper.arxiv, *texts) if name}
