"""The BibTeX that PMLR publishes for each volume, and the ACL Anthology for all of its own."""

import io
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial

import requests

from kg.errors import KGError
from kg.read.columns import Columns
from kg.read.fetch.service import BadResponseError, Service, checked
from kg.read.formats import bibtex
from kg.read.formats.services import Record
from kg.read.paper import NO_ABSTRACT
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper

_ENTRY_START = re.compile(r"@\w+ ?\{")
_KEY = re.compile(r"@inproceedings ?\{\s*([^,\s]+)", re.IGNORECASE)
_TITLE = re.compile(r"^\s*title\s*=\s*[{\"](.*)[}\"],?$", re.MULTILINE)
_LAST_FIELD = re.compile(r"(\babstract\s*=\s*\{)(.*)(\}\s*\}\s*)\Z", re.DOTALL)
_BRACE = re.compile(r"\\.|([{}])")


def from_pmlr(service: Service, *, volume: int) -> list[Record]:
    site = os.environ.get("KG_PMLR_URL") or "https://proceedings.mlr.press"
    address = f"{site.rstrip('/')}/v{volume}/assets/bib/bibliography.bib"
    return service.ask("GET", address, partial(_papers, _KEY.match))


def from_anthology(service: Service, *, volumes: list[str]) -> list[Record]:
    """`volumes` are as 2025.acl-long. The files of single volumes have no abstracts."""
    site = os.environ.get("KG_ANTHOLOGY_URL") or "https://aclanthology.org"
    names = "|".join(map(re.escape, volumes))
    in_volumes = re.compile(rf"^\s*url\s*=.*?\b((?:{names})\.[1-9]\d*)\b", re.MULTILINE)
    address = f"{site.rstrip('/')}/anthology+abstracts.bib.gz"
    return service.ask("GET", address, partial(_papers, in_volumes.search))


def _papers(
    find_id: Callable[[str], re.Match[str] | None], response: requests.Response
) -> list[Record]:
    """The entries in which `find_id` finds one. Only they are parsed, of over 100,000."""
    macros = ""
    entries: dict[str, list[str]] = {}
    content = checked(response).content
    try:
        for entry in _entries(Source("its file", io.BytesIO(content))):
            if entry[:7].lower() == "@string":
                macros += entry
            elif found := find_id(entry):
                entries.setdefault(found[1], []).append(entry)
        return [_best_record(paper_id, macros, same) for paper_id, same in entries.items()]
    except KGError as error:
        raise BadResponseError(str(error).rstrip(".")) from error


def _entries(source: Source) -> Iterator[str]:
    lines: list[str] = []
    for line in source.lines():
        if _ENTRY_START.match(line):
            yield "".join(lines)
            lines = []
        lines.append(line)
    last = "".join(lines)
    if not _ENTRY_START.match(last) or not last.rstrip().endswith("}"):
        raise KGError("its answer is not a whole BibTeX file")
    yield last


def _best_record(paper_id: str, macros: str, entries: list[str]) -> Record:
    """Some entries repeat. One without an abstract gives a record without one."""
    for entry in entries:
        text = macros + _LAST_FIELD.sub(_with_paired_braces, entry)
        source = Source(f"its entry {paper_id}", io.BytesIO(text.encode()))
        for paper in bibtex.read(source, Records(Columns())):
            if isinstance(paper, Paper):
                return asdict(paper) | {"id": paper_id}
            if paper.reason != NO_ABSTRACT:
                raise KGError(f"{paper.place}: {paper.reason}")
    title = _TITLE.search(entries[0])
    return {"title": title[1] if title else paper_id}


def _with_paired_braces(field: re.Match[str]) -> str:
    """PMLR prints an abstract as its authors typed it, so a stray brace would lose the paper."""
    braces = "".join(_BRACE.findall(field[2]))
    if braces.count("{") == braces.count("}"):
        return field[0]
    return field[1] + _BRACE.sub(lambda mark: "" if mark[1] else mark[0], field[2]) + field[3]
