"""Whole queries, their projections and their subqueries."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from kg.errors import KGError
from kg.query.cypher import syntax
from kg.query.cypher.syntax import Expression, Match, Projection, Query, Syntax, Variable
from kg.query.cypher.translation.calls import has_aggregate
from kg.query.cypher.translation.code import (
    Code,
    Grouping,
    Scope,
    common_kind,
    is_made,
    list_of,
    listed,
)
from kg.query.cypher.translation.shortest_paths import ShortestPathTranslator

_ANY_ROW = Projection(is_return=True, items=(("row", syntax.NULL),))


class Translation(NamedTuple):
    text: str
    columns: dict[str, str]  # the engine's name for each
    notes: list[str]
    has_edge_lists: bool  # a variable holds the edges of a variable-length pattern


def translate(query: Query, parameters: Mapping[str, Any]) -> Translation:
    translator = _Translator(parameters)
    lines, columns = translator.query(query, Scope())
    names = {name: code.text for name, code in columns.items()}
    elements = (part for part in syntax.walk(query) if isinstance(part, syntax.Element))
    has_edge_lists = any(one.hops and one.variable for one in elements)
    notes = list(dict.fromkeys(translator.notes))
    return Translation("\n".join(lines), names, notes, has_edge_lists)


class _Translator(ShortestPathTranslator):
    def query(
        self, query: Query, start: Scope, outer: Scope | None = None
    ) -> tuple[list[str], dict[str, Code]]:
        """The clauses and the columns. A part's leading WITH may import from `outer`."""
        lines: list[str] = []
        columns: dict[str, Code] = {}
        for *clauses, last in query.parts:
            if not _is_return(last):
                raise KGError("A query must end with RETURN.")
            assert isinstance(last, Projection)
            scope = replace(start, lines=[])
            if outer and clauses and isinstance(clauses[0], Projection):
                scope = scope.binding(outer.variables)
            for clause in clauses:
                scope = self._clause(clause, scope)
            returned = self._projection(last, scope)
            if columns and columns.keys() != returned.keys():
                raise KGError("Each side of a UNION must return columns of the same names.")
            for name, code in returned.items():
                column = columns.get(name) or self.names.new(code.kind, name)
                columns[name] = Code(column.text, common_kind([column.kind, code.kind]))
            items = listed(f"{returned[name]} AS {column}" for name, column in columns.items())
            lines += [query.union] * bool(lines) + [*scope.lines, f"RETURN {items}"]
        return lines, columns

    def _clause(self, clause: Syntax, scope: Scope) -> Scope:
        match clause:
            case Match(optional=False):
                return self.match(clause, scope)
            case Match():
                return self._optional_match(clause, scope)
            case syntax.Unwind(source, name):
                items = self.expression(source, scope)
                if not items.may_be("list"):
                    items = Code(f"[x IN [{items}] WHERE x IS NOT NULL]", list_of(items.kind))
                item = self.names.new(items.item_kind, name)
                scope.lines.append(f"UNWIND {items} AS {item}")
                return _declaring({name: item}, scope)
            case syntax.CallSubquery():
                return self._call_subquery(clause, scope)
        assert isinstance(clause, Projection)
        return replace(scope, variables=scope.imported | self._projection(clause, scope))

    def _optional_match(self, match: Match, scope: Scope) -> Scope:
        inner = self.match(match, replace(scope, lines=[]))
        if len(inner.lines) == 1:
            scope.lines.append(f"OPTIONAL {inner.lines[0]}")
            return replace(inner, lines=scope.lines)
        new = {name: code for name, code in inner.variables.items() if name not in scope.variables}
        return self._or_nulls([*inner.lines, f"RETURN {listed(new.values()) or 1}"], new, scope)

    def _call_subquery(self, clause: syntax.CallSubquery, scope: Scope) -> Scope:
        if clause.imports is None:
            lines, columns = self.query(clause.query, Scope(), outer=scope)
        else:
            names = scope.variables if clause.imports == ("*",) else clause.imports
            imported = {name: scope.find(name) for name in names}
            lines, columns = self.query(clause.query, Scope(imported, imported=imported))
        if clause.optional:
            return self._or_nulls(lines, columns, scope)
        scope.lines.append(scope.calling(lines))
        return _declaring(columns, scope)

    def _or_nulls(self, lines: list[str], columns: dict[str, Code], scope: Scope) -> Scope:
        """Add the rows of a subquery, or one of nulls if it has none."""
        rows, row = self.names.new(), self.names.new()
        collected = f"RETURN collect([{listed(columns.values())}]) AS {rows}"
        scope.lines.append(scope.calling([scope.calling(lines), collected]))
        scope.lines.append(f"UNWIND CASE size({rows}) WHEN 0 THEN [[]] ELSE {rows} END AS {row}")
        values = (f"{row}[{place}] AS {code}" for place, code in enumerate(columns.values()))
        scope.lines.append(f"WITH {listed(['*', *values])}")
        return _declaring(columns, scope)

    def subquery(self, subquery: syntax.Subquery, scope: Scope) -> Code:
        function, query = subquery.function, subquery.query
        if function != "COLLECT" and (match := _lone_match(query)):
            pattern, _ = self.inline_match(match, scope)
            count = f"coalesce(COUNT {{ {pattern} }})"  # a bare one cannot start a WHERE
            if function == "COUNT":
                return Code(count, "integer")
            if sum(len(path.elements) // 2 for path in match.paths) > 1:
                # The engine's EXISTS gives up if its first find uses an edge twice.
                return Code(f"({count} > 0)", "boolean")
            return Code(f"EXISTS {{ {pattern} }}", "boolean")
        if scope.is_inline:
            raise KGError(
                f"Within a list comprehension or another pattern's WHERE, {function} {{ }} can "
                "hold one MATCH and no more. UNWIND the list first, or use `CALL (x) { }`."
            )
        if function != "COLLECT":
            parts = (part if _is_return(part[-1]) else (*part, _ANY_ROW) for part in query.parts)
            query = Query(tuple(parts), query.union)
        lines, columns = self.query(query, Scope(scope.variables, imported=scope.variables))
        if function == "COLLECT":
            if len(columns) > 1:
                raise KGError("COLLECT { } must return one column.")
            [column] = columns.values()
            # Each value goes into a list of its own, since collect() leaves out nulls.
            value, kind = "[x IN {} | x[0]]", list_of(column.kind)
            aggregate = f"collect([{column}])"
        else:
            value, kind = ("({} > 0)", "boolean") if function == "EXISTS" else ("{}", "integer")
            aggregate = "count(*)"
        result = self.names.new()
        scope.lines.append(scope.calling([scope.calling(lines), f"RETURN {aggregate} AS {result}"]))
        return Code(value.format(result), kind)

    def _projection(self, clause: Projection, scope: Scope) -> dict[str, Code]:
        """Add the clauses of a WITH or RETURN, and give the variables that hold its items."""
        items = _items(clause, scope)
        if not has_aggregate(list(items.values())):
            return self._rows(clause, items, scope, clause.distinct)
        keys = {
            value: self.as_key(value, scope) for value in items.values() if not has_aggregate(value)
        }
        computed, written = self._named(keys)
        kept = {key.name: code for key, code in computed.items() if isinstance(key, Variable)}
        grouping = Grouping(scope)
        grouped = Scope(scope.imported | kept, [], scope.imported, computed, grouping)
        columns = self._rows(clause, items, grouped, distinct=False)
        written += (f"{call} AS {name}" for call, name in grouping.aggregates.items())
        scope.lines.extend([f"WITH {listed(written)}", *grouped.lines])
        return columns

    def _rows(
        self, clause: Projection, items: dict[str, Expression], scope: Scope, distinct: bool
    ) -> dict[str, Code]:
        """Project, sort, cut and filter."""
        translated = self.as_key if distinct else self.expression
        computed, written = self._named({one: translated(one, scope) for one in items.values()})
        columns = {name: computed[value] for name, value in items.items()}
        seen = Scope(scope.imported, computed=computed) if distinct else scope
        after = replace(seen.binding(columns), lines=[])
        order = listed(f"{self.expression(key, after)} {way}" for key, way in clause.order)
        tail = f" ORDER BY {order}" if order else ""
        for word, count in (("SKIP", clause.skip), ("LIMIT", clause.limit)):
            if count:
                tail += f" {word} {self.expression(count, Scope())}"
        is_apart = bool(after.lines)  # the sort keys have subqueries, which come between
        after.lines.append(f"WITH *{tail}" if is_apart else tail)
        self.filter([clause.condition] if clause.condition else [], after)
        rest = "\n".join(after.lines)
        if not distinct:
            written += scope.named_in(rest)
        head = listed(dict.fromkeys(written)) or f"null AS {self.names.new()}"
        scope.lines.append(f"WITH {'DISTINCT ' * distinct}{head} {rest}")
        return columns

    def _named(self, values: dict[Expression, Code]) -> tuple[dict[Expression, Code], list[str]]:
        """A variable for each value, and the items of the WITH that makes them."""
        named, written = {}, []
        for key, value in values.items():
            named[key] = value if value.is_variable else self.names.new(value.kind)
            written.append(value.text if value.is_variable else f"{value} AS {named[key]}")
        return named, list(dict.fromkeys(written))


def _is_return(clause: Syntax) -> bool:
    return isinstance(clause, Projection) and clause.is_return


def _items(clause: Projection, scope: Scope) -> dict[str, Expression]:
    own = dict(clause.items)
    if len(own) < len(clause.items):
        raise KGError("Two columns have the same name. Rename one with AS.")
    starred = sorted(scope.variables.keys() - own.keys()) if clause.has_star else []
    items: dict[str, Expression] = {name: Variable(name) for name in starred if not is_made(name)}
    if clause.is_return and not items | own:
        raise KGError("RETURN * finds no variable to return.")
    return items | own


def _declaring(variables: dict[str, Code], scope: Scope) -> Scope:
    if taken := sorted(variables.keys() & scope.variables.keys()):
        raise KGError(f"The variable `{taken[0]}` is there already. Choose another name.")
    return scope.binding(variables)


def _lone_match(query: Query) -> Match | None:
    """The one MATCH of a subquery whose rows are just that clause's."""
    match query.parts:
        case [[Match(optional=False) as match, *rest]]:
            is_plain = all(
                isinstance(one, Projection)
                and one == Projection(True, one.items, one.has_star)
                and not has_aggregate(one.items)
                for one in rest
            )
            if is_plain and not any(path.shortest for path in match.paths):
                return match
    return None
