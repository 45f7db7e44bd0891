"""The programme that a conference's own site publishes: an event for each talk or poster."""

import os
import re
from typing import Any
from urllib.parse import urljoin

import requests

from kg.errors import KGError
from kg.read.fetch.service import BadResponseError, Service, checked
from kg.read.formats.services import Record
from kg.read.values import as_text
from kg.text.spelling import squeeze

# An oral's address may be made up, as forum?id=2025-Oral--123-4f, and then leads nowhere.
_FORUM = re.compile(r"openreview\.net/forum\?id=(?!\d{4}-[A-Za-z]+--)([\w-]+)")
_NOT_ACCEPTED = re.compile("reject|withdraw", re.IGNORECASE)


def from_site(service: Service, *, host: str, event: str) -> list[Record]:
    """`event` is as iclr-2025."""
    site = f"https://{host}"
    files = f"{(os.environ.get('KG_CONFERENCE_URL') or site).rstrip('/')}/static/virtual/data"
    programme = service.ask("GET", f"{files}/{event}-orals-posters.json", _programme)
    events = programme["results"]
    given = len({str(one.get("id")) for one in events})
    if given < programme["count"]:
        raise KGError(f"{host} gives only {given:,} of its {programme['count']:,} rows.")
    events = [one for one in events if _is_accepted_paper(one)]
    papers = _each_once(events, site, event)
    if not all(paper["abstract"] for paper in papers):
        abstracts = service.ask("GET", f"{files}/{event}-abstracts.json", _abstracts)
        for one in events:
            one["abstract"] = one.get("abstract") or abstracts.get(str(one.get("id")))
        papers = _each_once(events, site, event)
    return papers


def _json_object(response: requests.Response) -> Record:
    try:
        body = checked(response).json()
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise BadResponseError("its answer is not whole JSON")
    return body


def _programme(response: requests.Response) -> Record:
    body = _json_object(response)
    events = body.get("results")
    is_list = isinstance(events, list) and all(isinstance(one, dict) for one in events)
    if not is_list or not isinstance(body.get("count"), int):
        raise BadResponseError("its answer is not a counted list of events")
    return body


def _abstracts(response: requests.Response) -> Record:
    """Only later years have this file."""
    return {} if response.status_code == requests.codes.not_found else _json_object(response)


def _is_accepted_paper(event: Record) -> bool:
    is_session = event.get("children_ids") and not event.get("sourceurl")
    return not is_session and not _NOT_ACCEPTED.search(as_text(event.get("decision")))


def _each_once(events: list[Record], site: str, event_name: str) -> list[Record]:
    """An oral is there again as a poster, and a poster may hang in two cities."""
    papers: list[Record] = []
    seen: dict[tuple[Any, ...], Record] = {}
    for event in sorted(events, key=lambda one: not _is_poster(one)):
        paper = _paper(event, site, event_name)
        title = squeeze(paper["title"])
        marks = [("id", paper["id"]), ("text", title, squeeze(paper["abstract"]))]
        # Two posters may share a title, and a talk may have another than its poster.
        related = [("event", str(one)) for one in event.get("related_events_ids") or ()]
        talk_marks = [] if _is_poster(event) else [("title", title), *related]
        first = next((seen[mark] for mark in marks + talk_marks if mark in seen), None)
        if first is None:
            papers.append(first := paper)
        first |= {field: value for field, value in paper.items() if not first[field]}
        own_marks = [("title", title), ("event", str(event.get("id")))] * _is_poster(event)
        seen |= dict.fromkeys(marks + own_marks, first)
    return papers


def _is_poster(event: Record) -> bool:
    return "poster" in as_text(event.get("eventtype")).lower()


def _paper(event: Record, site: str, event_name: str) -> Record:
    address, page = as_text(event.get("paper_url")), as_text(event.get("virtualsite_url"))
    forum = _FORUM.search(address)
    is_link = address.startswith("http") and (forum or "openreview.net/forum" not in address)
    authors = event.get("authors")
    return {
        "id": forum[1] if forum else f"{event_name}-{event.get('id')}",
        "title": as_text(event.get("name")),
        "abstract": as_text(event.get("abstract")).strip(),
        "authors": [
            author.get("fullname") if isinstance(author, dict) else author
            for author in (authors if isinstance(authors, list) else ())
        ],
        "url": address if is_link else urljoin(site, page),
        "decision": event.get("decision"),
        "area": event.get("topic"),
    }
