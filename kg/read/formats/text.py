"""Plain text and Markdown: which pieces of the outline make one paper, and which make none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from kg.read.formats import prose
from kg.read.formats.headings import Headings
from kg.read.formats.outline import ASIDE, HEADING, PROSE, RULE, WHOLE_ABSTRACT, Piece, outline
from kg.read.formats.remarks import without_remarks
from kg.read.identifiers import find_url, venue_and_year
from kg.read.markup.links import without_links
from kg.read.paper import NO_ABSTRACT, make_paper
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

# Paragraphs under one title that are longer than this together are several abstracts.
_LONGEST_ABSTRACT = 3000
_FEWEST_WORDS = 4
_LONGEST_PREFACE = 400
_LINES_SHOWN = 8
_ADDRESS = re.compile(r"https?://[^\s<>()\[\]]+")


@dataclass(slots=True)
class _Section:
    """What stands between one title or rule and the next."""

    line: int
    heading: Piece | None = None
    fields: dict[str, str] = field(default_factory=dict)
    paragraphs: list[Piece] = field(default_factory=list)
    ruled: bool = False
    last_label: str = ""

    @property
    def has_text(self) -> bool:
        return bool(self.paragraphs) or "abstract" in self.fields

    @property
    def is_titled(self) -> bool:
        own_heading = self.heading and not prose.names_a_list(self.heading.text)
        return bool(own_heading) or "title" in self.fields

    @property
    def awaits_text(self) -> bool:
        """Whether its last label stood on a line by itself."""
        return self.fields.get(self.last_label) == ""


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    sections = _sections(without_remarks(outline(source.text())))
    filled = [section for section in sections if section.has_text]
    titled = sum(section.is_titled for section in filled[1:])
    has_titles = any(section.is_titled and len(section.paragraphs) < 2 for section in filled)
    headings = Headings()
    for section, following in pairwise([*sections, _Section(0)]):
        opens_file = section is sections[0]
        if section.heading and _heads_a_list(section, following, opens_file, has_titles):
            text, level = section.heading.text, section.heading.level
            is_of_file = opens_file and _is_title_of_file(section, following)
            headings.enter(text, level, is_of_file=is_of_file)
            section.heading = None
            if opens_file and 0 < titled == len(filled) - 1 and _is_preface(section):
                place = source.place(section.paragraphs[0].line)
                yield Skipped(place, "a preface, not an abstract")
                continue
        elif section.heading:
            headings.leave_deeper(section.heading.level)
        if section.has_text:
            yield from _papers(section, headings.shared(), source, alone=len(filled) == 1)
        elif section.is_titled:
            yield Skipped(source.place(section.line), NO_ABSTRACT)
    if lines := [line for section in filled for line in _doubtful_joins(section)]:
        shown = ", ".join(map(str, lines[:_LINES_SHOWN])) + ", ..." * (len(lines) > _LINES_SHOWN)
        records.doubts.append(
            f"a long paragraph was read as part of the abstract above it (line {shown}). "
            "If it is another paper, put `Title:` before that paper's title."
        )


def _doubtful_joins(section: _Section) -> list[int]:
    """The lines of paragraphs that could be whole abstracts, under a title that nothing marks."""
    is_joined = "abstract" not in section.fields and _length(section) <= _LONGEST_ABSTRACT
    if not section.heading or section.heading.level or not is_joined:
        return []
    return [one.line for one in section.paragraphs[1:] if len(one.text) > WHOLE_ABSTRACT]


def _sections(pieces: list[Piece]) -> list[_Section]:
    sections = [_Section(1)]
    for piece in pieces:
        section = sections[-1]
        piece.kind = _kind_in(section, piece)
        if _opens_section(piece, section):
            section.ruled |= piece.kind == RULE
            section = _Section(piece.line, ruled=piece.kind == RULE)
            sections.append(section)
        if piece.kind == HEADING:
            section.heading = piece
        elif piece.kind == PROSE and (section.last_label == "abstract" or section.awaits_text):
            section.fields[section.last_label] += f" {piece.text}"
        elif piece.kind == PROSE:
            section.paragraphs.append(piece)
        elif piece.kind != RULE:
            section.fields.setdefault(piece.kind, piece.text)
            section.last_label = piece.kind
    return [each for each in sections if each.heading or each.fields or each.paragraphs]


def _kind_in(section: _Section, piece: Piece) -> str:
    """A short line under a title is not always the next title."""
    if piece.kind == PROSE and _ADDRESS.fullmatch(piece.text):
        return "url"
    if piece.kind in (PROSE, HEADING) and _is_only_buttons(piece.text):
        has_link = section.heading and "://" in section.heading.text
        return ASIDE if has_link or "github.com" in find_url(piece.text) else "url"
    if piece.kind == PROSE and section.is_titled and not section.has_text and not section.fields:
        return "authors" if prose.is_byline(piece.text) else PROSE  # too many for a title's length
    if piece.kind != HEADING or piece.level:
        return piece.kind
    if section.awaits_text:
        return PROSE
    if not section.is_titled or section.has_text:
        return HEADING
    adjoins = piece.line - section.line == len(section.fields) + 1
    if "authors" in section.fields:
        return ASIDE if adjoins else HEADING  # an affiliation
    return "authors" if prose.is_byline(piece.text) and (adjoins or "," in piece.text) else HEADING


def _is_only_buttons(text: str) -> bool:
    """As is "[PDF](...) | [Code](...)"."""
    return "](" in text and not without_links(text).strip(" |·/-")


def _opens_section(piece: Piece, section: _Section) -> bool:
    if piece.kind in (HEADING, RULE):
        return True
    if piece.kind == PROSE:
        if "abstract" not in section.fields or section.awaits_text:
            return False
        length = len(section.fields["abstract"]) + len(piece.text)
        return section.last_label != "abstract" or length > _LONGEST_ABSTRACT
    if piece.kind == "title" and (section.heading or section.has_text):
        return True
    if piece.kind == "abstract" and section.paragraphs and not section.is_titled:
        return True
    return piece.kind in section.fields and piece.kind not in (ASIDE, "url")


def _heads_a_list(
    section: _Section, following: _Section, opens_file: bool, has_titles: bool
) -> bool:
    """Whether a section's heading is that of a list or a topic, and not the title of a paper."""
    assert section.heading
    heading, below = section.heading, following.heading
    if prose.names_a_list(heading.text):
        return True
    if "abstract" in section.fields:
        return False
    is_above = bool(below and heading.level and not 0 < below.level <= heading.level)
    if not section.paragraphs:
        is_dated = len(heading.text.split()) <= 4 and bool(venue_and_year(heading.text)[1])
        return opens_file or is_above or is_dated or "title" in following.fields
    if opens_file and is_above and _is_preface(section):
        return True
    if len(section.paragraphs) == 1:
        return False
    is_long = _length(section) > _LONGEST_ABSTRACT
    if len(heading.text.split()) <= 3 and ":" not in heading.text:  # a topic, such as "Safety"
        return is_long or not has_titles
    is_list = is_long or len(section.paragraphs) > 2 or bool(venue_and_year(heading.text)[1])
    return opens_file and is_list and not following.is_titled


def _is_title_of_file(first: _Section, following: _Section) -> bool:
    """Whether the first heading has no papers of its own: the next one is of its level."""
    if not first.heading or not following.heading or first.has_text:
        return False
    return following.heading.level == first.heading.level


def _is_preface(section: _Section) -> bool:
    text = " ".join(paragraph.text for paragraph in section.paragraphs)
    is_brief = 0 < len(text) < _LONGEST_PREFACE
    return is_brief and not section.fields and not prose.speaks_as_a_paper(text)


def _length(section: _Section) -> int:
    return sum(len(paragraph.text) for paragraph in section.paragraphs)


def _papers(
    section: _Section, shared: dict[str, object], source: Source, *, alone: bool
) -> Iterator[Paper | Skipped]:
    fields = shared | section.fields
    if section.heading:
        fields = {"title": section.heading.text} | fields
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
