"""The Atom feeds of arXiv's API."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]

from kg.errors import KGError
from kg.read.identifiers import find_arxiv, find_year
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

_ENDS_EARLY = re.compile("no element found|unclosed|partial character")


class ArxivQueryError(KGError):
    """arXiv reports a bad query as a feed with one entry."""


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    for number, fields in enumerate(entries(parse_feed(source.text(), source.name)), 1):
        yield records.paper(records.fields(fields), f"{source.name}, entry {number}")


def parse_feed(text: str, name: str) -> Element:
    try:
        feed: Element = fromstring(text.lstrip())
    except DefusedXmlException as error:
        raise KGError(f"{name}: declares XML entities, which are never expanded.") from error
    except ParseError as error:
        cause = "is cut short" if _ENDS_EARLY.match(str(error)) else "is not valid XML"
        raise KGError(f"{name}: {cause} ({error}).") from error
    if feed.tag.rpartition("}")[2] != "feed":
        raise KGError(f"{name}: is XML, but not an Atom feed. Export as BibTeX, RIS, CSV or JSON.")
    first = feed.find("{*}entry")
    if first is not None and "/api/errors" in _text(first, "id"):
        complaint = _text(first, "summary") or _text(first, "id")
        raise ArxivQueryError(f"{name}: the query was refused: {complaint}.")
    return feed


def entries(feed: Element) -> Iterator[dict[str, Any]]:
    for entry in feed.iterfind("{*}entry"):
        arxiv = find_arxiv(_text(entry, "id"))
        yield {
            "id": arxiv or _text(entry, "id"),
            "title": _text(entry, "title"),
            "abstract": _text(entry, "summary"),
            "authors": [_text(author, "name") for author in entry.iterfind("{*}author")],
            "year": find_year(_text(entry, "published") or _text(entry, "updated")),
            "url": f"https://arxiv.org/abs/{arxiv}" if arxiv else None,
            "doi": _text(entry, "doi") or None,
        }


def _text(parent: Element, name: str) -> str:
    child = parent.find("{*}" + name)
    return "" if child is None else " ".join("".join(child.itertext()).split())
