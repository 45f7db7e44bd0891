"""Plain text and Markdown: which pieces of the outline make one paper, and which make none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kg.read.columns import Columns
from kg.read.formats.outline import HEADING, PROSE, RULE, Piece, names_a_list, outline
from kg.read.identifiers import venue_and_year
from kg.read.paper import NO_ABSTRACT, make_paper
from kg.read.source import Source
from kg.records import Paper, Skipped

# Paragraphs under one title that are longer than this together are several abstracts.
_LONGEST_ABSTRACT = 3000
_FEWEST_WORDS = 4
_NAME = r"[A-Z][\w.'’-]{0,30}(?: (?:[A-Z][\w.'’-]{0,30}|van|von|de|der)){1,3}"
_AUTHOR_LINE = re.compile(rf"[*_]{{0,2}}{_NAME}(?:(?:[,;]|, and| ·) {_NAME})+[*_]{{0,2}}")
_LINKED_TITLE = re.compile(r"\[(.+)\]\((https?://[^\s()]+)\)")
_ADDRESS = re.compile(r"https?://[^\s<>()\[\]]+")


@dataclass(slots=True)
class _Section:
    """What stands between one title or rule and the next."""

    line: int
    heading: Piece | None = None
    fields: dict[str, str] = field(default_factory=dict)
    paragraphs: list[Piece] = field(default_factory=list)
    ruled: bool = False

    @property
    def has_text(self) -> bool:
        return bool(self.paragraphs) or "abstract" in self.fields


def read(source: Source, columns: Columns) -> Iterator[Paper | Skipped]:
    sections = _sections(outline(source.text()))
    filled = [section for section in sections if section.has_text]
    titled = sum(bool(section.heading or "title" in section.fields) for section in filled[1:])
    shared: dict[str, object] = {}
    for section in sections:
        place = source.place(section.line)
        opens_file = section is sections[0]
        if section.heading and _heads_a_list(section, opens_file, sections[1:2], titled):
            venue, year = venue_and_year(section.heading.text)
            if venue or year:
                shared = {"venue": venue or shared.get("venue"), "year": year}
            section.heading = None
            if opens_file and titled and titled == len(filled) - 1 and _is_preface(section):
                yield Skipped(
                    source.place(section.paragraphs[0].line), "a preface, not an abstract"
                )
                continue
        if section.has_text:
            yield from _papers(section, shared, source, alone=len(filled) == 1)
        elif section.heading or "title" in section.fields:
            yield Skipped(place, NO_ABSTRACT)


def _sections(pieces: list[Piece]) -> list[_Section]:
    sections = [_Section(1)]
    last_field = ""
    for piece in pieces:
        section = sections[-1]
        if piece.kind == HEADING and _is_byline(piece, section):
            piece.kind, piece.text = "authors", piece.text.replace(" ·", ",")
        elif piece.kind == PROSE and _ADDRESS.fullmatch(piece.text):
            piece.kind = "url"
        elif piece.kind == HEADING and not piece.level and _awaits_text(section, last_field):
            piece.kind = PROSE
        if _opens_section(piece, section):
            section.ruled |= piece.kind == RULE
            section = _Section(piece.line, ruled=piece.kind == RULE)
            sections.append(section)
            last_field = ""
        if piece.kind == HEADING:
            section.heading = piece
        elif piece.kind == PROSE and (
            last_field == "abstract" or _awaits_text(section, last_field)
        ):
            section.fields[last_field] = f"{section.fields[last_field]} {piece.text}".strip()
        elif piece.kind == PROSE:
            section.paragraphs.append(piece)
        elif piece.kind != RULE and (piece.kind != "aside" or piece.text):
            section.fields.setdefault(piece.kind, piece.text)
            last_field = piece.kind
    return [each for each in sections if each.heading or each.fields or each.paragraphs]


def _awaits_text(section: _Section, last_field: str) -> bool:
    return section.fields.get(last_field) == ""


def _is_byline(piece: Piece, section: _Section) -> bool:
    under_title = section.heading and not section.has_text and not piece.level
    return bool(under_title and _AUTHOR_LINE.fullmatch(piece.text))


def _opens_section(piece: Piece, section: _Section) -> bool:
    if piece.kind in (HEADING, RULE):
        return True
    if piece.kind == "title":
        return bool(section.heading) or section.has_text or "title" in section.fields
    if piece.kind in ("abstract", "id"):
        untitled_prose = section.paragraphs and not section.heading and not section.fields
        return piece.kind in section.fields or bool(untitled_prose)
    return False


def _heads_a_list(section: _Section, opens_file: bool, after: list[_Section], titled: int) -> bool:
    """Whether a section's heading is that of a list or a topic, and not the title of a paper."""
    assert section.heading
    heading = section.heading
    if names_a_list(heading.text):
        return True
    if "abstract" in section.fields:
        return False
    below = after[0].heading if after else None
    if opens_file and below and heading.level and not 0 < below.level <= heading.level:
        return True
    venue, year = venue_and_year(heading.text)
    if not section.paragraphs:
        return opens_file or bool(venue and year)
    if len(section.paragraphs) == 1:
        return False
    is_topic = len(heading.text.split()) <= 3 and ":" not in heading.text
    many = len(section.paragraphs) > 2 or _length(section) > _LONGEST_ABSTRACT
    return is_topic or bool(venue and year) or (opens_file and not titled and (many or bool(year)))


def _is_preface(section: _Section) -> bool:
    return bool(section.paragraphs) and not section.fields and _length(section) < 600


def _length(section: _Section) -> int:
    return sum(len(paragraph.text) for paragraph in section.paragraphs)


def _papers(
    section: _Section, shared: dict[str, object], source: Source, *, alone: bool
) -> Iterator[Paper | Skipped]:
    fields = shared | section.fields
    if section.heading:
        link = _LINKED_TITLE.fullmatch(section.heading.text)
        fields = (
            {"title": link[1], "url": link[2]} if link else {"title": section.heading.text}
        ) | fields
    if address := _ADDRESS.search(section.fields.get("url", "")):
        fields["url"] = address[0]
    if "abstract" in fields:  # the other paragraphs are remarks on the paper
        yield make_paper(fields, source.place(section.line))
        return
    is_one = "title" in fields or (section.ruled and not alone)
    if is_one and _length(section) <= _LONGEST_ABSTRACT:
        abstract = " ".join(paragraph.text for paragraph in section.paragraphs)
        yield make_paper(fields | {"abstract": abstract}, source.place(section.line))
        return
    for paragraph in section.paragraphs:
        place = source.place(paragraph.line)
        if paragraph.text.isascii() and paragraph.text.count(" ") < _FEWEST_WORDS - 1:
            yield Skipped(place, "too few words for an abstract")
        else:
            yield make_paper(fields | {"abstract": paragraph.text}, place)
        fields = shared
