"""Finding an entity by a name that a person typed."""

import difflib
from collections import defaultdict
from collections.abc import Iterable

from kg.errors import KGError
from kg.records import GraphData
from kg.spelling import form_key


def nearest_names(name: str, names: Iterable[str], most: int = 5) -> list[str]:
    """Of `names`, given best first, those spelt most like `name` or holding it."""
    by_key: dict[str, str] = {}
    for known in names:
        by_key.setdefault(form_key(known), known)
    wanted = form_key(name)[:200]
    close = difflib.get_close_matches(wanted, by_key, most, 0.65)
    holding = [key for key in by_key if wanted and wanted in key][:most]
    return [by_key[key] for key in dict.fromkeys(close + holding)][:most]


def suggestion(name: str, names: Iterable[str]) -> str:
    nearest = nearest_names(name, names)
    return f" The nearest names: {', '.join(nearest)}." if nearest else ""


def find_entities(data: GraphData, name: str) -> list[str]:
    """The ids of the entities that `name` may mean, the likeliest first."""
    entities = [node for node in data.nodes if "aliases" in node.properties]
    entities.sort(key=lambda node: -node.properties["papers"])
    wanted = form_key(name)
    by_closeness: dict[int, list[str]] = defaultdict(list)
    for node in entities:
        spellings = [node.properties["name"], *node.properties["aliases"]]
        if name in spellings:
            by_closeness[0].append(node.id)
        elif wanted in map(form_key, spellings) or name == node.id:
            by_closeness[1].append(node.id)
    if not by_closeness:
        names = (node.properties["name"] for node in entities)
        raise KGError(f'No entity is called "{name}".{suggestion(name, names)}')
    return by_closeness[0] + by_closeness[1]
