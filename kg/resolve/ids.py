"""Readable ids that never collide and seldom change. docs/joining.md says when they do."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container

from kg.resolve.entities import Entity
from kg.store.identity import digest

_SIGNS = {
    "+": "plus",
    "%": "percent",
    "*": "star",
    "#": "sharp",
    "@": "at",
    "∇": "nabla",
    "∞": "inf",
}
_LONGEST = 60


def _spelt(letter: str) -> str:
    if letter in _SIGNS:
        return f" {_SIGNS[letter]} "
    name = unicodedata.name(letter, "")
    if name.startswith("GREEK") and letter.isalpha():
        return f" {name.split()[-1].lower()} "
    return "" if unicodedata.combining(letter) else letter


def slug(name: str) -> str:
    plain = name.lower()
    if not re.fullmatch(r"[a-z0-9 .-]*", plain):
        plain = "".join(map(_spelt, unicodedata.normalize("NFKD", name).lower()))
    return (
        "-".join(re.findall(r"\d+(?:\.\d+)+|[^\W_]+(?:\.\d+)*", plain))[:_LONGEST].strip("-.")
        or "entity"
    )


def unused(wanted: str, taken: Container[str], salt: str) -> str:
    while wanted in taken:
        wanted = f"{wanted}-{digest(salt)[:6]}"
    return wanted


def give_ids(entities: dict[str, Entity], taken: set[str], reserved: Container[str]) -> None:
    """Call this before renaming, so that a rename moves no id. The ids are added to `taken`."""
    for entity in entities.values():
        if entity.entry:
            entity.id = entity.entry.id
        elif entity.is_coined:
            # From the proposing paper alone, whose spelling later papers cannot outvote.
            origin = next(
                (one for one in entity.occurrences if one.is_coined), entity.occurrences[0]
            )
            name = min(origin.short_forms or origin.names, key=len)
            entity.id = f"{slug(name)}-{digest(origin.paper.id)[:6]}"
        else:
            entity.id = slug(entity.name)
    wanted = Counter(entity.id for entity in entities.values())
    for node, entity in sorted(entities.items(), key=lambda item: (not item[1].entry, item[0])):
        if not entity.entry and (wanted[entity.id] > 1 or entity.id in reserved):
            entity.id = f"{entity.id}-{digest(node)[:6]}"
        entity.id = unused(entity.id, taken, node)
        taken.add(entity.id)
