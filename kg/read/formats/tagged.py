"""RIS and Web of Science text: a two-letter tag a field, and ER to end each record.

rispy is not used: it gives no line numbers, and drops in silence both a last record that is cut
short and every AB line after the first.
"""

import re
from collections.abc import Iterator

from kg.errors import KGError
from kg.read.columns import Columns
from kg.read.formats.prose import unwrapped
from kg.read.paper import make_paper
from kg.read.source import Source
from kg.records import Paper, Skipped

Tags = dict[str, list[list[str]]]  # for each tag, the lines of each of its uses

RIS_START = re.compile(r"^ ?TY {1,2}- ", re.MULTILINE)
_RIS_TAG = re.compile(r" ?([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)")
_WOS_TAG = re.compile(r"([A-Z][A-Z0-9])(?: |$)")
_RIS_FIELDS = {
    "abstract": "AB N2",
    "title": "TI T1",
    "authors": "AU A1",
    "year": "PY Y1 DA",
    "venue": "T2 JF JO C3 BT JA",
    "url": "UR",
    "doi": "DO",
    "arxiv": "AN",
}
_WOS_FIELDS = {
    "abstract": "AB",
    "title": "TI",
    "authors": "AF AU",
    "year": "PY EA",
    "venue": "SO",
    "doi": "DI",
}


def read(source: Source, columns: Columns) -> Iterator[Paper | Skipped]:
    is_ris = bool(RIS_START.search(source.start))
    for line, tags in _records(source, *((_RIS_TAG, "TY") if is_ris else (_WOS_TAG, "PT"))):
        fields: dict[str, object] = {}
        for field, usual in (_RIS_FIELDS if is_ris else _WOS_FIELDS).items():
            wanted = [columns.chosen.get(field, "").upper(), *usual.split()]
            uses: list[list[str]] = next(
                (tags[tag] for tag in wanted if any(map(any, tags.get(tag, [])))), []
            )
            if field == "authors":
                fields[field] = [name for use in uses for name in use]
            else:
                fields[field] = [
                    unwrapped(use) for use in uses[: None if field == "abstract" else 1]
                ]
        yield make_paper(fields, source.place(line))


def _records(
    source: Source, tag_pattern: re.Pattern[str], opener: str
) -> Iterator[tuple[int, Tags]]:
    tags: Tags = {}
    start = 0
    field: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        match = tag_pattern.match(line.rstrip())
        tag = match[1] if match else None
        if tags and tag in ("ER", opener):
            yield start, tags
            tags = {}
        if match and (tags or tag == opener):
            start = start if tags else number
            field = [line[match.end() :].strip()]
            tags.setdefault(match[1], []).append(field)
        elif tags and line.strip():
            field.append(line.strip())
    if tags:
        raise KGError(f"{source.place(start)}: the file is cut short: this record has no ER line.")
