"""Where a text's sentences are. What stands before the first line break is a title, and whole."""

import re

from kg.records import Span

_SENTENCE_END = re.compile(r"""[.?!]["”’')]? (?=[^\sa-z]|[a-z]{1,9}[A-Z0-9])|\n""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs|v\.s|al|cf|Dr|Mr|Ms|St|Fig|Eq|resp|approx|a\.k\.a|w\.r\.t|i\.i\.d|U\.S))$"
)


def split_sentences(text: str) -> list[Span]:
    title_end = text.find("\n")
    cuts = [
        stop.end()
        for stop in _SENTENCE_END.finditer(text, max(title_end, 0))
        if stop[0] == "\n" or not _ABBREVIATION.search(text, max(stop.start() - 8, 0), stop.start())
    ]
    spans = []
    for begin, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[begin:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), begin + len(piece.rstrip())))
    return spans


def sentence_with(text: str, *pieces: str) -> Span:
    """The first of the sentences that hold the most of these pieces."""

    def held(span: Span) -> int:
        return sum(piece in text[slice(*span)] for piece in pieces)

    return max(split_sentences(text), key=held)
