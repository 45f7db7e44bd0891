"""Telling what abstract-kg wrote from a user's own files."""

import hashlib
import re
from pathlib import Path

from kg.errors import KGError

MAKER = "abstract-kg"
_SEAL = f"Written by {MAKER}, which replaces it only while it is unedited. "
_SEALED = re.compile(rb"(?:%%|<!--) %s(\w+)[^\n]*\n" % _SEAL.encode())
_ONTOLOGY = rb"urn:abstract-kg:ontology#"
_EXPORT = re.compile(
    b"|".join(
        (
            rb'\{"directed": true, "multigraph": true, "graph": \{\},\r?\n"nodes": ',
            rb'<\?xml[^>]*>\s*<graphml[^>]*>\s*<key id="node_type" for="node"',
            rb'<\?xml[^>]*>\s*<rdf:RDF[^>]*xmlns:kg="%s"' % _ONTOLOGY,
            rb'\{"@context": \{"Paper":"%s' % _ONTOLOGY,
            rb'(?:@prefix [^\n]*\n)+.{0,9000}?\skg:id "',
            rb"<[^\n]*%s.{0,9000}?<%sid> " % (_ONTOLOGY, _ONTOLOGY),
            # Of a graph with no papers, whose RDF is only the ontology and the description.
            rb"(?:@prefix [^\n]*\n)*<urn:abstract-kg:ontology> .*wasGeneratedBy",
            rb'<!doctype html>.*<script type="application/json" id="graph-data">',
            _SEALED.pattern,
            rb"paper,year,venue,kind,proposes,[a-z_,]*,citekey,paper_id\r?\n",  # a survey
            rb'\[\s*\{\s*"paper": .*?\n    "doubtful": \w+,\s*"why": ',
            rb"\x89PNG.{0,99}Software\0abstract-kg",
            rb"<\?xml.{0,999}<dc:title>abstract-kg</dc:title>",
            rb"%PDF.*/Creator \(abstract-kg\)",
        )
    ),
    re.DOTALL,
)
_BYTES_TO_TELL_BY = 1 << 22  # a page's data stands after its styles and its drawing library

_COLUMN = r"[a-z][\w.()*]*"
# These may also head a user's own table, so they count only in what would be read as prose.
_TABLE = re.compile(
    rf"{_COLUMN}(?: {{2,}}{_COLUMN})+\n|(?:\| {_COLUMN} )+\|\n(?:\| --- )+\|\n"
    r'|[a-z]\w*\.[a-z]+\n|[a-z]\w*\n"?\{"'  # a single property, or whole nodes
)
_PRINTED = re.compile(
    "|".join(
        (
            r"\W*name\W+description\W+parameters\W",  # the list of questions
            r'\[\n  \{\n    "name": .*\n    "description": .*\n    "parameters": ',
            r'\[\n  \{\n    "\w+": \{\n(?: {6}.*\n)*? {6}"type": "Paper"',  # whole nodes
            r'[a-z]\w*\n\{".*"type": "Paper"',
            r".+\n  (?:id: \S|[A-Z]\w+, [a-z ]+; id \S)",  # a card
            r"(?:# .*\n\n)?[\d,]+ papers? on “",  # a survey
            r"(?:Read \d.*; extracted|The graph holds) \d",  # a build's summary
        )
    )
)


def is_export(start: bytes) -> bool:
    return bool(_EXPORT.match(start))


def is_printed_output(start: str, is_prose: bool) -> bool:
    """Whether a text is an answer, a card or a summary that someone sent to a file."""
    return bool(_PRINTED.match(start) or (is_prose and _TABLE.match(start)))


def sealed(text: str, comment: str) -> str:
    """The text under a line that tells if it was edited since. `comment` has {} for that line."""
    return f"{comment.format(_SEAL + _checksum(text.encode()))}\n{text}"


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]


def refuse_other_work(path: Path, kind: str, force: bool) -> None:
    if not force and holds_other_work(path):
        raise KGError(
            f"{path}: exists, and is no {kind}. Name another file, or add --force to lose it."
        )


def holds_other_work(path: Path) -> bool:
    """Whether writing an export to `path` would lose something that is no export."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(_BYTES_TO_TELL_BY)
            if seal := _SEALED.match(start):
                return seal[1].decode() != _checksum(start[seal.end() :] + file.read())
    except OSError:
        return True
    return bool(start) and not is_export(start)
