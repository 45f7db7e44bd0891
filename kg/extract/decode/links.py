"""The links to code, data and project pages that an abstract gives."""

import re

_LINK = re.compile(
    r"""(?:https?://|(?<![\w./@-])(?=(?:www\.)?(?:github\.com|gitlab\.com|huggingface\.co)/
        |[\w-]{1,39}\.github\.io))
    [^\s<>"“”{}]{4,500}""",
    re.VERBOSE | re.IGNORECASE,
)
_CITATION = re.compile(r"https?://(?:www\.|dx\.)?(?:doi\.org|arxiv\.org|creativecommons\.org)/")


def find_links(text: str) -> tuple[str, ...]:
    links = (_trimmed(match[0]) for match in _LINK.finditer(text))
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
