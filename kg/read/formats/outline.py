"""The lines of a text or Markdown file as headings, rules, labelled fields and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from kg.read.identifiers import known_venue, venue_and_year

HEADING, RULE, PROSE = "heading", "rule", "prose"
_LABELS = {
    "title": "title|paper title|标题|题目",
    "abstract": "abstract|摘要",
    "authors": r"authors?|author\(s\)|作者",
    "venue": "venue|conference|journal",
    "year": "year|date|published",
    "url": "url|link|openreview|pdf",
    "doi": "doi",
    "arxiv": "arxiv",
    "id": "id",
    "aside": "keywords?|index terms|tl;?dr|tags|subjects|categories|comments|notes?|关键词",
}
_LABEL = re.compile(
    r"(?:[-*+] |#{1,6} |\d{1,5}[.)] )?[*_]{0,2}(?:"
    + "|".join(f"(?P<{field}>{names})" for field, names in _LABELS.items())
    + r")(?: \d{1,5})?(?:[*_]{0,2} ?[:：—](?:\*\*|__)?|\.?[*_]{0,2}$|\.\*\*)",
    re.IGNORECASE,
)
_MARKDOWN_HEADING = re.compile(r"(#{1,6}) (.*)")
_RULE = re.compile(r"(?:[-=*_~—] ?){3,}")
_FURNITURE = re.compile(
    r"</?(?:details|div|p|br|hr)\b[^<>]*>|<summary>[^<>]*</summary>|```\w*|<!--[^<>]*-->"
)
_NUMBERING = re.compile(r"(?:\d{1,5}[.)]|\[\d{1,5}\]|[-*+•]) ")
_SENTENCE_END = re.compile(r"[.!?。][\"'”’)\]}*_$]{0,3}$")
_SECOND_SENTENCE = re.compile(r"[a-z)]{2}[.!?] [A-Z][a-z]* [a-z]")
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e (?:propose|present|introduce|show|study)|[Tt]his paper)\b")
_LIST_WORDS = re.compile(
    r"\b(?:papers|abstracts|reading|list|accepted|bibliography|proceedings|collection)\b|论文|論文",
    re.IGNORECASE,
)
_WORD = re.compile(r"[A-Za-z]{3,}")
_LONGEST_TITLE = 250
_WIDEST_WRAP = 200


@dataclass(slots=True)
class Piece:
    """`kind` is HEADING, RULE, PROSE or the field that a label names."""

    kind: str
    text: str
    line: int
    level: int = 0  # of a Markdown heading


def outline(text: str) -> list[Piece]:
    lines = [_classify(line, number) for number, line in enumerate(text.split("\n"), 1)]
    blocks = [
        [line for line in block if line]
        for filled, block in groupby(lines, lambda line: line is not None)
        if filled
    ]
    # Where blank lines part the papers, a line break is only a line break.
    parted = sum(any(_is_prose(line) for line in block) for block in blocks) > 1
    return [piece for block in blocks for piece in _pieces(block, parted)]


def names_a_list(text: str) -> bool:
    """Whether a line is plainly a heading such as "ICLR 2025 Papers", and so no paper's title."""
    if len(text) > _LONGEST_TITLE:
        return False
    venue, year = venue_and_year(text)
    other_words = len(_WORD.findall(_LIST_WORDS.sub("", text))) - bool(venue)
    if venue and year:
        return other_words <= (3 if known_venue(text) or _LIST_WORDS.search(text) else 0)
    return bool(venue or year or _LIST_WORDS.search(text)) and other_words <= 1


def _classify(line: str, number: int) -> Piece | None:
    text = line.strip()
    if text.startswith(("> ", ">\t")) or text == ">":
        text = text.lstrip("> \t")
    if not text or _FURNITURE.fullmatch(text):
        return None
    if _RULE.fullmatch(text):
        return Piece(RULE, text, number)
    label = _LABEL.match(text)
    # Without a colon, a lone "title" or "date" is the last word of a wrapped paragraph.
    if label and label.lastgroup and (not text[0].islower() or label[0][-1] in ":："):
        return Piece(label.lastgroup, text[label.end() :].strip(), number)
    if heading := _MARKDOWN_HEADING.match(text):
        return Piece(HEADING, unnumbered(heading[2].rstrip("# ")), number, len(heading[1]))
    return Piece(PROSE, text, number)


def unnumbered(text: str) -> str:
    number = _NUMBERING.match(text)
    return text[number.end() :] if number else text


def _is_prose(line: Piece) -> bool:
    return line.kind == "abstract" or (line.kind == PROSE and not _could_be_title(line.text))


