"""DOIs, arXiv ids, addresses, years and venues, out of the many ways in which they are written."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_ARXIV_ID = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,16}(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?"
_BARE_ARXIV = re.compile(_ARXIV_ID)
_MARKED_ARXIV = re.compile(rf"(?i:arxiv(?:\.org/(?:abs|pdf|html)/|[:.] ?)|^abs/){_ARXIV_ID}(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_ARXIV_AS_NUMBER = re.compile(r"([789]|[123]\d)(0[1-9]|1[0-2])[.,](\d{1,5})")
_FIRST_WITH_FIVE_DIGITS = "1501"
_URL = re.compile(r"""https?://(?:(?![;,|]https?://|\]\()[^\s<>"])+""")
_DATE = re.compile(
    rf"""(?<![\d.])(?P<epoch>1\d{{9}})(?:\d{{3}})?(?!\d)
    | (?<!\d)(?P<packed>(?:19|20)\d\d)(?:0[1-9]|1[0-2])(?:[0-3]\d(?:\d{{6}})?)?(?!\d)
    | ^(?P<serial>[34]\d{{4}})(?:\.\d+)?(?:;|$)
    | (?P<whole>{_YEAR.pattern})
    | (?<![\d.,])(?P<grouped>[12][,.'\s][09]\d\d)(?!\d)
    | (?:(?<!\d)\d\d?[/.-]\d\d?[/.-]|\b\d\d?[ -][^\W\d]{{3,9}}\.?[ -]|^[^\W\d]{{3,9}}-)
      (?P<short>\d\d)(?![\d/.-])""",
    re.VERBOSE,
)
_SPREADSHEET_DAY_0 = datetime(1899, 12, 30)
_LAST_SHORT_YEAR = 68  # as POSIX has it: 69 is 1969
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


def find_arxiv(text: str) -> str | None:
    """The arXiv id in an address, DOI or citation."""
    match = _MARKED_ARXIV.search(text)
    return match[1] if match else None


def arxiv_in_cell(text: str, *, is_sure: bool) -> str | None:
    """Also the id alone, and with the zeros back that a spreadsheet took from it as a number.

    Unless the column `is_sure` to hold arXiv ids, a number such as 2012.5 is none.
    """
    number = _ARXIV_AS_NUMBER.fullmatch(text)
    if number and (is_sure or len(number[3]) >= 3):
        month = (number[1] + number[2]).zfill(4)
        return f"{month}.{number[3].ljust(5 if month >= _FIRST_WITH_FIVE_DIGITS else 4, '0')}"
    bare = _BARE_ARXIV.fullmatch(text)
    return bare[1] if bare else find_arxiv(text)


def find_url(text: str) -> str:
    """The first of the addresses in a field, be it bare or in a link; empty if there is none."""
    match = _URL.search(text)
    url = match[0].rstrip(";,'*]") if match else ""
    if url.count(")") > url.count("("):
        url = url[: url.rindex(")")]
    return url


def find_year(text: str) -> int | None:
    match = _YEAR.search(text)
    return int(match[0]) if match else None


def year_of_date(text: str) -> int | None:
    """Of a field that holds a date, so that 20250312, 3/12/25 and 12-Mar-25 can be nothing else."""
    date = _DATE.search(text)
    if not date:
        return None
    if date["epoch"]:
        return datetime.fromtimestamp(int(date["epoch"]), UTC).year
    if date["serial"]:
        return (_SPREADSHEET_DAY_0 + timedelta(int(date["serial"]))).year
    if short := date["short"]:
        return int(short) + (2000 if int(short) <= _LAST_SHORT_YEAR else 1900)
    return int(date["packed"] or date["whole"] or date["grouped"][0] + date["grouped"][2:])


def known_venue(text: str) -> str | None:
    words = (word.lower() for word in _LATIN_WORD.findall(text))
    return next((_VENUES[word] for word in words if word in _VENUES), None)


def venue_and_year(heading: str) -> tuple[str | None, int | None]:
    """What a heading in any language, such as "ICLR 2025 论文列表", says of its papers."""
    acronym = _ACRONYM_BY_YEAR.search(heading)
    venue = known_venue(heading) or (acronym[1] if acronym else None)
    short = _SHORT_YEAR.search(heading) if venue else None
    return venue, find_year(heading) or (2000 + int(short[1]) if short else None)
