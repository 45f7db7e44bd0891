"""A paper and an extraction as the JSON that a graph file holds. A change here is a new format."""

import json
from operator import attrgetter
from typing import Any

from kg.records import Extraction, FoundEntity, FoundRelation, FoundResult, Paper


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def dump_paper(paper: Paper) -> str:
    return _dump({name: value for name in Paper.__slots__ if (value := getattr(paper, name))})


def load_paper(text: str) -> Paper:
    fields = json.loads(text)
    return Paper(**{**fields, "authors": tuple(fields.get("authors", ()))})


def dump_extraction(found: Extraction) -> str:
    rows = (
        [attrgetter(*fact.__slots__)(fact) for fact in facts]
        for facts in (found.entities, found.relations, found.results)
    )
    return _dump([*rows, found.code])


def load_extraction(text: str) -> Extraction:
    entities, relations, results, code = json.loads(text)
    return Extraction(
        tuple(FoundEntity(e[0], e[1], e[2], tuple(e[3]), tuple(e[4]), e[5]) for e in entities),
        tuple(FoundRelation(r[0], r[1], r[2], tuple(r[3]), r[4]) for r in relations),
        tuple(FoundResult(*r[:9], tuple(r[9]), r[10]) for r in results),  # type: ignore[call-arg]
        tuple(code),
    )
