"""Inline Markdown and typewriter quotes. A mark without its partner, as in A* or x_i, stays."""

import re

from kg.read.markup.masking import mask
from kg.read.markup.tags import linked

# Authors leave the scheme out. A host is then told from [a, b](x.y) by its ending or its path.
_HOST = r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,4}\.(?:(?:com|org|net|edu|io|ai)\b|[a-z]{2,6}/)"
_LINK = re.compile(rf"\[([^\[\]]{{0,500}})\] ?\((?=https?://|www\.|{_HOST})([^\s()]{{1,500}})\)")
_CODE = re.compile(r"(?<!`)`((?:[^`']|'(?=\w)){1,200})`(?!`)")
_DOUBLE_CODE = re.compile(r"``([^`'\"”]{1,200})``")
_OPENING_QUOTE = re.compile(r"(?<![\w`])`(?=[^`]{1,200}?['’])")
_CLOSING_QUOTES = re.compile(r"(?<!\b[a-z])''(?!')|(?<=[A-Za-z] [a-z])''(?![('])")
_MARKS = re.compile(r"\*+|_+")
_LONGEST_RUN = 3
_ESCAPED = re.compile(r"\\([\\_*\[\]()~`>#+=|{}.!-])")
_STOP_OR_HYPHEN = re.compile(r"\\?(?:\.(?!\S)|(?<=[\w\\])-(?=\w))")


def unescaped(text: str) -> str:
    """Undo the work of a program that put a backslash before every mark, full stops included."""
    if "\\." not in text and "\\-" not in text:
        return text
    escaped = [mark[0] == "\\" for mark in _STOP_OR_HYPHEN.findall(text)]
    return _ESCAPED.sub(r"\1", text) if sum(escaped) * 2 > len(escaped) else text


def from_markdown(text: str) -> str:
    if "](" in text or "] (" in text:
        text = _LINK.sub(lambda match: linked(match[1], match[2]), text)
    if "`" in text:
        text = _DOUBLE_CODE.sub(r'"\1"', text)
        text = _CODE.sub(lambda match: mask(match[1]), text).replace("``", '"')
        text = _OPENING_QUOTE.sub("'", text)
    if "''" in text:
        text = _CLOSING_QUOTES.sub('"', text)
    return _without_emphasis(text) if "*" in text or "_" in text else text


def _without_emphasis(text: str) -> str:
    """Pair each closing run of marks with the nearest open one, much as CommonMark does."""
    pieces: list[str] = []
    waiting: dict[str, list[int]] = {"*": [], "_": []}  # the places of open runs in `pieces`
    done = 0
    for match in _MARKS.finditer(text):
        start, end = match.span()
        run, openers = match[0], waiting[match[0][0]]
        opens, closes = _sides(run, text[start - 1 : start] or " ", text[end : end + 1] or " ")
        pieces.append(text[done:start])
        done = end
        while run and closes and openers:
            opener = pieces[openers[-1]]
            if opens and len(opener) + len(run) == _LONGEST_RUN:
                break  # * inside **, or the reverse, starts its own pair
            if len(opener) == 2 and len(run) == 1:
                break  # the star of a name, as in **A* search**
            paired = min(len(opener), len(run))
            pieces[openers[-1]], run = opener[paired:], run[paired:]
            if paired == len(opener):
                openers.pop()
        if run and opens:
            openers.append(len(pieces))
        pieces.append(run)
    return "".join(pieces) + text[done:]


def _sides(run: str, before: str, after: str) -> tuple[bool, bool]:
    """Whether a run of marks can open emphasis, and whether it can close it."""
    if run[0] == "_":
        opens = not before.isalnum() and before not in ")]|" and after not in " ,.;)"
        return opens and len(run) < _LONGEST_RUN, before != " " and not after.isalnum()
    if before.isdigit() and after.isdigit():  # 2*3 or 2**10
        return False, False
    if len(run) > 1:
        return True, True
    opens = not before.isalnum() and before not in "^)]" and after not in " ,.;)"
    return opens, before not in " ^"
