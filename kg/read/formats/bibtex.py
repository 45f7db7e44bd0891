"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String

from kg.errors import KGError
from kg.read.columns import Columns
from kg.read.markup import one_line, plain_text
from kg.read.paper import make_paper, record_fields
from kg.read.source import Source
from kg.records import Paper, Skipped

# It logs each broken entry, which the summary reports anyway.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_MARK = re.compile(r'\\.|[{}"#]| and ', re.IGNORECASE)
_COMMENT_LINE = re.compile(r"^[ \t]*%[ \t%]*(?:@|[\w-]+ *=|\}[ \t]*$).*", re.MULTILINE)
_STRAY_FIELD = re.compile(r"^[ \t,]*abstract *=", re.IGNORECASE | re.MULTILINE)
_LONGEST_MACRO = 1000


def read(source: Source, columns: Columns) -> Iterator[Paper | Skipped]:
    library = parse_string(_COMMENT_LINE.sub("", source.text()), parse_stack=[])
    macros: dict[str, str] = {}
    for block in library.blocks:
        place = source.place((block.start_line or 0) + 1)
        block = _despite_duplicates(block)
        if isinstance(block, String):
            # Cut, since macros made of macros could double in size with each line.
            macros[block.key.lower()] = _value(block.value, macros)[:_LONGEST_MACRO]
        elif isinstance(block, Entry):
            yield _paper(block, macros, place, columns)
        elif isinstance(block, ParsingFailedBlock):
            if "end of file" in getattr(block.error, "abort_reason", ""):
                raise KGError(f"{place}: the file is cut short, or this entry lacks a closing }}.")
            yield Skipped(place, "a broken entry: check its braces, quotes and commas")
        elif isinstance(block, ImplicitComment) and _STRAY_FIELD.search(block.comment):
            yield Skipped(place, "an abstract outside any entry: check the braces before it")


def _despite_duplicates(block: Block) -> Block:
    """Joined exports repeat keys and fields, which the parser counts as failure."""
    while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
        block = block.ignore_error_block
    return block


def _paper(entry: Entry, macros: dict[str, str], place: str, columns: Columns) -> Paper | Skipped:
    # A comment after a field's comma becomes the start of the next field's name.
    record = {
        field.key.rpartition("\n")[2].strip().lower(): _value(field.value, macros)
        for field in reversed(entry.fields)
    }
    fields = record_fields(record, columns)
    names = _split(one_line(fields.get("authors") or ""), " and ")
    fields["authors"] = [plain_text(name, bibtex=True) for name in names]
    for field in ("url", "doi"):
        fields[field] = re.sub(r"\\url|[\\{}]", "", fields.get(field) or "")
    if not fields.get("arxiv") and record.get("volume", "").startswith("abs/"):  # DBLP
        fields["arxiv"] = record["volume"]
    return make_paper(fields | {"citekey": entry.key}, place, bibtex=True)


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
