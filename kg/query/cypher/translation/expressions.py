"""Expressions, but for calls of functions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from kg.errors import KGError
from kg.query.cypher import syntax
from kg.query.cypher.syntax import Call, Expression, Operation, Parameter, String
from kg.query.cypher.translation import properties
from kg.query.cypher.translation.code import (
    NUMBER,
    UNKNOWN,
    Code,
    Names,
    Scope,
    common_kind,
    kind_of,
    list_of,
    listed,
    quoted,
)
from kg.query.cypher.translation.functions import ARITHMETIC, FLOAT_AS_TEXT
from kg.query.cypher.translation.regular_expressions import for_rust
from kg.text.suggestions import suggestion

_TEXT_TESTS = ("STARTS WITH", "ENDS WITH", "CONTAINS", "=~")


def check_no_first_label(source: Expression) -> None:
    if isinstance(source, Call) and source.name == "labels":
        raise KGError(
            "Labels come in no set order, and an entity has two, so the first may be Entity. "
            "Write `n.type`."
        )


class ExpressionTranslator(ABC):
    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self.parameters = parameters
        self.names = Names()
        self.notes: list[str] = []

    @abstractmethod
    def call(self, call: Call, scope: Scope) -> Code: ...

    @abstractmethod
    def subquery(self, subquery: syntax.Subquery, scope: Scope) -> Code: ...

    @abstractmethod
    def pattern_comprehension(self, tree: syntax.PatternComprehension, scope: Scope) -> Code: ...

    def expression(self, tree: Expression, scope: Scope) -> Code:
        if scope.computed and tree in scope.computed:
            return scope.computed[tree]
        match tree:
            case syntax.Constant(text, kind):
                return Code(text, kind)
            case String(value):
                return Code(quoted(value), "string")
            case Parameter(name):
                return Code(f"${name}", kind_of(self.parameters.get(name)))
            case syntax.Variable(name):
                return scope.find(name)
            case syntax.Property(subject, key) | Operation("[]", (subject, String(key))):
                return self._property(subject, key, scope)
            case Operation():
                return self._operation(tree, scope)
            case Call():
                return self.call(tree, scope)
            case syntax.List(items):
                codes = [self.expression(item, scope) for item in items]
                return Code(f"[{listed(codes)}]", list_of(common_kind(one.kind for one in codes)))
            case syntax.Map():
                return self._map(tree, scope)
            case syntax.Case():
                return self._case(tree, scope)
            case syntax.Comprehension():
                return self._comprehension(tree, scope)
            case syntax.Reduce():
                return self._reduce(tree, scope)
            case syntax.HasType(subject, types):
                owner = self.expression(subject, scope).checked("node edge", "a label")
                return Code(f"({owner}.type IN [{listed(map(quoted, sorted(types)))}])", "boolean")
            case syntax.PatternComprehension():
                return self.pattern_comprehension(tree, scope)
        assert isinstance(tree, syntax.Subquery)
        return self.subquery(tree, scope)

    def condition(self, tree: Expression, scope: Scope) -> Code:
        code = self.expression(tree, scope)
        if code.outer_kind == "list":
            return Code(f"(size({code}) > 0)", "boolean")
        return code.checked("boolean", "a condition")

    def as_key(self, tree: Expression, scope: Scope) -> Code:
        """To group or to tell apart by, where the engine would take 1 and 1.0 for two values."""
        code = self.expression(tree, scope)
        template = "CASE WHEN {0} = toInteger({0}) THEN toInteger({0}) ELSE {0} END"
        return Code(self.names.fill(template, code), code.kind) if code.kind == "number" else code

    def constant(self, tree: Expression) -> Any:
        """The value of a string or a parameter; None for all else."""
        if isinstance(tree, Parameter):
            return self.parameters.get(tree.name)
        return tree.value if isinstance(tree, String) else None

    def _property(self, subject: Expression, key: str, scope: Scope) -> Code:
        owner = self.expression(subject, scope)
        code = properties.read_property(self.names, owner, key)
        if code.kind == "null":
            hint = suggestion(key, properties.PROPERTY_KINDS[owner.kind])
            self.notes.append(f'No {owner.kind} has the property "{key}".{hint}')
        return code

    def _map(self, tree: syntax.Map, scope: Scope) -> Code:
        entries = {key: self.expression(value, scope) for key, value in tree.entries}
        if tree.subject is None:
            return properties.map_of(entries)
        subject = self.expression(tree.subject, scope)
        if tree.has_star:
            return properties.all_properties(self.names, subject, entries)
        return Code(
            f"(CASE WHEN {subject} IS NOT NULL THEN {properties.map_of(entries)} END)", "map"
        )

    def _case(self, tree: syntax.Case, scope: Scope) -> Code:
        branches = [
            (self.condition(condition, scope), self.expression(result, scope))
            for condition, result in tree.branches
        ]
        otherwise = self.expression(tree.otherwise, scope)
        cases = " ".join(f"WHEN {condition} THEN {result}" for condition, result in branches)
        kind = common_kind([otherwise.kind, *(result.kind for _, result in branches)])
        return Code(f"(CASE {cases} ELSE {otherwise} END)", kind)

    def _comprehension(self, tree: syntax.Comprehension, scope: Scope) -> Code:
        source = self.expression(tree.source, scope).checked("list", "IN")
        item = self.names.new(source.item_kind, tree.variable)
        inner = scope.binding({tree.variable: item}, is_inline=True)
        head = f"{item} IN {source}"
        if tree.condition:
            head += f" WHERE {self.condition(tree.condition, inner)}"
        if tree.quantifier:
            return Code(f"{tree.quantifier}({head})", "boolean")
        result = self.expression(tree.result, inner) if tree.result else item
        return Code(f"[{head} | {result}]", list_of(result.kind))

    def _reduce(self, tree: syntax.Reduce, scope: Scope) -> Code:
        start = self.expression(tree.start, scope)
        source = self.expression(tree.source, scope).checked("list", "IN")
        total, item = self.names.new(), self.names.new(source.item_kind)
        inner = scope.binding({tree.total: total, tree.variable: item}, is_inline=True)
        step = self.expression(tree.step, inner)
        text = f"reduce({total} = {start}, {item} IN {source} | {step})"
        return Code(text, common_kind([start.kind, step.kind]))

    def _operation(self, tree: Operation, scope: Scope) -> Code:
        operator, operands = tree.operator, tree.operands
        if operator in ("AND", "OR", "XOR", "NOT"):
            terms = f" {operator} ".join(self.condition(one, scope).text for one in operands)
            return Code(f"(NOT {terms})" if operator == "NOT" else f"({terms})", "boolean")
        if operator == "=~":
            operands = (operands[0], self._regular_expression(operands[1]))
        codes = [self.expression(operand, scope) for operand in operands]
        match operator, codes:
            case "-", [value]:
                return Code(f"(-{value.checked(NUMBER, '-')})", value.kind)
            case _, [value]:
                return Code(f"({value} {operator})", "boolean")
            case "[..]", [source, _, _]:
                template = "CASE WHEN {1} + {2} IS NOT NULL THEN {0}[{1}..{2}] END"
                return Code(self.names.fill(template, *codes), source.checked("list", "[..]").kind)
            case "[]", [source, index]:
                check_no_first_label(operands[0])
                if source.outer_kind == "list" or index.kind == "integer":
                    return Code(f"{source.checked('list', '[]')}[{index}]", source.item_kind)
                return properties.read_by_key(self.names, source, index)
            case "+", [left, right]:
                return self._addition(left, right)
            case "IN", [item, source]:
                source.checked("list", "IN")
                if source.text.startswith("[") and not isinstance(operands[1], syntax.List):
                    source = Code(f"coalesce({source})")  # or the engine reads a plain list
                return Code(f"({item} IN {source})", "boolean")
        if operator not in ARITHMETIC:
            return self._comparison(operator, *codes)
        kinds = [code.checked(NUMBER, operator).kind for code in codes]
        kind = "float" if operator == "^" else _number_kind(kinds)
        return Code(self.names.fill(ARITHMETIC[operator], *codes), kind)

    def _addition(self, left: Code, right: Code) -> Code:
        kinds = [left.kind, right.kind]
        if "list" in (left.outer_kind, right.outer_kind):
            kind = list_of(common_kind(one.item_kind or one.kind for one in (left, right)))
        elif "string" in kinds:
            kind = UNKNOWN if UNKNOWN in kinds else "string"
            left, right = (
                Code(self.names.fill(FLOAT_AS_TEXT, one)) if one.may_be("float number") else one
                for one in (left, right)
            )
        else:
            kind = UNKNOWN if UNKNOWN in kinds else _number_kind(kinds)
        if not Code("", kind).may_be("list"):
            return Code(f"({left} + {right})", kind)
        # The engine would put a null into the list.
        template = "CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN {0} + {1} END"
        return Code(self.names.fill(template, left, right), kind)

    def _comparison(self, operator: str, left: Code, right: Code) -> Code:
        if operator in _TEXT_TESTS:
            if not (left.may_be("string") and right.may_be("string")):
                self.notes.append(
                    f"{operator} is never true of a list or a number. "
                    f"For a list, write `any(x IN list WHERE x {operator} ...)`."
                )
                return Code("null", "boolean")
            if UNKNOWN in (left.kind, right.kind):  # the engine would say false, not null
                both = "valueType({0}) STARTS WITH 'STRING' AND valueType({1}) STARTS WITH 'STRING'"
                template = f"CASE WHEN {both} THEN {{0}} {operator} {{1}} END"
                return Code(self.names.fill(template, left, right), "boolean")
        elif operator not in ("=", "<>") and left.kind == right.kind in ("node", "edge"):
            left, right = (Code(f"toInteger(elementId({one}))") for one in (left, right))
        elif {left.kind, right.kind} == {"date", "string"}:
            raise KGError("A date is never equal to a string. Write `date('2025-01-31')`.")
        return Code(f"({left} {operator} {right})", "boolean")

    def _regular_expression(self, tree: Expression) -> Expression:
        if isinstance(tree, Operation) and tree.operator == "+":
            return Operation("+", tuple(map(self._regular_expression, tree.operands)))
        value = self.constant(tree)
        return String(for_rust(value)) if isinstance(value, str) else tree


def _number_kind(kinds: list[str]) -> str:
    return "float" if "float" in kinds else common_kind(kinds)
