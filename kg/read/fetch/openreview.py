"""A venue's accepted papers from OpenReview, asked for as its own client and guides do."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import requests

from kg.errors import KGError, UsageError, notify
from kg.read.fetch.saving import save
from kg.read.fetch.service import BadResponseError, Service
from kg.read.formats.services import Record, flattened
from kg.records import Progress

_PAGE = 1000  # the most that it gives
_PAUSE = 1
_VENUE_IDS = {
    "ICLR": "ICLR.cc/{}/Conference",
    "NeurIPS": "NeurIPS.cc/{}/Conference",
    "ICML": "ICML.cc/{}/Conference",
    "COLM": "colmweb.org/COLM/{}/Conference",
    "CoRL": "robot-learning.org/CoRL/{}/Conference",
    "UAI": "auai.org/UAI/{}/Conference",
    "AISTATS": "aistats.org/AISTATS/{}/Conference",
    "EMNLP": "EMNLP/{}/Conference",
    "TMLR": "TMLR",
}
_DATASETS = "Track/Datasets_and_Benchmarks"
# The tracks that have an id of their own beside ".../Conference", each from a year on.
_OTHER_TRACKS = {
    "NeurIPS": {
        2021: [f"{_DATASETS}/Round1", f"{_DATASETS}/Round2"],
        2022: [_DATASETS],
        2024: ["Datasets_and_Benchmarks_Track"],
        2025: ["Datasets_and_Benchmarks_Track", "Position_Paper_Track"],
        2026: ["Evaluations_and_Datasets_Track", "Position_Paper_Track"],
    },
    "ICML": {2025: ["Position_Paper_Track"]},
}
_NOT_ACCEPTED = re.compile("submitted|submission|reject|withdrawn", re.IGNORECASE)
_DECISION_NOTE = ("Decision", "Meta_Review")
_FIELDS = ("id", "title", "abstract", "authors", "venue", "year", "url", "decision")
_WITHOUT_LOGIN = "`kg fetch conference` needs no login."
_LOG_IN = "Set OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD to those of an account."


class _Api(NamedTuple):
    address: str
    counting: dict[str, str]  # API 2 counts only if asked to; API 1 refuses to be asked


def fetch_openreview(
    venue: str,
    year: int | None,
    path: str | Path,
    *,
    force: bool = False,
    progress: Progress | None = None,
) -> int:
    """Save the accepted papers and return their number. `venue` is a name, or OpenReview's id."""
    return save(_accepted(_venue_ids(venue, year), year, progress), Path(path), force)


def _venue_ids(venue: str, year: int | None) -> list[str]:
    """That of the main track first."""
    if "/" in venue:
        return [venue]
    name = {known.lower(): known for known in _VENUE_IDS}.get(venue.lower())
    if not name:
        raise UsageError(
            f"{venue}: give one of {', '.join(_VENUE_IDS)}, or the id in the address of the "
            "venue's OpenReview page, such as ICLR.cc/2025/Conference."
        )
    if not year and "{}" in _VENUE_IDS[name]:
        raise UsageError(f"{venue}: give the year too, as in `{venue} 2025`.")
    main = _VENUE_IDS[name].format(year)
    begun = [
        tracks for first, tracks in _OTHER_TRACKS.get(name, {}).items() if first <= (year or 0)
    ]
    return [main, *(main.replace("Conference", track) for track in (begun[-1] if begun else ()))]


def _accepted(
    venue_ids: list[str], year: int | None, progress: Progress | None
) -> Iterator[Record]:
    second = (os.environ.get("KG_OPENREVIEW_URL") or "https://api2.openreview.net").rstrip("/")
    # With a mirror of API 2 alone, nothing is sent to the real API 1.
    first = os.environ.get("KG_OPENREVIEW_V1_URL") or second.replace("//api2.", "//api.")
    apis = [_Api(second, {"count": "true"}), _Api(first.rstrip("/"), {})]
    service = Service("OpenReview", pause=_PAUSE)
    with service.session:
        _log_in(service, second)  # its token serves both
        for venue_id in venue_ids:
            papers = _from_either_api(service, apis, venue_id, progress)
            if year and str(year) not in venue_id:  # a journal has one id for all its years
                papers = [paper for paper in papers if paper.get("year") == year]
            if not papers:
                _report_empty(venue_id, is_main=venue_id == venue_ids[0])
            for paper in papers:
                area = {"area": paper.get("primary_area")}
                yield {field: paper.get(field) for field in _FIELDS} | area


