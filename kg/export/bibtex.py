"""Papers as BibTeX entries. A paper is given as the properties of its node."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from kg.text.latex import latex_text

Properties = Mapping[str, Any]

_CITABLE = re.compile(r"[\w:./+*@!?;|<>\[\]'&$-]+")  # what both \cite and BibTeX take in a key
_SMALL_WORDS = frozenset("a an and are can do does for from how in is of on the to towards".split())
_SUFFIXED = re.compile(r"(.+) (\S+) ([JS]r\.?|I{2,3}|IV)")
_PREPRINT = re.compile(r"arxiv|corr$|biorxiv|preprint", re.IGNORECASE)
_JOURNAL = re.compile(r"journal|transactions|\b(?:TMLR|JMLR|TACL|TPAMI|JAIR|IJCV)\b", re.IGNORECASE)
_CONFERENCE = re.compile(
    r"(?i:proceedings|conference|workshop|symposium|meeting|findings|advances in|interspeech)"
    r"|^[A-Z][a-z]*[A-Z]\S*(?: \d{4})?$"
)


def citation_keys(papers: Mapping[str, Properties]) -> dict[str, str]:
    """By paper id: the user's own key, or else one such as lovelace1843notes.

    Papers that would share a made-up key all get an ending from their ids, so that a key never
    passes to another paper as the graph grows. Of those that share a user's key, one keeps it.
    """
    keys: dict[str, str] = {}
    taken: set[str] = set()  # BibTeX ignores letter case
    for paper_id in sorted(papers):
        own = papers[paper_id].get("citekey", "")
        if _CITABLE.fullmatch(own) and own != "*" and own.lower() not in taken:
            keys[paper_id] = own
            taken.add(own.lower())
    made = {paper_id: _made_up_key(papers[paper_id]) for paper_id in papers.keys() - keys.keys()}
    uses = Counter([*taken, *made.values()])
    for paper_id, key in made.items():
        ending = hashlib.sha256(paper_id.encode()).hexdigest()[:6]
        keys[paper_id] = key if uses[key] == 1 else f"{key}-{ending}"
    return keys


def _plain_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z0-9]+", letters.lower())


def _made_up_key(paper: Properties) -> str:
    author = (paper.get("authors") or [""])[0]
    family = suffixed[2] if (suffixed := _SUFFIXED.fullmatch(author)) else author.rpartition(" ")[2]
    word = next((one for one in _plain_words(paper["name"]) if one not in _SMALL_WORDS), "paper")
    name, year = "".join(_plain_words(family)), paper.get("year", "")
    return f"{name}{year}{word}" if name else f"{word}{year}"


def _text(text: str) -> str:
    return latex_text(text).replace(r"\allowbreak{}", "")


def _author(name: str) -> str:
    if "," in name or "and" in name.lower().split() or name.endswith("-"):  # BibTeX's own syntax
        return f"{{{_text(name)}}}"
    suffixed = _SUFFIXED.fullmatch(name)
    return _text(suffixed.expand(r"\2, \3, \1") if suffixed else name)


def _verbatim(address: str) -> str:
    return quote(address, safe="/:?#[]@!$&'()*+,;=%<>")


def _kind(venue: str) -> tuple[str, str]:
    """The entry's type, and the field that holds its venue."""
    if not venue or _PREPRINT.match(venue):
        return "misc", "howpublished"
    if _CONFERENCE.search(venue) and not _JOURNAL.search(venue):
        return "inproceedings", "booktitle"
    return "article", "journal"


def bibtex_entry(key: str, paper: Properties) -> str:
    kind, venue_field = _kind(paper.get("venue", ""))
    fields = {
        "title": f"{{{_text(paper['name'])}}}",  # in braces, so that no style lowers its capitals
        "author": " and ".join(map(_author, paper.get("authors", ()))),
        venue_field: _text(paper.get("venue", "")),
        "year": str(paper.get("year", "")),
        "doi": _verbatim(paper.get("doi", "")),
        "eprint": _verbatim(paper.get("arxiv", "")),
        "archiveprefix": "arXiv" if "arxiv" in paper else "",
        "url": _verbatim(paper.get("url", "")),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"
