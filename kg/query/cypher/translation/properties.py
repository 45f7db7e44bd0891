"""Reading properties. The engine answers for some that no node or edge has, such as `r.id`."""

from kg.errors import KGError
from kg.query.cypher.translation.code import (
    UNKNOWN,
    Code,
    Names,
    backticked,
    listed,
    quoted,
)
from kg.schema import EDGES, NODES

# The engine returns a node, an edge or a path as a map with these keys.
NODE_KEYS = {"id", "labels", "properties"}
EDGE_KEYS = {"id", "start", "end", "type", "properties"}
PATH_KEYS = {"nodes", "relationships"}
# One more key tells a query's own map from them. It lists the keys whose nulls are meant.
OWN_MAP = "own__map"

_KINDS = {"decimal": "float", "list": "list of string"}
PROPERTY_KINDS = {
    owner: {one.name: _KINDS.get(one.kind, one.kind) for its in types for one in its.properties}
    for owner, types in (("node", NODES.values()), ("edge", EDGES.values()))
}
PROPERTY_KINDS["node"] |= {"id": "string", "type": "string"}
_VALUE_TYPES = {"node": "NODE", "edge": "RELATIONSHIP"}


def _is(owner: str) -> str:
    return f"valueType({{0}}) STARTS WITH '{_VALUE_TYPES[owner]}'"


def read_property(names: Names, subject: Code, key: str) -> Code:
    subject.checked("node edge map date", f".{key}")
    if (subject.kind, key) == ("edge", "type"):
        raise KGError("An edge has no property `type`. Write `type(r)`.")
    if subject.kind in PROPERTY_KINDS:
        kind = PROPERTY_KINDS[subject.kind].get(key)
        return Code(f"{subject}.{backticked(key)}", kind) if kind else Code("null", "null")
    lacking = [_is(owner) for owner, kinds in PROPERTY_KINDS.items() if key not in kinds]
    if subject.kind == UNKNOWN and lacking:
        template = f"CASE WHEN {' OR '.join(lacking)} THEN null ELSE {{0}}.{{1}} END"
        return Code(names.fill(template, subject, Code(backticked(key))))
    return Code(f"{subject}.{backticked(key)}")


def read_by_key(names: Names, subject: Code, key: Code) -> Code:
    """For `n[key]`, and for a subject that may also be a list."""
    lacking = " OR ".join(
        f"({_is(owner)} AND NOT {{1}} IN [{listed(map(quoted, kinds))}])"
        for owner, kinds in PROPERTY_KINDS.items()
    )
    return Code(names.fill(f"CASE WHEN {lacking} THEN null ELSE {{0}}[{{1}}] END", subject, key))


def keys_of(names: Names, subject: Code) -> Code:
    template = f"""[key__ IN keys({{0}}) WHERE key__ <> '{OWN_MAP}' AND CASE
        WHEN {_is("edge")} THEN key__ <> 'type'
        WHEN {_is("node")} OR NOT key__ IN {{0}}.{OWN_MAP} THEN {{0}}[key__] IS NOT NULL
        ELSE true END]"""
    return Code(names.fill(template, subject.checked("node edge map", "keys()")), "list of string")


def map_of(entries: dict[str, Code], where_present: dict[str, Code] | None = None) -> Code:
    if where_present or entries.keys() in (NODE_KEYS, EDGE_KEYS, PATH_KEYS):
        meant = Code(f"[{listed(map(quoted, entries))}]")
        entries = (where_present or {}) | entries | {OWN_MAP: meant}
    pairs = (f"{backticked(key)}: {value}" for key, value in entries.items())
    return Code(f"{{{listed(pairs)}}}", "map")


def all_properties(names: Names, subject: Code, more: dict[str, Code]) -> Code:
    """For `properties(x)` and `x{.*, more}`."""
    subject.checked("node edge map", "properties()")
    if more and subject.kind not in PROPERTY_KINDS:
        raise KGError("Here `.*` cannot go with other keys. Name each key: `m{.name, n: 1}`.")
    x = names.new()
    cases = ""
    for owner, keys in PROPERTY_KINDS.items():
        declared = {key: Code(f"{x}.{backticked(key)}") for key in keys}
        cases += f" WHEN {_is(owner).format(x)} THEN {map_of(more, declared)}"
    return Code(f"[{x} IN [{subject}] | CASE{cases} ELSE {x} END][0]", "map")
