"""Tells a file's format from its content; the ending only settles what the content leaves open."""

import re

from kg.errors import KGError
from kg.read.columns import Columns
from kg.read.formats.table import looks_like_table
from kg.read.source import Source

_EXPORT = "Export the papers as BibTeX, RIS, CSV or JSON."
_UNREADABLE = {
    b"%PDF": "is a PDF. Give the abstracts as text, or export them from a reference manager.",
    b"\xd0\xcf\x11\xe0": "is an old or encrypted Office file. Save it as .xlsx, CSV or text.",
    b"{\\rtf": "is rich text. Save it as plain text.",
    b"SQLite format 3": f"is a database. {_EXPORT}",
    b"PAR1": "is a Parquet file. Convert it to JSON Lines or CSV.",
    b"BZh9": "is packed with bzip2. Unpack it first.",
    b"\xfd7zXZ": "is packed with xz. Unpack it first.",
    b"\x28\xb5\x2f\xfd": "is packed with Zstandard. Unpack it first.",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_JSON_START = re.compile(r'\{\s*(?:["}]|$)|\[\s*(?:[\[{"\]]|$)')
_JSON_LINE = re.compile(r'^(?:[\[{]$|\[?\{ ?"[^"\n]{1,80}" ?:)', re.MULTILINE)
_BIBTEX = re.compile(r"^[ \t]{0,8}@[A-Za-z]{2,20} ?[{(][^\n=]{0,200}(?:[,=]|$)", re.MULTILINE)
_TAGGED = re.compile(r"^(?: ?TY {1,2}- |PT [A-Z]\n[A-Z][A-Z0-9] |FN .{0,80}\nVR )", re.MULTILINE)
_XML = re.compile(r"<(?:\?xml|!doctype|(?:atom:)?feed|rss|xml)\b", re.IGNORECASE)
_OTHER_TEXT = {
    re.compile(r"<(?:!doctype )?html\b", re.IGNORECASE): "is a web page",
    re.compile(r"PMID- \d"): "is in PubMed's own format",
    re.compile(r"%0 [A-Z]"): "is in EndNote's own format",
}
_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")


def detect(source: Source, columns: Columns) -> str:
    """The name of the module in `formats` that reads `source`."""
    if source.head.startswith(b"PK\x03\x04"):
        return "workbook"
    start = _text_start(source)
    if _JSON_START.match(start):
        return "json"
    if _XML.match(start):
        return "atom"
    if looks_like_table(start, columns):
        return "table"
    if _TAGGED.search(start):
        return "tagged"
    if _BIBTEX.search(start) or (source.ending == ".bib" and start.startswith(("%", "@"))):
        return "bibtex"
    if _JSON_LINE.search(start) or (source.ending in _JSON_ENDINGS and start[0] in '{["'):
        return "json"
    return "table" if source.ending in _TABLE_ENDINGS and "\n\n" not in start else "text"


def _text_start(source: Source) -> str:
    for signature, cause in _UNREADABLE.items():
        if source.head.startswith(signature):
            raise KGError(f"{source.name}: {cause}")
    start = source.start.strip()
    for pattern, cause in _OTHER_TEXT.items():
        if pattern.match(start):
            raise KGError(f"{source.name}: {cause}. {_EXPORT}")
    if source.head[257:262] == b"ustar":
        raise KGError(f"{source.name}: is a tar archive. Unpack it and give the folder.")
    if len(_CONTROL.findall(start)) > 2 + len(start) // 50:
        raise KGError(f"{source.name}: is a binary file, not text. {_EXPORT}")
    if not start and not source.start[1000:]:
        raise KGError(f"{source.name}: is empty.")
    return start or "\n"
