"""Text with a tag before each field: RIS, and the formats of Web of Science, PubMed and others.

rispy is not used: it reads only the first two, gives no line numbers, and drops in silence both a
last record that is cut short and every AB line after the first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kg.errors import KGError
from kg.read.formats.prose import ends_sentence, unwrapped
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

Tags = dict[str, list[str]]  # for each tag, the text of each of its uses


@dataclass(frozen=True)
class Dialect:
    sign: str  # how its first record begins
    tag: str  # the start of a line that begins a field
    opener: str
    closer: str | None = None


_TWO_LETTERS = r"([A-Z][A-Z0-9])(?: |$)"
_DIALECTS = (
    Dialect(r" ?TY\s{1,2}[-–] ", r" ?([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)", "TY", "ER"),
    Dialect(r"PT [A-Z]\s+[A-Z][A-Z0-9] |FN .{0,80}\nVR ", _TWO_LETTERS, "PT", "ER"),
    Dialect(
        r"PMID[-–]\s?\d+\s+[A-Z]{2,4}\s{0,2}[-–]\s", r"([A-Z]{2,4})\s{0,2}[-–](?:\s|$)", "PMID"
    ),
    Dialect(r"%0 [A-Z].*\s+%\S ", r"(%\S)(?: |$)", "%0"),
    Dialect(r"RT [A-Z][a-z].*\s+(?:SR|ID|A1|T1) ", _TWO_LETTERS, "RT"),
)


def dialect_of(start: str) -> Dialect | None:
    return next((one for one in _DIALECTS if re.search(f"^(?:{one.sign})", start, re.M)), None)


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    dialect = dialect_of(source.start.strip())
    assert dialect
    for line, tags in _tagged_records(source, dialect):
        fields = records.fields({tag: [use for use in uses if use] for tag, uses in tags.items()})
        for field, uses in fields.items():
            if isinstance(uses, list):
                fields[field] = _value(field, uses)
        yield records.paper(fields, source.place(line))


def _value(field: str, uses: list[str]) -> list[str]:
    if field == "authors":
        return [name for use in uses for name in re.split(r"\n|;(?= )", use)]
    texts = list(dict.fromkeys(unwrapped(use.split("\n")) for use in uses))
    return texts if field in ("abstract", "url") else texts[:1]


def _tagged_records(source: Source, dialect: Dialect) -> Iterator[tuple[int, Tags]]:
    pattern = re.compile(dialect.tag)
    tags: dict[str, list[list[str]]] = {}
    field: list[str] = []
    start, line = 0, ""

    def record() -> tuple[int, Tags]:
        return start, {tag: ["\n".join(use).strip() for use in uses] for tag, uses in tags.items()}

    for number, line in enumerate(source.lines(), 1):
        match = pattern.match(line.rstrip())
        if match and tags and match[1] in (dialect.closer, dialect.opener):
            yield record()
            tags = {}
        if match and (tags or match[1] == dialect.opener):
            start = start if tags else number
            field = [line[match.end() :].strip()]
            tags.setdefault(match[1], []).append(field)
        elif tags and line.strip():
            field.append(line.strip())
    if tags and dialect.closer:
        raise KGError(f"{source.place(start)}: the file is cut short: this record has no ER line.")
    if not line.endswith("\n") and _is_half_an_abstract(field, tags):
        raise KGError(f"{source.place(start)}: the file is cut short, in this record's abstract.")
    if tags:
        yield record()


def _is_half_an_abstract(field: list[str], tags: dict[str, list[list[str]]]) -> bool:
    return field in tags.get("AB", tags.get("%X", [])) and not ends_sentence(field[-1])
