"""Flattens the JSON records of OpenReview, OpenAlex, Semantic Scholar, arXiv, CSL and others."""

import re
from datetime import UTC, datetime
from typing import Any

from kg.read.identifiers import find_year, known_venue, venue_and_year

Record = dict[str, Any]

_GROUP = re.compile(r"(?:aclweb\.org/|thecvf\.com/)?([^/.]+)[^/]*(?:/[A-Za-z]+)?/(\d{4})(?:/|$)")
_DECISION = re.compile(r"desk.rejected|rejected|withdrawn|submitted|oral|spotlight|poster", re.I)
_PAGE_YEAR = re.compile(r"/virtual/(\d{4})/")
_LAST_MILLISECOND = 4e12


def flattened(record: Record) -> Record:
    """`record` with what its service nests brought to the top, under the usual names."""
    if isinstance(record.get("content"), dict) and "abstract" not in record:
        return _openreview(record)
    if "abstract_inverted_index" in record or "authorships" in record:
        return {"abstract_inverted_index": None} | record | _openalex(record)
    if "externalIds" in record:
        known = _inner(record, "externalIds")
        return record | _present(doi=known.get("DOI"), arxiv=known.get("ArXiv"))
    if "authors_parsed" in record or "update_date" in record:
        return record | _arxiv_dump(record)
    if "virtualsite_url" in record:
        return _conference_site(record) | record
    if _is_csl(record):
        return record | _csl(record)
    return record


def _inner(record: Any, *keys: str) -> Record:
    for key in keys:
        record = record.get(key) if isinstance(record, dict) else None
    return record if isinstance(record, dict) else {}


def _first(values: Any) -> Any:
    return values[0] if isinstance(values, list) and values else None


def _present(**fields: Any) -> Record:
    return {field: value for field, value in fields.items() if value}


def _openreview(note: Record) -> Record:
    """API 2 wraps each value of `content` in {"value": ...}; API 1 does not."""
    content = {
        key: value.get("value") if isinstance(value, dict) else value
        for key, value in note["content"].items()
    }
    if "forum" not in note and "id" not in note:
        return content
    if note.get("replyto"):  # a review's "summary" is no abstract
        return {"title": content.get("title"), "abstract": None}
    label = str(content.get("venue") or "")
    group = content.get("venueid") or note.get("invitation") or _first(note.get("invitations"))
    venue, year = venue_and_year(label)
    if match := _GROUP.match(str(group)):
        venue, year = venue or match[1], year or int(match[2])
    decision = _DECISION.search(label)
    return content | _present(
        id=note.get("id"),
        url=f"https://openreview.net/forum?id={note.get('forum') or note.get('id')}",
        venue=venue,
        year=year or content.get("year") or _year_of(note.get("pdate") or note.get("cdate")),
        decision=decision[0].capitalize() if decision else None,
    )


def _year_of(milliseconds: Any) -> int | None:
    if isinstance(milliseconds, int) and 0 < milliseconds < _LAST_MILLISECOND:
        return datetime.fromtimestamp(milliseconds / 1000, UTC).year
    return None


def _openalex(work: Record) -> Record:
    location = _inner(work, "primary_location")
    venue = _inner(location, "source") or _inner(work, "host_venue")
    return _present(
        venue=venue.get("display_name") or location.get("raw_source_name"),
        url=location.get("landing_page_url"),
    )


def _conference_site(event: Record) -> Record:
    """Its page is as /virtual/2025/poster/7, and `sourceurl` is the address of its track."""
    year = _PAGE_YEAR.search(str(event["virtualsite_url"]))
    return _present(venue=known_venue(str(event.get("sourceurl"))), year=year and year[1])


def _arxiv_dump(record: Record) -> Record:
    parsed = record.get("authors_parsed")
    authors = [
        " ".join(map(str, [*name[1:2], *name[:1], *name[2:3]]))  # family, given, suffix
        for name in (parsed if isinstance(parsed, list) else [])
        if isinstance(name, list)
    ]
    created = _inner(_first(record.get("versions"))).get("created") or record.get("update_date")
    return _present(
        authors=authors,
        year=find_year(str(created)),
        url=record.get("id") and f"https://arxiv.org/abs/{record['id']}",
    )


def _is_csl(record: Record) -> bool:
    if "issued" in record or "container-title" in record or "citation-key" in record:
        return True
    return "type" in record and (
        "family" in _inner(_first(record.get("author")))
        or record["type"] in ("article-journal", "paper-conference")
    )


def _csl(item: Record) -> Record:
    """An item's `id` is a citation key or a Zotero address, and so is no paper's id."""
    issued = item.get("issued")
    key = item.get("id")
    is_key = isinstance(key, str) and "/" not in key and not key.isdigit()
    first_venue = {"container-title": _first(item.get("container-title"))}  # Crossref lists them
    return {"id": None, "issued": find_year(str(issued))} | _present(
        citekey=item.get("citation-key") or (key if is_key else None), **first_venue
    )
