"""Clauses, and whole queries."""

from kg.errors import KGError
from kg.query.cypher.parsing.patterns import PatternParser
from kg.query.cypher.syntax import (
    CallSubquery,
    Expression,
    Map,
    Match,
    Path,
    Projection,
    Query,
    Syntax,
    Unwind,
    Variable,
)

_WRITES = ("CREATE", "INSERT", "MERGE", "SET", "REMOVE", "DELETE", "DETACH", "FOREACH", "DROP")
_TAILS = ("ORDER BY", "SKIP", "OFFSET", "LIMIT")
_PROCEDURES = {
    "db.labels": "MATCH (n) UNWIND labels(n) AS label RETURN DISTINCT label",
    "db.relationshipTypes": "MATCH ()-[r]->() RETURN DISTINCT type(r) AS relationshipType",
    "db.propertyKeys": """MATCH (n) UNWIND keys(n) AS propertyKey RETURN propertyKey
        UNION MATCH ()-[r]->() UNWIND keys(r) AS propertyKey RETURN propertyKey""",
}
_EVERYTHING = Projection(is_return=True, items=(), has_star=True)


def parse(text: str) -> Query:
    parser = _Parser(text)
    query = parser.query()
    while parser.take(";"):
        pass
    if parser.peek():
        raise parser.expected("the end")
    return query


class _Parser(PatternParser):
    def query(self) -> Query:
        parts, unions = [self._clauses()], set()
        while union := self.take("UNION ALL", "UNION DISTINCT", "UNION"):
            unions.add(union.removesuffix(" DISTINCT"))
            parts.append(self._clauses())
        if len(unions) > 1:
            raise KGError("UNION and UNION ALL do not mix. Put one of them inside `CALL () { }`.")
        return Query(tuple(parts), *unions)

    def subquery(self) -> Query:
        self.expect("{")
        is_pattern = self.at("(") or self.peek(1) == "="
        query = Query(((self._match(optional=False),),)) if is_pattern else self.query()
        self.expect("}")
        return query

    def _clauses(self) -> tuple[Syntax, ...]:
        clauses: list[Syntax] = []
        while not self.take("RETURN"):
            clauses += self._clause(is_first=not clauses)
            if self.peek().upper() in ("", ";", "}", "UNION"):
                return tuple(clauses)
        return (*clauses, self._projection(is_return=True))

    def _clause(self, is_first: bool) -> list[Syntax]:
        optional = bool(self.take("OPTIONAL"))
        if self.take("MATCH"):
            return [self._match(optional)]
        if self.take("CALL"):
            return self._procedure(is_first) if self.kind() == "name" else [self._scoped(optional)]
        if optional:
            raise self.expected('"MATCH"')
        if self.take("WITH"):
            return [self._projection(is_return=False)]
        if self.take("UNWIND"):
            source = self.expression()
            self.expect("AS")
            return [Unwind(source, self.name())]
        if any(map(self.at, _TAILS)):
            return [Projection(False, (), True, False, *self._tail())]
        if self.take(*_WRITES):
            raise KGError("A query cannot change the graph. Use `kg build` or `kg remove`.")
        if word := self.take("SHOW", "EXPLAIN", "PROFILE", "USE", "USING"):
            raise KGError(f"{word} needs --neo4j.")
        raise self.expected("a clause, such as MATCH, WITH or RETURN")

    def _match(self, optional: bool) -> Match:
        def path() -> Path:
            result = None if self.at("( (") else self.path()
            if result is None or self.at("("):
                raise KGError(
                    "A quantified pattern in brackets needs --neo4j. "
                    "Repeat the edge alone: `(a)-[:BASED_ON*1..3]->(b)`."
                )
            return result

        return Match(tuple(self.several(path)), self.expression_after("WHERE"), optional)

    def _scoped(self, optional: bool) -> CallSubquery:
        imports = self.until(")", lambda: self.take("*") or self.name()) if self.take("(") else None
        return CallSubquery(self.subquery(), imports, optional)

    def _procedure(self, is_first: bool) -> list[Syntax]:
        name = ".".join(self.several(self.name, "."))
        if name not in _PROCEDURES:
            raise KGError(
                f"The procedure {name} needs --neo4j. Without it there are "
                f"{', '.join(_PROCEDURES)}; `kg search` searches the text."
            )
        self.take("( )")
        query, condition = parse(_PROCEDURES[name]), None
        if self.take("YIELD") and not self.take("*"):
            yielded = Projection(True, tuple(self.several(self._item)))
            query = Query(((CallSubquery(query, ()), yielded),))
            condition = self.expression_after("WHERE")
        clauses = [CallSubquery(query, ()), Projection(False, (), True, condition=condition)]
        return [*clauses, _EVERYTHING] if is_first and self.peek() in ("", ";") else clauses

    def _projection(self, is_return: bool) -> Projection:
        distinct, has_star = bool(self.take("DISTINCT")), bool(self.take("*"))
        items = self.several(self._item) if not has_star or self.take(",") else []
        tail = self._tail()
        condition = None if is_return else self.expression_after("WHERE")
        return Projection(is_return, tuple(items), has_star, distinct, *tail, condition)

    def _item(self) -> tuple[str, Expression]:
        start = self.place
        value = self.expression()
        if self.take("AS"):
            return self.name(), value
        named = value.subject if isinstance(value, Map) else value
        return named.name if isinstance(named, Variable) else self.text_since(start), value

    def _tail(
        self,
    ) -> tuple[tuple[tuple[Expression, str], ...], Expression | None, Expression | None]:
        def sort_key() -> tuple[Expression, str]:
            key, direction = self.expression(), self.take("ASC", "ASCENDING", "DESC", "DESCENDING")
            return key, direction.removesuffix("ENDING") or "ASC"

        order = tuple(self.several(sort_key)) if self.take("ORDER BY") else ()
        return order, self.expression_after("SKIP", "OFFSET"), self.expression_after("LIMIT")
