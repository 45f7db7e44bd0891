"""MATCH, and the patterns within expressions.

The engine matches nothing for an inline map that refers to a variable of the same MATCH.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import combinations

from msgspec import structs

from kg.query.cypher import syntax
from kg.query.cypher.syntax import (
    Element,
    Expression,
    Match,
    Operation,
    Path,
    Property,
    Variable,
    variables_in,
)
from kg.query.cypher.translation.calls import CallTranslator
from kg.query.cypher.translation.code import Code, Scope, list_of, listed
from kg.schema import EDGES, ENTITY_TYPES, NODES

_NO_LIMIT = 1_000_000  # without an upper bound, the engine stops after ten hops


class PatternTranslator(CallTranslator, ABC):
    @abstractmethod
    def shortest(self, path: Path, conditions: list[Expression], scope: Scope) -> Scope: ...

    def variable_of(self, part: Element | Path) -> Variable:
        return part.variable or Variable(self.names.new().text)

    def match(self, match: Match, scope: Scope) -> Scope:
        """Add the clauses of a MATCH that is not optional."""
        paths, conditions = self._without_inline_conditions(match)
        steps = _steps(paths, conditions, scope)
        conditions += _distinct_edges([step for step in steps if not step[0].shortest])
        defined = variables_in(paths)
        for step in steps:
            bound = scope.variables.keys() | variables_in(step)
            ready = [one for one in conditions if variables_in(one) & defined <= bound]
            conditions = [one for one in conditions if one not in ready]
            if step[0].shortest:
                scope = self.shortest(step[0], ready, scope)
            else:
                scope = self.one_match(step, ready, scope)
        return scope

    def inline_match(self, match: Match, scope: Scope) -> tuple[str, Scope]:
        """The patterns and their WHERE, to stand within an expression."""
        paths, conditions = self._without_inline_conditions(match)
        text, inner = self._patterns(paths, conditions, scope.binding({}, is_inline=True))
        return text + self._where(conditions, inner), inner

    def pattern_comprehension(self, tree: syntax.PatternComprehension, scope: Scope) -> Code:
        text, inner = self.inline_match(tree.match, scope)
        result = self.expression(tree.result, inner)
        return Code(f"[{text} | {result}]", list_of(result.kind))

    def _without_inline_conditions(self, match: Match) -> tuple[list[Path], list[Expression]]:
        """A map keeps only its constants. All else becomes a condition on a variable."""
        conditions = list(_conjuncts(match.condition))
        edges = [one.variable for path in match.paths for one in path.elements[1::2]]
        if any(one and edges.count(one) > 1 for one in edges):  # a MATCH uses no edge twice
            conditions.append(syntax.FALSE)

        def plain(element: Element, kind: str) -> Element:
            declared = NODES if kind == "node" else EDGES
            types = element.types.intersection(declared)
            # A key that no node of the type has would be an error in the map.
            keys = {one.name for name in types for one in declared[name].properties if one.required}
            constants = tuple(
                (key, value)
                for key, value in element.properties
                if (key in keys or (kind, key) == ("node", "id"))
                and isinstance(value, syntax.String | syntax.Constant | syntax.Parameter)
            )
            variable = self.variable_of(element)
            own: list[Expression] = [
                Operation("=", (Property(variable, key), value))
                for key, value in element.properties
                if (key, value) not in constants
            ]
            own += _conjuncts(element.condition)
            if element.hops and own:
                each = syntax.joined("AND", own)
                own = [syntax.Comprehension("all", variable.name, variable, each, None)]
            conditions.extend(own)
            if not types:
                conditions.append(syntax.FALSE)
            is_needed = own or (kind == "edge" and len(match.paths) > 1)
            named = variable if is_needed else element.variable
            return Element(named, types, constants, None, element.direction, element.hops)

        paths = [
            structs.replace(path, elements=tuple(plain(*one) for one in _with_kinds(path)))
            for path in match.paths
        ]
        return paths, conditions

    def one_match(self, paths: list[Path], conditions: list[Expression], scope: Scope) -> Scope:
        text, scope = self._patterns(paths, conditions, scope)
        scope.lines.append(f"MATCH {text}")
        self.filter(conditions, scope)
        return scope

    def filter(self, conditions: list[Expression], scope: Scope) -> None:
        """Keep the rows that meet the conditions; in the last clause's own WHERE if that can be."""
        length = len(scope.lines)
        if where := self._where(conditions, scope):
            if len(scope.lines) > length or not scope.lines[-1].startswith("MATCH"):
                scope.lines.append("WITH *")
            scope.lines[-1] += where

    def _where(self, conditions: list[Expression], scope: Scope) -> str:
        terms = " AND ".join(self.condition(one, scope).text for one in conditions)
        return terms and f" WHERE {terms}"

    def _patterns(
        self, paths: list[Path], conditions: list[Expression], before: Scope
    ) -> tuple[str, Scope]:
        new: dict[str, Code] = {}
        for path in paths:
            kinds = [
                (one.variable, list_of(kind) if one.hops else kind)
                for one, kind in _with_kinds(path)
            ]
            for variable, kind in [*kinds, (path.variable, "path")]:
                if variable and variable.name not in before.variables:
                    new.setdefault(variable.name, self.names.new(kind, variable.name))
                if variable and (known := before.of(variable) or new[variable.name]):
                    known.checked(kind.partition(" ")[0], f"this place of `{variable.name}`")
        scope = before.binding(new)
        unbound = (new.keys() | variables_in(paths)) - before.variables.keys()

        def element(one: Element, kind: str) -> str:
            values = {key: self.expression(value, before).text for key, value in one.properties}
            if kind == "node" and one.variable and one.variable.name in new:
                for value in _ids_of(one.variable, conditions):
                    if variables_in(value) <= before.variables.keys() - unbound:
                        # Looked up, not searched for. The engine needs the value to be computed.
                        values.setdefault("id", f"coalesce({self.expression(value, before)})")
            return _written(one, kind, scope.of(one.variable), values)

        def written(path: Path) -> str:
            text = "".join(element(*one) for one in _with_kinds(path))
            text = f"{path.shortest}({text})" if path.shortest else text
            return f"{scope.of(path.variable)} = {text}" if path.variable else text

        return listed(map(written, paths)), scope


