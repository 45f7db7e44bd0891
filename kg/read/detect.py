"""Tells a file's format from its structure; the ending only settles what that leaves open."""

import re
import tomllib
from pathlib import Path

from kg.errors import KGError
from kg.read.columns import Columns
from kg.read.formats.markdown_table import has_table, is_table_of_papers
from kg.read.formats.table import DELIMITERS, has_header, is_grid
from kg.read.formats.tagged import dialect_of
from kg.read.source import Source

_UNREAD = tomllib.loads(Path(__file__).with_name("unread.toml").read_text(encoding="utf-8"))
_EXPORT = _UNREAD["export"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNREADABLE = {
    b"%PDF": "is a PDF. Give the abstracts as text, or export them from a reference manager.",
    b"{\\rtf": "is rich text. Save it as plain text.",
    b"SQLite format 3": f"is a database. {_EXPORT}",
    b"PAR1": "is a Parquet file. Convert it to JSON Lines or CSV.",
    b"BZh9": "is packed with bzip2. Unpack it first.",
    b"\xfd7zXZ": "is packed with xz. Unpack it first.",
    b"\x28\xb5\x2f\xfd": "is packed with Zstandard. Unpack it first.",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_JSON_START = re.compile(r'\{\s*(?:["}]|$)|(?:\[\s*){1,99}+(?:\{\s*(?:["}]|$)|["\[\]]|$)')
_JSON_LINE = re.compile(r'^(?:[\[{]$|\[?\{ ?"[^"\n]{1,80}" ?:)', re.MULTILINE)
_BIBTEX = re.compile(r"^[ \t]{0,8}@[A-Za-z]{2,20} ?[{(][^\n=]{0,200}(?:[,=]|$)", re.MULTILINE)
_BIBTEX_ABSTRACT = re.compile(r"\babstract\s*=", re.IGNORECASE)
# Markdown may open with one of HTML's tags.
_XML = re.compile(
    r"<(?:\?xml|!doctype (?!html)|(?:atom:)?feed\b"
    r"|(?!(?:html|head|body|meta|table|div|p|details|h\d|a|b|center|picture|span|ul|ol)\b)"
    r"[a-z][\w:.-]*(?: [^<>]*)?>\s*<[a-z])",
    re.IGNORECASE,
)
_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")


def detect(source: Source, columns: Columns) -> str:
    """The name of the module in `formats` that reads `source`."""
    if source.head.startswith(_WORKBOOKS):
        return "workbook"
    start = _text_start(source)
    if _JSON_START.match(start):
        return "json"
    if _XML.match(start):
        return "atom"
    if dialect_of(start):
        return "tagged"
    is_markdown = has_table(start)
    if has_header(start, columns, ",;\t" if is_markdown else DELIMITERS):
        return "table"
    if is_markdown and is_table_of_papers(start, columns):
        return "markdown_table"
    if _is_bibtex(start, source.ending):
        return "bibtex"
    _refuse_unread(source, start)
    if _JSON_LINE.search(start) or (source.ending in _JSON_ENDINGS and start[0] in '{["'):
        return "json"
    is_named_table = source.ending in _TABLE_ENDINGS and "\n\n" not in start
    return "table" if is_named_table or is_grid(start) else "text"


def _text_start(source: Source) -> str:
    for signature, cause in _UNREADABLE.items():
        if source.head.startswith(signature):
            raise KGError(f"{source.name}: {cause}")
    start = source.start.strip()
    if source.head[257:262] == b"ustar":
        raise KGError(f"{source.name}: is a tar archive. Unpack it and give the folder.")
    if len(_CONTROL.findall(start)) > 2 + len(start) // 50:
        raise KGError(f"{source.name}: is a binary file, not text. {_EXPORT}")
    if not start and not source.start[1000:]:
        raise KGError(f"{source.name}: is empty.")
    return start or "\n"


def _is_bibtex(start: str, ending: str) -> bool:
    if ending == ".bib" and start.startswith(("%", "@")):
        return True
    entry = _BIBTEX.search(start)
    if not entry:
        return False
    # A list in Markdown often says how to cite it or its papers.
    return "```" not in start[: entry.start()] or bool(_BIBTEX_ABSTRACT.search(start))


def _refuse_unread(source: Source, start: str) -> None:
    for kind in _UNREAD["kinds"]:
        if source.ending in kind.get("endings", ()) or re.search(kind["pattern"], start, re.M):
            raise KGError(f"{source.name}: is {kind['name']}. {kind.get('mend', _EXPORT)}")
