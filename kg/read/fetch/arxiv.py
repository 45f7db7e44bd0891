"""A search of arXiv, by its API user's manual and terms of use."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import requests

from kg.errors import KGError, UsageError
from kg.read.fetch.saving import save
from kg.read.fetch.service import BadResponseError, Service
from kg.read.formats.atom import ArxivQueryError, entries, parse_feed
from kg.records import Progress

Page = tuple[list[dict[str, Any]], int]  # its entries, and how many the whole search has

_ADDRESS = "https://export.arxiv.org/api/query"
_PAGE = 500  # the manual allows 2,000, but large pages are slow and fail more often
_MOST_RESULTS = 10_000  # the manual says 30,000, but pages past this one fail
_PAUSE = 3
_OWN_SYNTAX = re.compile(r"\b(?:ti|au|abs|co|jr|cat|rn|id|all|\w+Date):|\b(?:AND|OR|ANDNOT)\b")
_TERM = re.compile(r'"[^"]+"|[^\s"]+')


def fetch_arxiv(
    query: str,
    path: str | Path,
    *,
    limit: int = 100,
    newest: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> int:
    """Save the `limit` most relevant papers, or the `newest`, and return how many there were."""
    if not 1 <= limit <= _MOST_RESULTS:
        raise UsageError(f"--limit {limit}: arXiv gives 1 to {_MOST_RESULTS:,} papers a search.")
    if not _TERM.search(query):
        raise UsageError("The query is empty. Give words, or a query such as cat:cs.CL.")
    return save(_search(query, limit, newest, progress), Path(path), force)


def _search(
    query: str, limit: int, newest: bool, progress: Progress | None
) -> Iterator[dict[str, Any]]:
    service = Service("arXiv", pause=_PAUSE)
    address = os.environ.get("KG_ARXIV_URL") or _ADDRESS
    search = {
        "search_query": _all_words(query),
        "sortBy": "submittedDate" if newest else "relevance",
        "sortOrder": "descending",
    }

    def page(start: int) -> Page:
        place = {"start": start, "max_results": min(_PAGE, limit - start)}
        return service.ask("GET", address, partial(_read_page, start), params=search | place)

    with service.session:
        found, total = page(0)
        if not found:  # now and then arXiv says so of a search that does have results
            found, total = page(0)
        if not found:
            raise KGError(f"arXiv finds no paper for {query!r}.")
        limit = min(limit, max(total, len(found)))
        start, seen = 0, set()
        while found:
            for record in found[: limit - start]:
                if record["id"] not in seen:  # a paper announced meanwhile shifts the pages
                    seen.add(record["id"])
                    yield record
            start = min(start + len(found), limit)
            if progress:
                progress(start, limit)
            found = page(start)[0] if start < limit else []


def _all_words(query: str) -> str:
    """arXiv finds papers with any one of several bare words, and people mean all of them."""
    if _OWN_SYNTAX.search(query):
        return query
    return " AND ".join(f"all:{term}" for term in _TERM.findall(query))


def _read_page(start: int, response: requests.Response) -> Page:
    try:
        feed = parse_feed(response.content.decode(errors="replace"), "arXiv")
    except ArxivQueryError:
        raise
    except KGError as error:
        if response.ok:
            raise BadResponseError("its answer is not a whole Atom feed") from error
        raise KGError(f"arXiv answers {response.status_code} {response.reason}.") from error
    count = feed.findtext("{*}totalResults", "").strip()
    found, total = list(entries(feed)), int(count) if count.isdecimal() else 0
    if not found and (start or total):
        raise BadResponseError(
            f"the page after result {start:,} is empty; a lower --limit avoids it"
        )
    return found, total