def _with_kinds(path: Path) -> list[tuple[Element, str]]:
    return [(one, "edge" if place % 2 else "node") for place, one in enumerate(path.elements)]


def _conjuncts(condition: Expression | None) -> Iterator[Expression]:
    if isinstance(condition, Operation) and condition.operator == "AND":
        for operand in condition.operands:
            yield from _conjuncts(operand)
    elif condition:
        yield condition


def _ids_of(node: Variable | None, conditions: list[Expression]) -> Iterator[Expression]:
    """The values, taken from other variables, that the conditions give for a node's id."""
    for one in conditions:
        if node and isinstance(one, Operation) and one.operator == "=":
            for left, right in (one.operands, one.operands[::-1]):
                if left == Property(node, "id") and variables_in(right) - {node.name}:
                    yield right


def _steps(paths: list[Path], conditions: list[Expression], scope: Scope) -> list[list[Path]]:
    """The paths of each MATCH. One whose node has its id from another path comes after that one."""

    def waits(path: Path) -> bool:
        own = variables_in(path) | scope.variables.keys()
        ids = (value for node in path.elements[::2] for value in _ids_of(node.variable, conditions))
        return any(variables_in(value) - own for value in ids)

    first = [path for path in paths if not path.shortest and not waits(path)]
    later = sorted((path for path in paths if path not in first), key=lambda path: path.shortest)
    return [step for step in (first, *([path] for path in later)) if step]


def _distinct_edges(steps: list[list[Path]]) -> Iterator[Expression]:
    """One MATCH uses no edge twice, and so must the several that it has become."""

    def as_list(edge: Element) -> Expression:
        assert edge.variable
        return edge.variable if edge.hops else syntax.List((edge.variable,))

    edges = [[edge for path in step for edge in path.elements[1::2]] for step in steps]
    for these, those in combinations(edges, 2):
        for one, other in ((a, b) for a in these for b in those if a.types & b.types):
            is_shared = Operation("IN", (Variable("edge__"), as_list(other)))
            yield syntax.Comprehension("none", "edge__", as_list(one), is_shared, None)


def _written(element: Element, kind: str, variable: Code | None, values: dict[str, str]) -> str:
    text = variable.text if variable else ""
    if element.types == set(ENTITY_TYPES):
        text += ":Entity"
    elif element.types and element.types != set(NODES if kind == "node" else EDGES):
        text += ":" + "|".join(sorted(element.types))
    if element.hops:
        least, most = element.hops
        text += f"*{least}..{_NO_LIMIT if most is None else most}"
    if values:
        text += f" {{{listed(f'{key}: {value}' for key, value in values.items())}}}"
    if kind == "node":
        return f"({text})"
    return {"<": "<-[{}]-", ">": "-[{}]->", "": "-[{}]-"}[element.direction].format(text)
