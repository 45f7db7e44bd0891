"""Where a paper is on the web, going by what its input gives and nothing else."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

_RESOLVERS = {"doi": "https://doi.org/", "arxiv": "https://arxiv.org/abs/"}
# A paper's page, for each way of writing its address or that of its PDF.
_PAGES = {
    r"openreview\.net/(?:forum|pdf)\?(?:[^#]*&)?id=([\w-]+)(?:[&#].*)?": (
        "https://openreview.net/forum?id={}"
    ),
    r"(?:aclanthology\.org|aclweb\.org/anthology)/(\d{4}\.[a-z\d-]+\.\d+|[A-Z]\d\d-\d{4})"
    r"(?:v\d+)?(?:\.pdf|/)?(?:[?#].*)?": "https://aclanthology.org/{}/",
}


def same_paper(paper_id: str, properties: dict[str, Any]) -> Iterator[str]:
    """An id counts only if it is an address: one that looks like OpenReview's may be anyone's."""
    for name, resolver in _RESOLVERS.items():
        if name in properties:
            yield resolver + quote(properties[name], safe="/:;()")
    for address in (properties.get("url", ""), paper_id):
        for pattern, page in _PAGES.items():
            if found := re.fullmatch(rf"https?://(?:www\.)?{pattern}", address, re.ASCII):
                yield page.format(found[1])
