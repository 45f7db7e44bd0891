"""Readable ids that never collide and seldom change. docs/joining.md says when they do."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container

from kg.resolve.entities import Entity
from kg.resolve.occurrences import ANONYMOUS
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
_HASHES = re.compile(r"(?:-[0-9a-f]{6})+$")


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


def unused(wanted: str, is_taken: Callable[[str], bool], salt: str) -> str:
    while is_taken(wanted):
        wanted = f"{wanted}-{digest(salt)[:6]}"
    return wanted


def stem_of_id(own_id: str) -> str:
    """Equal for ids that might collide, since they differ only in hashes."""
    return _HASHES.sub("", own_id)


def wanted_id(entity: Entity) -> str:
    first = entity.occurrences[0]
    if entity.entry:
        return entity.entry.id
    if entity.anonymous:
        return f"{first.paper}-method"
    if entity.is_coined:
        # From the proposing paper alone, whose spelling later papers cannot outvote.
        origin = next((one for one in entity.occurrences if one.is_coined), first)
        name = min(origin.short_forms or origin.names, key=len)
        return f"{slug(name)}-{digest(origin.paper)[:6]}"
    return slug(entity.name)


def give_ids(entities: dict[str, Entity], papers: Container[str], reserved: Container[str]) -> None:
    """Each entity's `id` is the one that it wants. Call this before renaming, which moves no id."""
    wanted = Counter(entity.id for entity in entities.values() if not entity.anonymous)
    given: set[str] = set()

    def is_taken(own_id: str) -> bool:
        return own_id in given or own_id in papers

    for node in sorted(entities, key=lambda n: (not entities[n].entry, entities[n].anonymous, n)):
        entity = entities[node]
        if not (entity.entry or entity.anonymous) and (
            wanted[entity.id] > 1 or entity.id in reserved
        ):
            entity.id = f"{entity.id}-{digest(node)[:6]}"
        entity.id = unused(entity.id, is_taken, node.removeprefix(ANONYMOUS))
        given.add(entity.id)
