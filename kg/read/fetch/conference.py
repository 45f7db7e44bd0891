"""A conference's accepted papers, from sources that need no login: all of them, or a failure."""

import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kg.errors import KGError, UsageError
from kg.read.abstracts import bare_abstract
from kg.read.fetch.proceedings import from_anthology, from_pmlr
from kg.read.fetch.saving import save
from kg.read.fetch.service import Service
from kg.read.fetch.sites import from_site
from kg.read.formats.services import Record
from kg.records import Progress

Origin = Callable[[Service], list[Record]]

_CONFERENCES = tomllib.loads(
    Path(__file__).with_name("conferences.toml").read_text(encoding="utf-8")
)
_FIRST_ANTHOLOGY_YEAR = 2020  # before it, volumes had codes such as P19
_PAUSE = 1
_TITLES_SHOWN = 3


def fetch_conference(
    name: str,
    year: int,
    path: str | Path,
    *,
    force: bool = False,
    progress: Progress | None = None,
) -> int:
    """Save the accepted papers and return their number."""
    venue = {known.lower(): known for known in _CONFERENCES}.get(name.lower())
    if not venue:
        raise UsageError(
            f"{name}: give one of {', '.join(_CONFERENCES)}. "
            "`kg fetch openreview` has other venues."
        )
    return save(_accepted(venue, year, _origins(venue, year), progress), Path(path), force)


def _origins(venue: str, year: int) -> dict[str, Origin]:
    """Under their names, the best first."""
    known = _CONFERENCES[venue]
    origins: dict[str, Origin] = {}
    if volume := known.get("pmlr", {}).get(str(year)):
        origins["PMLR"] = partial(from_pmlr, volume=volume)
    if "anthology" in known and year >= _FIRST_ANTHOLOGY_YEAR:
        volumes = [f"{year}.{name}" for name in known["anthology"]]
        origins["The ACL Anthology"] = partial(from_anthology, volumes=volumes)
    if host := known.get("site"):
        origins[host] = partial(from_site, host=host, event=f"{venue.lower()}-{year}")
    if not origins:
        years = ", ".join(known.get("pmlr", [f"{_FIRST_ANTHOLOGY_YEAR} and later"]))
        raise UsageError(f"{venue} {year}: the years that can be fetched are {years}.")
    return origins


def _accepted(
    venue: str, year: int, origins: dict[str, Origin], progress: Progress | None
) -> Iterator[Record]:
    failures = []
    for name, origin in origins.items():
        service = Service(name, pause=_PAUSE)
        try:
            with service.session:
                papers = origin(service)
            _check_whole(papers, name)
        except KGError as failure:
            failures.append(str(failure))
            continue
        if progress:
            progress(len(papers), len(papers))
        # A volume may be printed in the year after its conference.
        yield from (paper | {"venue": venue, "year": year} for paper in papers)
        return
    raise KGError(f"{venue} {year}: {' '.join(failures)} Nothing was saved.")


def _check_whole(papers: list[Record], origin: str) -> None:
    if not papers:
        raise KGError(f"{origin} lists no papers. Check the year, and that they are published.")
    bare = [paper for paper in papers if not bare_abstract(paper.get("abstract") or "")]
    if bare:
        some = "; ".join(str(paper.get("title")) for paper in bare[:_TITLES_SHOWN])
        raise KGError(
            f"{origin} gives no abstract for {len(bare):,} of {len(papers):,} papers ({some})."
        )
