"""Links in a title, a name or a venue, where an address is no part of the text."""

import re

# A label may hold one pair of brackets, as in [[Re] Moss](...), and so may an address.
_LABEL = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,500}+"
_TARGET = r"""<?(?:https?://|www\.|[\w.-]{0,80}[/#]|[\w-]{1,80}\.(?:md|html|pdf))
    (?:[^\s()]|\([^\s()]{0,80}\)){0,500}+(?:[ ]"[^"]{0,200}")?"""
_IMAGE = re.compile(rf"!\[{_LABEL}\]\([^()]{{0,500}}\)")
_LINK = re.compile(
    rf"\[({_LABEL})\][ ]?\({_TARGET}\)|<a[ ][^<>]{{0,700}}>(.{{0,500}}?)</a>", re.VERBOSE
)
_BUTTON = re.compile(
    r"\W*(?:pdf|paper|code|arxiv|link|abs|doi|github|openreview|project|demo|bib(?:tex)?|back)?\W*",
    re.IGNORECASE,
)
_EMPTIED = re.compile(r"(?: (?:[|·/-]|\[\]|\(\)))+$")
_LAST_ADDRESS = re.compile(r"(?<=\S) [(<]?https?://\S+$")


def without_links(text: str) -> str:
    """Each link becomes its words. One that is only a button, such as [PDF], goes."""
    if "](" not in text and "<a " not in text and "://" not in text:
        return text
    words = " ".join(_LINK.sub(_words, _IMAGE.sub("", text)).split())
    return _EMPTIED.sub("", _LAST_ADDRESS.sub("", words))


def _words(link: re.Match[str]) -> str:
    label = link[1] or link[2] or ""
    return "" if _BUTTON.fullmatch(label) else label
