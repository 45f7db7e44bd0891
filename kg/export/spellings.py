"""An entity as only some of its papers know it, so that a part tells nothing of the others."""

import re
from collections import Counter
from typing import Any

from kg.records import Edge
from kg.text.names import singular, spelling_key

_QUOTED = re.compile(r'"([^"]+)"')


def _plain(form: str) -> str:
    return singular(form).casefold()


def as_named_by(entity: dict[str, Any], kept: list[Edge], lost: list[Edge]) -> dict[str, Any]:
    """Its properties, given the edges from the papers that stay and from those left out."""
    forms = Counter(form for edge in kept for form in edge.properties["forms"])
    lost_forms = {form for edge in lost for form in edge.properties["forms"]}.difference(forms)
    aliases = [alias for alias in entity["aliases"] if alias in forms]
    name = entity["name"]
    if spelling_key(name) in map(spelling_key, lost_forms) and _plain(name) not in map(
        _plain, forms
    ):
        name = max(aliases or forms, key=forms.__getitem__)
    known = set(map(_plain, (name, *forms)))
    unknown = set(map(_plain, lost_forms)) - known
    papers = [edge.source for edge in kept]
    joined = [
        line for line in entity.get("joined", ()) if _tells_only(line, known, unknown, papers)
    ]
    properties = entity | {"name": name, "aliases": aliases, "joined": joined}
    return {key: value for key, value in properties.items() if key != "joined" or joined}


def _tells_only(line: str, known: set[str], unknown: set[str], papers: list[str]) -> bool:
    """Whether a line of `joined` cites no other spelling and no other paper."""
    form, _, reason = line.partition(": ")
    cited = _QUOTED.sub("", reason).partition("paper ")[2]
    return (
        known.issuperset(map(_plain, (form, *_QUOTED.findall(reason))))
        and unknown.isdisjoint(map(_plain, _QUOTED.sub("", reason).split()))
        and (
            not cited
            or any(cited == paper or cited.startswith(f"{paper} uses ") for paper in papers)
        )
    )
