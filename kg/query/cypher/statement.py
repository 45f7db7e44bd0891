"""What can be told from the text of a Cypher query, before an engine sees it."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from kg.errors import KGError
from kg.query.cypher.parsing.tokens import find_tokens
from kg.schema import EDGES, NODES
from kg.text.suggestions import nearest_names

LABELS = (*NODES, "Entity")

_NAME = re.compile(r"`|[^\W\d]")


def _tokens(text: str) -> list[str]:
    return [token[0] for token in find_tokens(text)]


def parameters_in(text: str) -> list[str]:
    return list(dict.fromkeys(token[1:] for token in _tokens(text) if re.match(r"\$\w", token)))


def check_statement(text: str) -> None:
    """Refuse what the embedded engine would do without a word, though no question needs it."""
    words = [token.upper() for token in _tokens(text)]
    while words and words[-1] == ";":
        words.pop()
    if not words:
        raise KGError("The query is empty. `kg query --list` shows the ready questions.")
    if ";" in words:
        raise KGError("The query holds several statements. Give one at a time.")
    pairs = set(pairwise(words))
    if ("LOAD", "CSV") in pairs:
        raise KGError("LOAD CSV is not allowed: a query reads the graph and nothing else.")
    if ("FORMAT", "CSV") in pairs:
        raise KGError("FORMAT CSV is not Cypher. Use --format csv.")


def _labels_and_edge_types(text: str) -> Iterator[str]:
    brackets = [""]
    in_expression = False  # after a colon, and for as long as names and operators alternate
    for before, token in pairwise(["", *_tokens(text)]):
        if token in ("(", "[", "{"):
            brackets.append("-[" if (before, token) == ("-", "[") else token)
        elif token in (")", "]", "}") and len(brackets) > 1:
            brackets.pop()
        if token == ":":
            in_expression = brackets[-1] != "{"
        elif in_expression and before in (":", "|", "&", "!") and _NAME.match(token):
            yield token.strip("`")
        elif token not in ("&", "!") and not (token == "|" and brackets[-1] in ("(", "-[")):
            in_expression = False


def check_names(text: str, also_known: Collection[str] = ()) -> None:
    """A label or edge type that exists nowhere is a slip, and would only give an empty table."""
    known = [*LABELS, *EDGES, *also_known]
    for name in _labels_and_edge_types(text):
        if name not in known:
            nearest = nearest_names(name, known, 2)
            hint = (
                f"Did you mean {' or '.join(nearest)}?"
                if nearest
                else f"The labels: {', '.join(LABELS)}. The edge types: {', '.join(EDGES)}."
            )
            raise KGError(f'There is no label or edge type "{name}". {hint}')


def too_slow(seconds: float) -> KGError:
    return KGError(
        f"The query was stopped after {seconds:g} seconds. Narrow it, or raise --timeout."
    )
