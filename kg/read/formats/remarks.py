"""Short lines between a paper's marked title and its abstract, which look like titles too."""

import re
from collections import Counter

from kg.read.formats import prose
from kg.read.formats.outline import ASIDE, HEADING, Piece

_OWN_LABEL = re.compile(r"[*_]{0,2}(\w[\w /-]{1,24})[*_]{0,2}[:：]")
_WORDS_OF_A_TOPIC = 3


def without_remarks(pieces: list[Piece]) -> list[Piece]:
    """Make asides of such lines as "Main category: cs.LG", where the file marks its titles."""
    entries = _entries(pieces)
    uses = [Counter(filter(None, map(_label, entry[1:]))) for entry in entries]
    spread = Counter(label for counts in uses for label in counts)
    repeated = {label for counts in uses for label, count in counts.items() if count > 1}
    # A label that stands once under most titles is a field, unlike the "Position:" of some titles.
    fields = {label for label, count in spread.items() if count > max(len(entries) / 2, 1)}
    for entry in entries:
        abstract = _only_abstract(entry)
        for place, piece in enumerate(entry[1:], 1):
            is_remark = place < abstract and not (place == 1 and prose.is_byline(piece.text))
            if piece.kind == HEADING and (is_remark or _label(piece) in fields - repeated):
                piece.kind = ASIDE
    return pieces


def _entries(pieces: list[Piece]) -> list[list[Piece]]:
    """Each Markdown heading or labelled title that has text of its own, with that text."""
    entries: list[list[Piece]] = []
    for piece in pieces:
        if piece.level or piece.kind == "title":
            entries.append([piece])
        elif entries:
            entries[-1].append(piece)
    return [entry for entry in entries if entry[1:]]


def _label(piece: Piece) -> str | None:
    label = _OWN_LABEL.match(piece.text) if piece.kind == HEADING else None
    return label[1] if label else None


def _only_abstract(entry: list[Piece]) -> int:
    """The place of the one labelled abstract under a paper's title; 0 if there is no such thing."""
    title = entry[0]
    is_topic = title.level and (
        len(title.text.split()) <= _WORDS_OF_A_TOPIC or prose.names_a_list(title.text)
    )
    places = [place for place, piece in enumerate(entry) if piece.kind == "abstract"]
    return places[0] if len(places) == 1 and not is_topic else 0
