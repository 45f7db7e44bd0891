"""A paper and an extraction as the JSON that a graph file holds. A change here is a new format."""

import json
from operator import attrgetter
from typing import Any

from kg.records import (
    Extraction,
    FoundEntity,
    FoundLimitation,
    FoundRelation,
    FoundResult,
    FoundTopic,
    Paper,
)
from kg.store.merging import Held


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_fields)


def _fields(record: Any) -> Any:
    return attrgetter(*record.__slots__)(record)


def dump_held(held: Held) -> str:
    """Less its id and its source, which have columns."""
    fields = {name: getattr(held.paper, name) for name in Paper.__slots__}
    fields |= {"other_ids": held.other_ids, "overruled": held.overruled}
    return _dump({name: value for name, value in fields.items() if value})


def load_held(own_id: str, source: str, text: str) -> Held:
    fields = json.loads(text)
    lists = [tuple(fields.pop(name, ())) for name in ("authors", "other_ids", "overruled")]
    return Held(own_id, Paper(**fields, authors=lists[0]), source, lists[1], lists[2])


def dump_extraction(found: Extraction) -> str:
    return _dump(found)


def load_extraction(text: str) -> Extraction:
    """The arrays of format 1 are shorter, and the fields that they lack keep their defaults."""
    entities, relations, results, code, *rest = json.loads(text)
    return Extraction(
        tuple(FoundEntity(e[0], e[1], e[2], tuple(e[3]), tuple(e[4]), e[5]) for e in entities),
        tuple(FoundRelation(r[0], r[1], r[2], tuple(r[3]), r[4]) for r in relations),
        tuple(FoundResult(*r[:9], tuple(r[9]), *r[10:]) for r in results),  # type: ignore[call-arg]
        tuple(code),
        *(_since_format_2(*rest) if rest else ()),
    )


def _since_format_2(*fields: Any) -> tuple[Any, ...]:
    limitations, kind, *key_sentences, topics, possible_topics, capped = fields
    return (
        tuple(FoundLimitation(one[0], tuple(one[1]), one[2]) for one in limitations),
        kind,
        *(span and tuple(span) for span in key_sentences),
        *(tuple(FoundTopic(*one) for one in some) for some in (topics, possible_topics)),
        capped,
    )
