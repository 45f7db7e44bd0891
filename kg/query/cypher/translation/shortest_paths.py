"""shortestPath and allShortestPaths.

Neo4j gives the shortest of the paths that meet a condition. The engine filters after it has chosen.
"""

from abc import ABC
from dataclasses import replace

from msgspec import structs

from kg.errors import KGError
from kg.query.cypher import syntax
from kg.query.cypher.syntax import (
    Call,
    Element,
    Expression,
    Match,
    Operation,
    Path,
    String,
    Variable,
    variables_in,
)
from kg.query.cypher.translation.code import Scope, list_of
from kg.query.cypher.translation.patterns import PatternTranslator
from kg.schema import EDGES, NODES

_MOST_HOPS_TRIED = 4  # without an arrow, one more makes billions of paths in a conference
_ALL_TYPES = frozenset((*NODES, *EDGES))


class ShortestPathTranslator(PatternTranslator, ABC):
    def shortest(self, path: Path, conditions: list[Expression], scope: Scope) -> Scope:
        if len(path.elements) != 3 or (path.elements[1].hops or (1,))[0] > 1:
            raise KGError(f"{path.shortest}() takes one edge, from 0 or 1 hops: `(a)-[*..4]-(b)`.")
        start, edge, end = path.elements
        a, edges, b, whole = (self.variable_of(one) for one in (start, edge, end, path))
        hops = edge.hops or (1, 1)
        on_path = [one for one in conditions if variables_in(one) & {whole.name, edges.name}]
        on_ends = [one for one in conditions if one not in on_path]
        on_ends += [Operation("<>", (a, b))] * hops[0]
        ends = (
            Path((structs.replace(start, variable=a),)),
            Path((structs.replace(end, variable=b),)),
        )
        scope = self.match(Match(ends, syntax.joined("AND", on_ends) if on_ends else None), scope)

        types, on_path = (
            _narrowed(edge.types, on_path, whole, edges) if hops[0] else (edge.types, on_path)
        )
        is_plain = not on_path and not edge.properties
        link = structs.replace(edge, variable=None if is_plain else edges, types=types, hops=hops)
        start, end = Element(a, frozenset(NODES)), Element(b, frozenset(NODES))
        found = Path((start, link, end), whole, path.shortest)
        if is_plain:
            scope = self.one_match([found], [] if types else [syntax.FALSE], scope)
        else:
            scope = self._shortest_of_all(found, on_path, scope)
        if not edge.variable:
            return scope
        held = self.names.new(list_of("edge"))
        scope.lines.append(f"WITH *, relationships({scope.of(whole)}) AS {held}")
        return scope.binding({edges.name: held})

    def _shortest_of_all(self, path: Path, conditions: list[Expression], scope: Scope) -> Scope:
        """Try every path; where they are many, one length after another until some fit."""
        start, edge, end = path.elements
        assert edge.hops and path.variable
        least, most = edge.hops
        if edge.direction:
            lengths = [edge.hops]
        elif most is not None and most <= _MOST_HOPS_TRIED:
            lengths = [(length, length) for length in range(least, most + 1)]
        else:
            raise KGError(
                f"With this condition, {path.shortest}() has to try every path. Give its edge an "
                f"arrow or at most {_MOST_HOPS_TRIED} hops, as in `(a)-[*..3]-(b)`, or only name "
                "the edge types to follow: `(a)-[:BASED_ON|USES*]-(b)`."
            )
        lines, found = [], "[]"
        for hops in lengths:
            tried = Path((start, structs.replace(edge, hops=hops), end), path.variable)
            inner = replace(scope, lines=[f"WITH * WHERE size({found}) = 0"])
            inner = self.one_match([tried], conditions, inner)
            one, more = inner.of(path.variable), self.names.new()
            inner.lines.append(f"WITH {one} ORDER BY length({one}) RETURN collect({one}) AS {more}")
            lines.append(scope.calling(inner.lines))
            scope = scope.binding({more.text: more})
            found += f" + {more}"
        paths, kept = self.names.new(), self.names.new("path")
        shortest = f"[x IN {paths} WHERE length(x) = length({paths}[0])]"
        chosen = f"{paths}[0..1]" if path.shortest == "shortestPath" else shortest
        scope.lines.extend([*lines, f"WITH *, {found} AS {paths} UNWIND {chosen} AS {kept}"])
        return scope.binding({path.variable.name: kept})


def _narrowed(
    types: frozenset[str], conditions: list[Expression], path: Variable, edges: Variable
) -> tuple[frozenset[str], list[Expression]]:
    """The edge types that the conditions leave, and the conditions that say more than that."""
    rest = []
    for one in conditions:
        allowed = None
        if isinstance(one, syntax.Comprehension) and one.quantifier in ("all", "none"):
            each = one.condition if one.quantifier == "all" else _negated(one.condition)
            allowed = _types_meeting(each, Variable(one.variable))
            if allowed is not None and one.source in (edges, Call("relationships", (path,))):
                types &= allowed
                continue
            if allowed is not None and one.source == Call("nodes", (path,)):
                fits = {name: {allowed >= set(ends) for ends in EDGES[name].ends} for name in types}
                types = frozenset(name for name in types if True in fits[name])
                if all(False not in fits[name] for name in types):
                    continue
        rest.append(one)
    return types, rest


def _negated(condition: Expression | None) -> Expression | None:
    return condition and Operation("NOT", (condition,))


def _types_meeting(condition: Expression | None, item: Variable) -> frozenset[str] | None:
    """None unless the condition asks only for the type of the item."""
    its_type = Call("type", (item,))
    match condition:
        case syntax.HasType(subject, types) if subject == item:
            return types
        case Operation("=" | "<>" as operator, (left, String(name))) if left == its_type:
            return _ALL_TYPES & {name} if operator == "=" else _ALL_TYPES - {name}
        case Operation("IN", (left, syntax.List(items))) if left == its_type:
            names = [one.value for one in items if isinstance(one, String)]
            return frozenset(names) if len(names) == len(items) else None
        case Operation("NOT" | "AND" | "OR" as operator, operands):
            parts = [_types_meeting(one, item) for one in operands]
            known = [part for part in parts if part is not None]
            if len(known) == len(parts):
                either = frozenset().union(*known)
                by_operator = {"NOT": _ALL_TYPES - either, "AND": either.intersection(*known)}
                return by_operator.get(operator, either)
    return None
