"""Expressions, from the loosest operator to the tightest."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from kg.errors import KGError
from kg.query.cypher.parsing.tokens import Tokens, string_value
from kg.query.cypher.syntax import (
    FALSE,
    NULL,
    Call,
    Case,
    Comprehension,
    Constant,
    Expression,
    HasType,
    List,
    Map,
    Match,
    Operation,
    Parameter,
    Path,
    PatternComprehension,
    Property,
    Query,
    Reduce,
    String,
    Subquery,
    Variable,
    joined,
)

_COMPARISONS = ("=", "<>", "!=", "<", "<=", ">", ">=")
_TESTS = ("IN", "=~", "STARTS WITH", "ENDS WITH", "CONTAINS")
_NULL_TESTS = ("IS NULL", "IS NOT NULL")
_WORDS = {
    "NULL": NULL,
    "TRUE": Constant("true", "boolean"),
    "FALSE": FALSE,
}
_LONGEST_LIST = Constant(str(2**31), "integer")


class ExpressionParser(Tokens, ABC):
    @abstractmethod
    def path_if_any(self) -> Path | None:
        """A pattern with an edge, if one comes next."""

    @abstractmethod
    def label_expression(self) -> frozenset[str]: ...

    @abstractmethod
    def subquery(self) -> Query: ...

    def expression(self) -> Expression:
        return joined("OR", self.several(self._exclusion, "OR"))

    def expression_after(self, *phrases: str) -> Expression | None:
        return self.expression() if self.take(*phrases) else None

    def _exclusion(self) -> Expression:
        return joined("XOR", self.several(self._conjunction, "XOR"))

    def _conjunction(self) -> Expression:
        return joined("AND", self.several(self._negation, "AND"))

    def _negation(self) -> Expression:
        return Operation("NOT", (self._negation(),)) if self.take("NOT") else self._comparison()

    def _comparison(self) -> Expression:
        left = self._test(self._sum())
        chain: list[Expression] = []
        while operator := self.take(*_COMPARISONS):
            right = self._test(self._sum())
            chain.append(Operation(operator.replace("!=", "<>"), (left, right)))
            left = right
        return joined("AND", chain or [left])

    def _test(self, left: Expression) -> Expression:
        if operator := self.take(*_TESTS):
            return Operation(operator, (left, self._sum()))
        if operator := self.take(*_NULL_TESTS):
            return Operation(operator, (left,))
        if self.at("NOT IN"):
            raise KGError("Cypher has no NOT IN. Write `NOT x IN list`.")
        if self.at("IS ::") or self.at("IS NOT ::"):
            raise KGError(
                "Type predicates need --neo4j. Write `valueType(x) STARTS WITH 'STRING'`."
            )
        return left

    def _from_the_left(self, read: Callable[[], Expression], *operators: str) -> Expression:
        left = read()
        while operator := self.take(*operators):
            left = Operation(operator.replace("||", "+"), (left, read()))
        return left

    def _sum(self) -> Expression:
        return self._from_the_left(self._product, "+", "-", "||")

    def _product(self) -> Expression:
        return self._from_the_left(self._power, "*", "/", "%")

    def _power(self) -> Expression:
        return self._from_the_left(self._signed, "^")

    def _signed(self) -> Expression:
        if self.take("+", "-") == "-":
            return Operation("-", (self._signed(),))
        subject = self._atom()
        while sign := self.take(".", "[", ":"):
            if sign == ".":
                subject = Property(subject, self.name())
            elif sign == "[":
                subject = self._subscript(subject)
            else:
                subject = HasType(subject, self.label_expression())
        return subject

    def _subscript(self, subject: Expression) -> Expression:
        first = Constant("0", "integer") if self.at("..") else self.expression()
        if self.take(".."):
            end = _LONGEST_LIST if self.at("]") else self.expression()
            result = Operation("[..]", (subject, first, end))
        else:
            result = Operation("[]", (subject, first))
        self.expect("]")
        return result

    def _atom(self) -> Expression:
        match self.kind():
            case "string":
                return String(string_value(self.advance()))
            case "parameter":
                return Parameter(self.advance()[1:])
            case "integer":
                return Constant(str(self.integer()), "integer")
            case "float":
                return Constant(self.advance().replace("_", ""), "float")
            case "name":
                return self._named()
        if self.take("["):
            return self._bracketed()
        if self.at("{"):
            return self.map()
        if self.at("(") and (path := self.path_if_any()):
            return Subquery("EXISTS", Query(((Match((path,)),),)))
        if not self.take("("):
            raise self.expected("an expression")
        inner = self.expression()
        self.expect(")")
        return inner

    def integer(self) -> int:
        try:
            value = int(self.peek(), 0)
        except ValueError:
            raise self.expected("a whole number") from None
        self.advance()
        return value

    def _named(self) -> Expression:
        if word := self.take(*_WORDS):
            return _WORDS[word]
        if self.take("CASE"):
            return self._case()
        if self.peek(1) == "{" and (function := self.take("EXISTS", "COUNT", "COLLECT")):
            return Subquery(function, self.subquery())
        start = self.place
        name = ".".join(self.several(self.name, "."))
        if self.take("("):
            return self._call(name.lower())
        self.place = start
        variable = Variable(self.name())
        return self.map(variable) if self.at("{") else variable

    def _call(self, name: str) -> Expression:
        if name == "count" and self.take("* )"):
            return Call(name, ())
        result: Expression
        if name in ("all", "any", "none", "single"):
            result = Comprehension(name, *self._iteration(), self.expression_after("WHERE"), None)
        elif name == "reduce":
            total = self.name()
            self.expect("=")
            start = self.expression()
            self.expect(",")
            iteration = self._iteration()
            self.expect("|")
            result = Reduce(total, start, *iteration, self.expression())
        else:
            distinct = bool(self.take("DISTINCT"))
            return Call(name, self.until(")", self.expression), distinct)
        self.expect(")")
        return result

    def _iteration(self) -> tuple[str, Expression]:
        variable = self.name()
        self.expect("IN")
        return variable, self.expression()

    def _bracketed(self) -> Expression:
        result: Expression
        start = self.place
        if self.kind() == "name" and self.peek(1).upper() == "IN":
            result = Comprehension(
                "", *self._iteration(), self.expression_after("WHERE"), self.expression_after("|")
            )
        elif (path := self.path_if_any()) and (self.at("WHERE") or self.at("|")):
            match = Match((path,), self.expression_after("WHERE"))
            self.expect("|")
            result = PatternComprehension(match, self.expression())
        else:
            self.place = start
            return List(self.until("]", self.expression))
        self.expect("]")
        return result

    def map(self, subject: Variable | None = None) -> Map:
        def entry() -> tuple[str, Expression] | None:
            if subject and self.take(". *"):
                return None
            if subject and self.take("."):
                return (key := self.name()), Property(subject, key)
            key = self.name()
            if subject and not self.at(":"):
                return key, Variable(key)
            self.expect(":")
            return key, self.expression()

        self.expect("{")
        entries = self.until("}", entry)
        return Map(tuple(filter(None, entries)), subject, has_star=None in entries)

    def _case(self) -> Expression:
        subject = None if self.at("WHEN") else self.expression()
        branches = []
        while self.take("WHEN"):
            condition = self._alternatives(subject) if subject else self.expression()
            self.expect("THEN")
            branches.append((condition, self.expression()))
        if not branches:
            raise self.expected('"WHEN"')
        otherwise = self.expression_after("ELSE") or NULL
        self.expect("END")
        return Case(tuple(branches), otherwise)

    def _alternatives(self, subject: Expression) -> Expression:
        def alternative() -> Expression:
            if any(map(self.at, (*_TESTS, *_NULL_TESTS))):
                return self._test(subject)
            return Operation(self.take(*_COMPARISONS) or "=", (subject, self.expression()))

        return joined("OR", self.several(alternative))
