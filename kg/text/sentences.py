"""Where a text's sentences are. What stands before the first line break is a title, and whole."""

import re
from itertools import chain

from kg.records import Span

_SENTENCE_END = re.compile(r"""[.?!]["”’')]? (?=[^\sa-z]|[a-z]{1,9}[A-Z0-9])|\n""")
# Some sources drop a line break and put no space in its place: "a hard task.We propose".
_GLUED_END = re.compile(
    r"""(?<=[\w)\]%"”'’]{2})[.?!]["”’')]?(?=[A-Z][a-z]+[ ,:'’-]|A [a-z])"""
    r"""|(?:(?<=[ -][a-z]{2})|(?<=[a-z]{5})|(?<=[A-Z]s)|(?<=\)))[.?!](?=[A-Z][\w-]+,? [a-z])"""
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs|v\.s|al|cf|Dr|Mr|Ms|St|Fig|Eq|resp|approx|a\.k\.a|w\.r\.t|i\.i\.d|U\.S))$"
)
_ADDRESS = re.compile(r"://|www\.|\.(?:com|org|io)/|@")
_LAST_WORD, _FIRST_WORD = re.compile(r"\w*$"), re.compile(r"\w*")
_LONGEST_WORD = 200


def split_sentences(text: str) -> list[Span]:
    body = max(text.find("\n"), 0)
    glued = (stop for stop in _GLUED_END.finditer(text, body) if not _is_inside_name(stop))
    cuts = sorted(
        stop.end()
        for stop in chain(_SENTENCE_END.finditer(text, body), glued)
        if stop[0] == "\n" or not _ABBREVIATION.search(text, max(stop.start() - 8, 0), stop.start())
    )
    spans = []
    for begin, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[begin:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), begin + len(piece.rstrip())))
    return spans


def _is_inside_name(stop: re.Match[str]) -> bool:
    """Whether a full stop is part of an address, or of a name that the text repeats (Vue.Ai)."""
    text = stop.string
    before = text[max(stop.start() - _LONGEST_WORD, 0) : stop.start()].rpartition(" ")[2]
    left, right = _LAST_WORD.search(before), _FIRST_WORD.match(text, stop.end())
    assert left and right
    is_repeated = bool(left[0]) and text.count(left[0] + stop[0] + right[0]) > 1
    return is_repeated or bool(_ADDRESS.search(before))


def sentence_with(text: str, *pieces: str) -> Span:
    """The first of the sentences that hold the most of these pieces."""

    def held(span: Span) -> int:
        return sum(piece in text[slice(*span)] for piece in pieces)

    return max(split_sentences(text), key=held)
