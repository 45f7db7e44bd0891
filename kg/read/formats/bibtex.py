"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String

from kg.errors import KGError
from kg.read.markup import one_line, plain_text
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

# It logs each broken entry, which the summary reports anyway.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_MARK = re.compile(r'\\.|[{}"#]| and ', re.IGNORECASE)
_COMMENT_LINE = re.compile(r"^[ \t]*%[ \t%]*(?:@|[\w-]+ *=|\}[ \t]*$).*", re.MULTILINE)
_STRAY_FIELD = re.compile(r"^[ \t,]*abstract *=", re.IGNORECASE | re.MULTILINE)
_LONGEST_MACRO = 1000
_INHERITED = ("booktitle", "journal", "journaltitle", "year", "date")


class _Entry(NamedTuple):
    key: str
    fields: dict[str, str]
    place: str


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    library = parse_string(_COMMENT_LINE.sub("", source.text()), parse_stack=[])
    macros: dict[str, str] = {}
    found: list[_Entry | Skipped] = []
    for block in library.blocks:
        place = source.place((block.start_line or 0) + 1)
        block = _despite_duplicates(block)
        if isinstance(block, String):
            # Cut, since macros made of macros could double in size with each line.
            macros[block.key.lower()] = _value(block.value, macros)[:_LONGEST_MACRO]
        elif isinstance(block, Entry):
            found.append(_Entry(block.key, _fields(block, macros), place))
        elif isinstance(block, ParsingFailedBlock):
            if "end of file" in getattr(block.error, "abort_reason", ""):
                raise KGError(f"{place}: the file is cut short, or this entry lacks a closing }}.")
            found.append(Skipped(place, "a broken entry: check its braces, quotes and commas"))
        elif isinstance(block, ImplicitComment) and _STRAY_FIELD.search(block.comment):
            found.append(
                Skipped(place, "an abstract outside any entry: check the braces before it")
            )
    by_key = {entry.key.lower(): entry.fields for entry in found if isinstance(entry, _Entry)}
    for entry in found:
        if isinstance(entry, Skipped):
            yield entry
        else:
            volume = by_key.get(entry.fields.get("crossref", "").strip().lower(), {})
            yield _paper(entry._replace(fields=_inherited(volume) | entry.fields), records)


def _despite_duplicates(block: Block) -> Block:
    """Joined exports repeat keys and fields, which the parser counts as failure."""
    while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
        block = block.ignore_error_block
    return block


def _fields(entry: Entry, macros: dict[str, str]) -> dict[str, str]:
    # A comment after a field's comma becomes the start of the next field's name.
    return {
        field.key.rpartition("\n")[2].strip().lower(): _value(field.value, macros)
        for field in reversed(entry.fields)
    }


def _inherited(volume: dict[str, str]) -> dict[str, str]:
    """What a paper takes from the entry that its `crossref` names."""
    as_booktitle = {"booktitle": volume["title"]} if "title" in volume else {}
    return as_booktitle | {name: volume[name] for name in _INHERITED if name in volume}


def _paper(entry: _Entry, records: Records) -> Paper | Skipped:
    fields = records.fields(entry.fields)
    authors = one_line(fields.get("authors") or "")
    fields["authors"] = [plain_text(name, bibtex=True) for name in _split(authors, " and ")]
    for field in ("url", "doi"):
        fields[field] = re.sub(r"\\url|[\\{}]", "", fields.get(field) or "")
    if not fields.get("arxiv") and entry.fields.get("volume", "").startswith("abs/"):  # DBLP
        fields["arxiv"] = entry.fields["volume"]
    fields["citekey"] = fields.get("citekey") or entry.key
    return records.paper(fields, entry.place, bibtex=True)


def _value(written: str, macros: dict[str, str]) -> str:
    """The text of `{...}`, `"..."`, a macro's name, or several of these joined by #."""
    parts = [part.strip() for part in _split(written, "#")]
    return "".join(
        part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else macros.get(part.lower(), part)
        for part in parts
    )


def _split(text: str, separator: str) -> list[str]:
    """Split where `separator` stands outside braces and quotes."""
    parts, start, depth, quoted = [], 0, 0, False
    for mark in _MARK.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[0] == '"' and not depth:
            quoted = not quoted
        elif mark[0].lower() == separator and not depth and not quoted:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]
