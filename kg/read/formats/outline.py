"""The lines of a text or Markdown file as headings, rules, labelled fields and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from statistics import median_high

from kg.read.formats import prose
from kg.read.markup.markdown import unescaped
from kg.read.markup.tags import without_buttons

HEADING, RULE, PROSE, ASIDE = "heading", "rule", "prose", "aside"
_LABELS = {
    "title": "title|paper title|标题|题目",
    "abstract": "abstract|摘要",
    "authors": r"authors?|author\(s\)|作者",
    "venue": "venue|conference|journal|published in",
    "year": "year|date|published|publication date|publish date",
    "url": "(?:(?:arxiv|paper|pdf|openreview) )?(?:url|link)|openreview|pdf",
    "doi": "doi",
    "arxiv": "arxiv",
    "id": "id",
    ASIDE: "keywords?|index terms|tl;?dr|tags|subjects|categories|comments|关键词",
}
_LABEL = re.compile(
    r"(?:[-*+] |#{1,6} |\d{1,5}[.)] )?[*_]{0,2}(?:"
    + "|".join(f"(?P<{field}>{names})" for field, names in _LABELS.items())
    + r")(?: \d{1,5})?(?:[*_]{0,2} ?[:：—](?:\*\*|__)?|[*_]{0,2}$|\.\*\*)",
    re.IGNORECASE,
)
_MARKDOWN_HEADING = re.compile(r"(#{1,6}) (.*)")
_RULE = re.compile(r"(?:[-=*_~—] ?){3,}|[#*=\- ]{0,9}(?i:paper|论文) ?#?\d{1,5}[:.*=\- ]{0,9}")
_FURNITURE = re.compile(
    r"(?:</?(?:div|p|br|hr|a|img|center)\b[^<>]*> ?)+|```\w*|<!--[^<>]*-->"
    r"|(?:[-*+] |\d+\. )?\(?\[[^\[\]]*\]\(#[^()]*\).{0,30}"  # a line of the contents
    r"|(?:\[?!\[[^\[\]]*\]\([^()]*\)(?:\]\([^()]*\))? ?)+"  # pictures and badges
    r"|\|.*\|"  # a table's row
)
_WORDS = re.compile(r"(?: [^\s/]+){3,}")
_FOLD = re.compile(r"</?(?:details|summary)\b[^<>]*>")
_FRONT_MATTER = re.compile(
    r"\A---\n(?=[a-z])(?:[a-z][\w-]*:.*\n|[ -] .*\n){1,100}+---$", re.MULTILINE
)
_QUOTED_VALUE = re.compile(r""": (["'])(.*)\1$""")
_CITATION = re.compile(r"^ *```\w*\s+@\w+\{[^`]{1,5000}```", re.MULTILINE)
_BULLETS = ("- ", "* ")
_WIDEST_WRAP = 200
_MOST_TITLE_LINES = 3
WHOLE_ABSTRACT = 600
_NEARLY_ALL = 0.9


@dataclass(slots=True)
class Piece:
    """`kind` is HEADING, RULE, PROSE or the field that a label names."""

    kind: str
    text: str
    line: int
    level: int = 0  # of a Markdown heading
    indented: bool = False


@dataclass(frozen=True, slots=True)
class _Layout:
    width: int  # at which the file's paragraphs are wrapped; 0 if they are not
    parted: bool  # whether blank lines part the papers, so that a line break does not
    exact: bool = False  # whether a program filled each line, counting its characters
    titled: bool = False  # whether nearly every paragraph has a title right above it

    def has_room(self, line: Piece, following: Piece) -> bool:
        """Whether `line` ends by choice: a wrapped one ends only if the next word does not fit."""
        room = self.width if self.exact else self.width * 0.8
        return not self.width or _needed(line, following) <= room or len(line.text) > self.width + 2


def _needed(line: Piece, following: Piece) -> int:
    return len(line.text) + 1 + len(following.text.partition(" ")[0])


def outline(text: str) -> list[Piece]:
    text = _CITATION.sub(_blank_lines, _FRONT_MATTER.sub(_front_matter, text))
    blocks = list(_blocks(unescaped(text)))
    layout = _layout(blocks)
    return [piece for block in blocks for piece in _pieces(block, layout)]


def _blank_lines(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _front_matter(match: re.Match[str]) -> str:
    """It tells of the one paper of a note, or else of the page that its headings make."""
    if "\n#" in match.string:
        return _blank_lines(match)
    lines = (_QUOTED_VALUE.sub(r": \2", line) for line in match[0].split("\n"))
    return "\n".join(line if _LABEL.match(line) else "" for line in lines)


def _layout(blocks: list[list[Piece]]) -> _Layout:
    wraps = [width for block in blocks if (width := _wrap_width(block))]
    with_prose = [block for block in blocks if any(map(_is_prose, block))]
    is_wrapped = len(wraps) * 2 >= len(with_prose) > 0
    layout = _Layout(median_high(wraps) if is_wrapped else 0, len(with_prose) > 1)
    if not layout.width:
        return layout
    run_on = [pair for block in blocks for pair in pairwise(block) if _runs_on(*pair)]
    full = sum(_needed(*pair) > layout.width for pair in run_on)
    layout = replace(layout, exact=full * 50 >= len(run_on) * 49 > 1000)
    titled = sum(bool(_title_lines(block[: _MOST_TITLE_LINES + 1], layout)) for block in with_prose)
    return replace(layout, titled=titled >= len(with_prose) * _NEARLY_ALL)


def _blocks(text: str) -> Iterator[list[Piece]]:
    """The runs of lines between blank ones."""
    block: list[Piece] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        previous = block[-1] if block else None
        piece = _classify(line, number, previous)
        if piece and previous and len(block) == 1 and _underlines(piece, previous):
            previous.kind, previous.level = HEADING, 1 + piece.text.startswith("-")
        elif piece:
            block.append(piece)
        elif block:
            yield block
            block = []


def _classify(line: str, number: int, previous: Piece | None) -> Piece | None:
    text = " ".join(line.split())
    if "<" in text:
        text = _FOLD.sub(" ", without_buttons(text)).strip()
    if text.startswith("> ") or text == ">":
        text = text.lstrip("> ")
    if not text or _FURNITURE.fullmatch(text):
        return None
    if _RULE.fullmatch(text):
        return Piece(RULE, text, number)
    label = _LABEL.match(text)
    # "link: ..." or a lone "title" may be just the next line of a wrapped sentence.
    in_sentence = previous and previous.kind == PROSE and not prose.ends_sentence(previous.text)
    if label and previous and text[0].islower() and (in_sentence or label[0][-1] not in ":："):
        label = None
    if label and label.lastgroup == "url" and _WORDS.fullmatch(text, label.end()):
        label = None  # a title such as "PDF: Point Diffusion Fields"
    if label and label.lastgroup:
        return Piece(label.lastgroup, text[label.end() :].strip(), number)
    if heading := _MARKDOWN_HEADING.match(text):
        return Piece(HEADING, prose.unnumbered(heading[2].rstrip("# ")), number, len(heading[1]))
    return Piece(PROSE, text, number, indented=line[0].isspace())


def _underlines(rule: Piece, line: Piece) -> bool:
    is_underline = rule.kind == RULE and not rule.text.strip("=-")
    return is_underline and line.kind == PROSE and prose.could_be_title(line.text)


def _is_prose(line: Piece) -> bool:
    return line.kind == "abstract" or (line.kind == PROSE and not prose.could_be_title(line.text))


def _wrap_width(block: list[Piece]) -> int:
    """The longest line, if a sentence runs on from one line to the next."""
    width = max(len(line.text) for line in block)
    runs_on = any(_runs_on(*pair) for pair in pairwise(block))
    return width if runs_on and width <= _WIDEST_WRAP else 0


def _runs_on(line: Piece, following: Piece) -> bool:
    is_lower = following.kind == PROSE and following.text[0].islower()
    return is_lower and not prose.ends_sentence(line.text)


def _pieces(block: list[Piece], layout: _Layout) -> Iterator[Piece]:
    runs = [list(run) for _, run in groupby(block, lambda line: line.kind == PROSE)]
    label: Piece | None = None
    for run in runs:
        if run[0].kind == PROSE:
            rest = _continue_field(label, run, before_label=run is not runs[-1]) if label else run
            yield from _paragraphs(rest, layout)
        else:
            yield from run
            label = run[-1] if run[-1].kind in _LABELS else None


def _continue_field(label: Piece, lines: list[Piece], *, before_label: bool) -> list[Piece]:
    """Move into `label` the lines that continue its text, and return the others."""
    if label.kind == "abstract":
        previous, last = [label, *lines][-2:]
        is_next_title = prose.ends_sentence(previous.text) and prose.could_be_title(last.text)
        taken = len(lines) - (before_label and is_next_title)
    elif label.kind == "authors" and not label.text and lines[0].text.startswith(_BULLETS):
        names = list(takewhile(lambda line: line.text.startswith(_BULLETS), lines))
        label.text = "; ".join(line.text[2:] for line in names)
        return lines[len(names) :]
    elif before_label and not any(map(_is_prose, lines)):
        taken = len(lines)
    else:
        taken = 0 if label.text else 1
        while taken < len(lines) and lines[taken].text[0].islower():
            taken += 1
    label.text = prose.unwrapped([label.text, *(line.text for line in lines[:taken])])
    return lines[taken:]


def _paragraphs(lines: list[Piece], layout: _Layout) -> Iterator[Piece]:
    at = 0
    while at < len(lines):
        title_lines = _title_lines(lines[at : at + _MOST_TITLE_LINES + 1], layout)
        layout = replace(layout, titled=False)  # only the first line is expected to be one
        end = at + (title_lines or 1)
        while not title_lines and end < len(lines) and not _breaks(lines, at, end, layout):
            end += 1
        text = prose.unnumbered(prose.unwrapped([line.text for line in lines[at:end]]))
        yield Piece(HEADING if title_lines else PROSE, text, lines[at].line)
        at = end


def _title_lines(lines: list[Piece], layout: _Layout) -> int:
    """How many of these lines, from the first on, make a title; 0 if they start a paragraph."""
    by_words = by_habit = 0
    for count in range(1, min(len(lines), _MOST_TITLE_LINES if layout.width else 1) + 1):
        title = " ".join(line.text for line in lines[:count])
        if not prose.could_be_title(title):
            break
        if count == len(lines):
            return count
        last, following = lines[count - 1 : count + 1]
        if prose.continues_sentence(following.text) or prose.breaks_off(last.text):
            continue
        if layout.has_room(last, following):
            return count
        if prose.turns_to_prose(title, following.text):
            by_words = by_words or count
        elif layout.titled and following.text[0].isupper() and not prose.opens_prose(title):
            by_habit = by_habit or count
    return by_words or by_habit


def _breaks(lines: list[Piece], start: int, at: int, layout: _Layout) -> bool:
    """Whether the paragraph that began at `start` ends before the line `at`."""
    first, previous, line = lines[start], lines[at - 1], lines[at]
    if line.text[0].islower() and layout.width:
        return False
    if not prose.ends_sentence(previous.text):
        return not layout.width and not layout.parted and len(previous.text) > _WIDEST_WRAP
    if layout.parted:
        is_heading = prose.names_a_list(line.text) and prose.could_be_title(line.text)
        are_whole = len(lines) > 3 and min(len(previous.text), len(line.text)) > WHOLE_ABSTRACT
        return is_heading or are_whole
    is_next_item = prose.NUMBERING.match(first.text) and prose.NUMBERING.match(line.text)
    return (
        bool(is_next_item) or line.indented > previous.indented or layout.has_room(previous, line)
    )
