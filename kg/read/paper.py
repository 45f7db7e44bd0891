"""One record of any format to a Paper."""

import re
from collections.abc import Mapping
from typing import Any

from kg.read import limits
from kg.read.authors import author_names
from kg.read.columns import Columns
from kg.read.identifiers import find_arxiv, find_doi, find_year
from kg.read.markup import one_line, plain_text
from kg.records import Paper, Skipped

NO_ABSTRACT = "no abstract"
_NOTHING = re.compile(r"n/?a|#n/a|nan|none|null|[-–—?]*", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?"
    r"|(?:abstract )?(?:not available|unavailable|missing)|abstract|tb[ad]|todo)\W*",
    re.IGNORECASE,
)
_LEADING_LABEL = re.compile(
    r"(?i:abstract) ?[:.—–] ?(?=\w)|(?:ABSTRACT|Abstract) (?=(?:We|In|The|This) )"
)
_ROW_NUMBER = re.compile(r"\d+(?:\.0)?")


def record_fields(record: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    """The fields in a row or an object, whose keys are the file's own names."""
    return {
        field: next((record[name] for name in names if _has_value(record[name])), None)
        for field, names in columns.match(record).items()
    }


def paper_from_record(record: Mapping[str, Any], place: str, columns: Columns) -> Paper | Skipped:
    return make_paper(record_fields(record, columns), place)


def make_paper(fields: Mapping[str, Any], place: str, *, bibtex: bool = False) -> Paper | Skipped:
    """The paper with these fields, named as Paper's and valued as the file has them."""
    texts = {field: _text(value) for field, value in fields.items() if field != "authors"}
    for field, text in texts.items():
        if len(text) > limits.ABSTRACT_CHARACTERS:
            limit = f"the limit of {limits.ABSTRACT_CHARACTERS:,}"
            return Skipped(place, f"the {field} has {len(text):,} characters, over {limit}")

    def plain(field: str) -> str | None:
        return plain_text(texts.get(field, ""), bibtex=bibtex) or None

    def verbatim(field: str) -> str:
        return one_line(texts.get(field, ""))

    abstract = plain("abstract") or ""
    if _PLACEHOLDER.fullmatch(abstract[:200]) or not any(map(str.isalpha, abstract)):
        return Skipped(place, NO_ABSTRACT)
    if label := _LEADING_LABEL.match(abstract):
        abstract = abstract[label.end() :]
    url, given_id, venue = verbatim("url"), verbatim("id"), plain("venue")
    doi = find_doi(verbatim("doi")) or (find_doi(url) if "doi.org/" in url else None)
    arxiv_as_id = find_arxiv(given_id, bare=True)
    return Paper(
        abstract=abstract,
        id=arxiv_as_id or ("" if _ROW_NUMBER.fullmatch(given_id) else given_id),
        title=plain("title"),
        authors=author_names(fields.get("authors")) if _has_value(fields.get("authors")) else (),
        venue=venue,
        year=find_year(verbatim("year")),
        url=url or None,
        doi=doi,
        arxiv=find_arxiv(verbatim("arxiv"), bare=True)
        or arxiv_as_id
        or find_arxiv(f"{venue} {url} {doi}"),
        citekey=verbatim("citekey") or None,
        area=plain("area"),
        decision=plain("decision"),
    )


def _has_value(value: Any) -> bool:
    if isinstance(value, str):
        return not _NOTHING.fullmatch(value.strip())
    return bool(value) and value == value  # NaN is pandas' empty cell


def _text(value: Any) -> str:
    """A field's text, also where it comes as a list of sentences or as an object with a name."""
    if isinstance(value, list):
        return " ".join(part for part in value if isinstance(part, str))
    if isinstance(value, dict):
        value = next((value[key] for key in ("name", "display_name", "text") if key in value), None)
    if not _has_value(value) or isinstance(value, bool | dict | list):
        return ""
    return str(value)