def _report_empty(venue_id: str, *, is_main: bool) -> None:
    message = f"OpenReview lists no accepted papers for {venue_id}."
    if is_main:
        raise KGError(f"{message} Check the venue and the year, and that the decisions are public.")
    notify(f"{message} The file lacks that track.")


def _from_either_api(
    service: Service, apis: list[_Api], venue_id: str, progress: Progress | None
) -> list[Record]:
    """A venue lives on one of the two: API 2 from about 2023 on, API 1 before."""
    for api in apis:
        notes = _notes(service, api, {"content.venueid": venue_id}, progress)
        # API 1 gives rejected papers the venue's id too, and tells them by their label.
        papers = [flattened(note) for note in notes if not _NOT_ACCEPTED.search(_label(note))]
        if papers:
            return papers
    # The oldest venues only have a decision among the replies to each submission.
    submissions = {"invitation": f"{venue_id}/-/Blind_Submission", "details": "directReplies"}
    decided = [(note, _decision(note)) for note in _notes(service, apis[-1], submissions, progress)]
    return [
        flattened(note) | {"decision": decision}
        for note, decision in decided
        if decision.lower().startswith("accept")
    ]


def _log_in(service: Service, address: str) -> None:
    user, password = (os.environ.get(f"OPENREVIEW_{part}") for part in ("USERNAME", "PASSWORD"))
    if not user and not password:
        return
    if not user or not password:
        raise KGError(f"OpenReview's login is only half given. {_LOG_IN}")
    login = {"id": user, "password": password}
    answer = service.ask("POST", f"{address}/login", _body, json=login, allow_redirects=False)
    if not answer.get("token"):
        raise KGError("OpenReview wants a second factor for this account, which kg cannot give.")

    def with_token(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {answer['token']}"
        return request

    service.session.auth = with_token  # as a plain header, a .netrc file would replace it


def _notes(
    service: Service, api: _Api, query: dict[str, str], progress: Progress | None
) -> list[Record]:
    """Pages follow the last id seen, so that none shifts, until one comes back empty."""
    notes: dict[str, Record] = {}
    paging = api.counting
    total = 0

    def read(response: requests.Response) -> Record:
        body = _body(response)
        page = body.get("notes")
        if not isinstance(page, list) or not all(map(_is_note, page)):
            raise BadResponseError("its answer is not a list of notes")
        if page and page[-1]["id"] in notes:
            raise BadResponseError("it gives the same page again")
        if not page and len(notes) < total:
            raise BadResponseError(f"it stops at {len(notes):,} of {total:,} papers")
        return body

    while True:
        options = query | {"sort": "id", "limit": str(_PAGE)} | paging
        body = service.ask("GET", f"{api.address}/notes", read, params=options)
        if not notes and isinstance(body.get("count"), int):
            total = body["count"]
        notes |= {note["id"]: note for note in body["notes"]}
        if progress and notes:
            progress(len(notes), max(total, len(notes)))
        if not body["notes"]:
            return list(notes.values())
        paging = {"after": body["notes"][-1]["id"]}


def _is_note(note: Any) -> bool:
    return (
        isinstance(note, dict)
        and isinstance(note.get("id"), str)
        and isinstance(note.get("content"), dict)
    )


def _body(response: requests.Response) -> Record:
    try:
        body = response.json()
    except ValueError:
        body = None
    if response.status_code == requests.codes.ok:
        if not isinstance(body, dict):
            raise BadResponseError("its answer is not whole JSON")
        return body
    said = body.get("message") or body.get("name") if isinstance(body, dict) else None
    is_about_login = response.status_code in (401, 403) or response.request.method == "POST"
    message = f"OpenReview answers {response.status_code}: {said or response.reason}".rstrip(".")
    raise KGError(f"{message}. {_LOG_IN} {_WITHOUT_LOGIN}" if is_about_login else f"{message}.")


def _label(note: Record) -> str:
    label = note["content"].get("venue")
    return label if isinstance(label, str) else ""


def _decision(note: Record) -> str:
    for reply in (note.get("details") or {}).get("directReplies") or []:
        if str(reply.get("invitation")).endswith(_DECISION_NOTE):
            content = reply.get("content") or {}
            if verdict := content.get("decision") or content.get("recommendation"):
                return str(verdict)
    return ""
