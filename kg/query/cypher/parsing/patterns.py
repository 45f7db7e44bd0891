"""Patterns, and label expressions, which become the types that they allow."""

from abc import ABC
from contextlib import suppress

from msgspec.structs import replace

from kg.errors import KGError
from kg.query.cypher.parsing.expressions import ExpressionParser
from kg.query.cypher.parsing.tokens import CypherSyntaxError
from kg.query.cypher.syntax import Element, Path, Variable
from kg.schema import EDGES, ENTITY_TYPES, NODES

_ALL_TYPES = frozenset((*NODES, *EDGES))
_TYPES = {name: frozenset([name]) for name in _ALL_TYPES} | {"Entity": frozenset(ENTITY_TYPES)}
_SHORTEST = {"SHORTESTPATH (": "shortestPath", "ALLSHORTESTPATHS (": "allShortestPaths"}


class PatternParser(ExpressionParser, ABC):
    def path(self) -> Path:
        variable = None
        if self.kind() == "name" and self.peek(1) == "=":
            variable = Variable(self.name())
            self.advance()
        if self.take("SHORTEST", "ANY", "ALL"):
            raise KGError(
                "Path selectors need --neo4j. Write `MATCH p = shortestPath((a)-[*]-(b))`, "
                "or allShortestPaths."
            )
        shortest = _SHORTEST.get(self.take(*_SHORTEST), "")
        elements = [self._node()]
        while self.at("-") or self.at("< -"):
            elements += [self._edge(), self._node()]
        if shortest:
            self.expect(")")
        return Path(tuple(elements), variable, shortest)

    def path_if_any(self) -> Path | None:
        start = self.place
        with suppress(CypherSyntaxError):
            if len((path := self.path()).elements) > 1:
                return path
        self.place = start
        return None

    def _node(self) -> Element:
        self.expect("(")
        node = self._element()
        self.expect(")")
        return node

    def _edge(self) -> Element:
        left = self.take("<")
        self.expect("-")
        edge = Element(None, _ALL_TYPES)
        if self.take("["):
            edge = self._element(is_edge=True)
            self.expect("]")
        self.expect("-")
        right = self.take(">")
        direction = "" if left and right else left or right
        return replace(edge, direction=direction, hops=edge.hops or self._quantifier())

    def _element(self, is_edge: bool = False) -> Element:
        variable = Variable(self.name()) if self.kind() == "name" and not self.at("WHERE") else None
        types = self.label_expression() if self.take(":") else _ALL_TYPES
        hops = self._range("..", least=1) if is_edge and self.take("*") else None
        properties = self.map().entries if self.at("{") else ()
        return Element(variable, types, properties, self.expression_after("WHERE"), hops=hops)

    def _quantifier(self) -> tuple[int, int | None] | None:
        if sign := self.take("+", "*"):
            return int(sign == "+"), None
        if not self.take("{"):
            return None
        hops = self._range(",", least=0)
        self.expect("}")
        return hops

    def _range(self, separator: str, least: int) -> tuple[int, int | None]:
        low = high = self.integer() if self.kind() == "integer" else None
        if self.take(separator):
            high = self.integer() if self.kind() == "integer" else None
        return least if low is None else low, high

    def label_expression(self) -> frozenset[str]:
        types = self._all_labels()
        # In `[n IN nodes WHERE n:Paper | n.name]` the bar belongs to the list.
        while self.at("|") and self.peek(1).strip("`") in (*_TYPES, ":", "!"):
            self.take("| :", "|")
            types |= self._all_labels()
        return types

    def _all_labels(self) -> frozenset[str]:
        types = self._label()
        while self.take("&", ":"):
            types &= self._label()
        return types

    def _label(self) -> frozenset[str]:
        if self.take("!"):
            return _ALL_TYPES - self._label()
        if self.take("%"):
            return _ALL_TYPES
        if self.take("("):
            types = self.label_expression()
            self.expect(")")
            return types
        return _TYPES.get(self.name(), frozenset())
