"""The tables of a Markdown file, each with its own header. Quotes in them are text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kg.read.columns import Columns
from kg.read.formats import prose
from kg.read.formats.headings import Headings
from kg.read.formats.rows import Row, read_tables
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

_RULE = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:?)?")
_PIPE = re.compile(r"(?<!\\)\|")
_PADDED_PIPE = re.compile(r"(?<= )\|(?= )")
_WORDS_BEFORE_A_BAR = 5  # in an abstract; with fewer, another cell has shifted it
_HEADING = re.compile(r"(#{1,6}) (.*)")
_SHORTEST_ABSTRACT = 400


def has_table(start: str) -> bool:
    return bool(_headers(start))


def is_table_of_papers(start: str, columns: Columns) -> bool:
    """A table may also just list the papers whose abstracts follow as prose."""
    if any("abstract" in columns.match(header) for header in _headers(start)):
        return True
    return not any(_could_be_abstract(line) for line in start.split("\n") if "|" not in line)


def _headers(start: str) -> list[list[str]]:
    lines = map(str.strip, start.split("\n"))
    return [_cells(line) for line, below in pairwise(lines) if _RULE.fullmatch(below)]


def _could_be_abstract(line: str) -> bool:
    return len(line) > _SHORTEST_ABSTRACT or prose.speaks_as_a_paper(line)


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    headings = Headings()
    tables: dict[str, list[Row]] = {}
    rows: list[Row] = []  # of the latest table, from its header on
    lines = [line.strip().strip("\0") for line in source.text().split("\n")]
    for number, (line, below) in enumerate(pairwise([*lines, ""]), 1):
        place = source.place(number)
        if heading := _HEADING.match(line):
            headings.enter(heading[2], len(heading[1]))
        elif _RULE.fullmatch(line):
            continue
        elif _RULE.fullmatch(below):
            rows = tables[place] = [Row(place, _cells(line))]
        elif rows and (line.startswith("|") or line.count("|") >= len(rows[0].cells) - 1 > 0):
            if cells := _fitted(line, rows[0].cells, records.columns):
                rows.append(Row(place, cells, headings.shared()))
            else:
                yield Skipped(place, "more cells than its header: write a bar in a text as \\|")
        elif _could_be_abstract(line):
            yield Skipped(place, "text outside the tables")
    yield from read_tables(tables, records)


def _cells(line: str) -> list[str]:
    return _PIPE.split(line.removeprefix("|").removesuffix("|"))


def _fitted(line: str, header: list[str], columns: Columns) -> list[str]:
    """Scripts seldom escape the bars of P(y|x) or |S|. No cells where the borders are a guess."""
    cells = _cells(line)
    spare, names = len(cells) - len(header), columns.match(header).get("abstract")
    if spare > 0 and names:
        padded = _PADDED_PIPE.split(line.removeprefix("|").removesuffix("|"))
        first = header.index(names[0])
        if len(padded) == len(header) and not line.startswith(f"|{cells[0].strip()}"):
            cells = padded
        elif cells[first].strip().count(" ") < _WORDS_BEFORE_A_BAR:
            return []
        elif not prose.ends_sentence(cells[first].strip()):
            cells[first : first + spare + 1] = ["|".join(cells[first : first + spare + 1])]
    return [cell.replace("\\|", "|") for cell in cells]
