"""The links to code, data and project pages that an abstract gives."""

import re

from kg.records import Span

_LINK = re.compile(
    r"""(?:https?://|(?<![\w./@-])(?=(?:www\.)?(?:github\.com|gitlab\.com|huggingface\.co)/
        |[\w-]{1,39}\.github\.io))
    [^\s<>"“”{}]{4,500}""",
    re.VERBOSE | re.IGNORECASE,
)
_CITATION = re.compile(r"https?://(?:www\.|dx\.)?(?:doi\.org|arxiv\.org|creativecommons\.org)/")


def link_spans(text: str) -> list[Span]:
    has_none = "/" not in text and ".io" not in text  # as most have, and the pattern is slow
    return [] if has_none else [match.span() for match in _LINK.finditer(text)]


def find_links(text: str) -> tuple[str, ...]:
    links = (_trimmed(text[start:end]) for start, end in link_spans(text))
    return tuple(dict.fromkeys(link for link in links if not _CITATION.match(link)))


def _trimmed(link: str) -> str:
    """Without the sentence's own punctuation, and with a scheme so that it can be opened."""
    while link and (
        link[-1] in ".,;:!?'’([。"
        or (link[-1] == ")" and link.count(")") > link.count("("))
        or (link[-1] == "]" and link.count("]") > link.count("["))
    ):
        link = link[:-1]
    return link if "://" in link[:8] else f"https://{link}"