def _could_be_title(text: str) -> bool:
    if len(text) > _LONGEST_TITLE or _SECOND_SENTENCE.search(text) or _FIRST_PERSON.search(text):
        return False
    if text.rstrip("\"'”’)*_").endswith((".", "。")):
        return _is_title_case(text)
    return "://" not in text or text.startswith("[")


def _is_title_case(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3]
    return len(words) > 2 and sum(word[0].islower() for word in words) * 5 <= len(words)


def _pieces(block: list[Piece], parted: bool) -> Iterator[Piece]:
    """The pieces in a run of lines that has no blank line."""
    runs = [list(run) for _, run in groupby(block, lambda line: line.kind == PROSE)]
    opened: Piece | None = None  # a label, whose text may go on in the next lines
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        if run[0].kind != PROSE:
            yield from run
            opened = run[-1] if run[-1].kind in _LABELS else None
            continue
        if opened:
            run = _continue_field(opened, run, before_label=bool(following))
        if following and following[0].kind == RULE and _is_underlined(run, following[0]):
            following[0].kind, following[0].text = "aside", ""
        yield from _paragraphs(run, parted)


def _is_underlined(lines: list[Piece], rule: Piece) -> bool:
    return len(lines) == 1 and rule.text[0] in "=-" and _could_be_title(lines[0].text)


def _continue_field(field: Piece, lines: list[Piece], *, before_label: bool) -> list[Piece]:
    """Move into `field` the lines that continue it, and return the others."""
    if field.kind == "abstract":
        ends_in_title = before_label and len(lines) > 1 and _starts_anew(lines[-2], lines[-1])
        taken = len(lines) - ends_in_title
    elif before_label and not any(_SECOND_SENTENCE.search(line.text) for line in lines):
        taken = len(lines)
    else:
        taken = 0 if field.text else 1
    field.text = unwrapped([field.text, *(line.text for line in lines[:taken])])
    return lines[taken:]


def _starts_anew(previous: Piece, line: Piece) -> bool:
    return bool(_SENTENCE_END.search(previous.text)) and _could_be_title(line.text)


def _paragraphs(lines: list[Piece], parted: bool) -> Iterator[Piece]:
    if not lines:
        return
    width = max(len(line.text) for line in lines)
    finished = [bool(_SENTENCE_END.search(line.text)) for line in lines if _is_prose(line)]
    wrapped = width <= _WIDEST_WRAP and any(line.text[0].islower() for line in lines[1:])
    wrapped = wrapped and not (len(finished) == len(lines) and all(finished))
    held: list[Piece] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        may_start = not held or (not wrapped and _starts_anew(held[-1], line))
        if held and not may_start and names_a_list(line.text) and _starts_anew(held[-1], line):
            may_start = True
        if may_start and _is_title(line, following, width, wrapped, after_prose=bool(held)):
            yield from _joined(held)
            held = []
            yield Piece(HEADING, unnumbered(line.text), line.line)
            continue
        if held and not wrapped and not line.text[0].islower() and _parts(line, parted, lines):
            yield from _joined(held)
            held = []
        held.append(line)
    yield from _joined(held)


def _parts(line: Piece, parted: bool, block: list[Piece]) -> bool:
    """Whether an unwrapped line starts another abstract, and not a paragraph of the same one."""
    if not parted:
        return True
    return len(block) > 2 and all(len(each.text) > 600 for each in (line, block[1], block[-1]))


def _is_title(
    line: Piece, following: Piece | None, width: int, wrapped: bool, *, after_prose: bool
) -> bool:
    if names_a_list(line.text) and _could_be_title(line.text):
        return True
    if not _could_be_title(line.text) or (after_prose and _NUMBERING.match(line.text)):
        return False
    if following is None:
        return not after_prose
    if following.text[0].islower() or line.text.endswith((",", ":")):
        return False
    # A wrapped line ends only where the next word would not have fitted.
    had_room = len(line.text) + len(following.text.split()[0]) + 1 < width * 0.9
    return not wrapped or had_room or _is_title_case(line.text)


def _joined(lines: list[Piece]) -> Iterator[Piece]:
    if lines:
        yield Piece(PROSE, unnumbered(unwrapped([line.text for line in lines])), lines[0].line)


def unwrapped(lines: list[str]) -> str:
    """A line that ends in a hyphen was broken inside a compound, as "state-" "of-the-art"."""
    pieces = []
    for line, following in pairwise([*lines, ""]):
        in_word = line[-1:] == "-" and line[-2:-1].isalnum()
        suspended = following.startswith(("and ", "or ", "to "))
        pieces.append(line if in_word and not suspended else f"{line} ")
    return "".join(pieces).strip()
