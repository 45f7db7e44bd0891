"""DOIs, arXiv ids, years and venues, out of the many ways in which they are written."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_ARXIV_ID = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,16}(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?"
_BARE_ARXIV = re.compile(_ARXIV_ID)
_MARKED_ARXIV = re.compile(rf"(?i:arxiv(?:\.org/(?:abs|pdf|html)/|[:.] ?)|^abs/){_ARXIV_ID}(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_VENUES = {
    venue.lower(): venue
    for venue in """AAAI AAMAS ACL AISTATS BMVC CIKM COLING COLM COLT CoRL CVPR EACL ECAI ECCV
    EMNLP ICASSP ICCV ICLR ICML ICRA IJCAI Interspeech IROS JMLR KDD MICCAI MLSys NAACL NeurIPS
    NIPS RecSys RSS SIGGRAPH SIGIR TACL TMLR TPAMI UAI WACV WSDM WWW""".split()
}
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_SHORT_YEAR = re.compile(r"[A-Za-z] ?['’](\d\d)(?!\d)")
_ACRONYM_BY_YEAR = re.compile(r"(?<![A-Za-z])([A-Z][A-Za-z]{0,9}[A-Z])[ _-]?(?:19|20)\d\d(?!\d)")


def find_doi(text: str) -> str | None:
    match = _DOI.search(unquote(text) if "doi.org/" in text else text)
    return match[0].rstrip(".,;") if match else None


def find_arxiv(text: str, *, bare: bool = False) -> str | None:
    """The arXiv id in an address, DOI or citation. With `bare`, `text` may be the id alone."""
    match = (bare and _BARE_ARXIV.fullmatch(text)) or _MARKED_ARXIV.search(text)
    return match[1] if match else None


def find_year(text: str) -> int | None:
    match = _YEAR.search(text)
    return int(match[0]) if match else None


def known_venue(text: str) -> str | None:
    words = (word.lower() for word in _LATIN_WORD.findall(text))
    return next((_VENUES[word] for word in words if word in _VENUES), None)


def venue_and_year(heading: str) -> tuple[str | None, int | None]:
    """What a heading in any language, such as "ICLR 2025 论文列表", says of its papers."""
    acronym = _ACRONYM_BY_YEAR.search(heading)
    venue = known_venue(heading) or (acronym[1] if acronym else None)
    short = _SHORT_YEAR.search(heading) if venue else None
    return venue, find_year(heading) or (2000 + int(short[1]) if short else None)
