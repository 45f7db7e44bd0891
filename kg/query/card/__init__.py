"""The card that `kg show` prints: most of what the graph knows of one entity, topic or paper."""

import textwrap

from kg.query.card.entity import entity_card
from kg.query.card.paper import paper_card
from kg.query.card.topic import topic_card
from kg.query.cypher.embedded import run_embedded
from kg.query.parameters import also
from kg.query.table.cells import printable
from kg.query.table.rows import Rows
from kg.schema import ENTITY_TYPES
from kg.store.name_index import open_names
from kg.store.snapshot import Snapshot

_SECONDS = 600
_CARDS = {"Paper": paper_card, "Topic": topic_card}


def card(snapshot: Snapshot, name: str, width: int | None) -> str:
    with open_names(snapshot) as names:
        meant, *others = names.find(name, (*ENTITY_TYPES, "Topic", "Paper"))

    def ask(text: str) -> Rows:
        return run_embedded(snapshot, text, {"id": meant.id}, _SECONDS)

    sections = list(_CARDS.get(meant.type, entity_card)(ask, meant))
    if namesakes := [
        other for other in others if (other.type == "Paper") == (meant.type == "Paper")
    ]:
        sections[0][1].append(also(namesakes))
    sections.append(("Missing", snapshot.lacking))
    return "\n\n".join(
        "\n".join([_wrapped(heading, "", width), *(_wrapped(line, "  ", width) for line in lines)])
        for heading, lines in sections
        if lines
    )


def _wrapped(line: str, indent: str, width: int | None) -> str:
    indent += " " * (len(line) - len(line.lstrip(" ")))
    line = printable(line).strip()
    if width is None:
        return indent + line
    hanging = indent + "    "
    return textwrap.fill(
        line,
        max(width, 20),
        initial_indent=indent,
        subsequent_indent=hanging,
        break_on_hyphens=False,
    )
