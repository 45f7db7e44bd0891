"""Calls of functions and aggregates."""

from abc import ABC

from kg.errors import KGError
from kg.query.cypher.syntax import Call, Subquery, walk
from kg.query.cypher.translation import functions, properties
from kg.query.cypher.translation.code import Code, Scope, common_kind, list_of, listed
from kg.query.cypher.translation.expressions import ExpressionTranslator, check_no_first_label
from kg.query.cypher.translation.functions import AGGREGATES, FUNCTIONS, Function
from kg.text.suggestions import suggestion

_SPELLINGS = {name.lower(): name for name in (*FUNCTIONS, *AGGREGATES)}
_OTHER_FORMS = {
    "exists": "exists() takes a pattern. For a property, write `n.year IS NOT NULL`.",
    "shortestpath": "shortestPath() goes into a MATCH: `MATCH p = shortestPath((a)-[*]-(b))`.",
    "allshortestpaths": "allShortestPaths() goes into a MATCH, as in `MATCH p = ...`.",
}


def has_aggregate(tree: object) -> bool:
    calls = (part for part in walk(tree, stop_at=(Subquery,)) if isinstance(part, Call))
    return any(_SPELLINGS.get(call.name) in AGGREGATES for call in calls)


class CallTranslator(ExpressionTranslator, ABC):
    def call(self, call: Call, scope: Scope) -> Code:
        name = _SPELLINGS.get(call.name, call.name)
        if name in AGGREGATES:
            return self._aggregate(name, call, scope)
        codes = [self.expression(argument, scope) for argument in call.arguments]
        match name, call.arguments:
            case "coalesce", (_, *_):
                return Code(f"coalesce({listed(codes)})", common_kind(one.kind for one in codes))
            case "keys", (_,):
                return properties.keys_of(self.names, codes[0])
            case "properties", (_,):
                return properties.all_properties(self.names, codes[0], {})
            case "exists", (Subquery("EXISTS"),):
                return codes[0]
            case "size", (Subquery("EXISTS"),):
                raise KGError("size() takes no pattern. Write `COUNT { (a)-->() }`.")
            case "head" | "last", (source,):
                check_no_first_label(source)
        if name not in FUNCTIONS:
            raise KGError(
                _OTHER_FORMS.get(name)
                or f"The embedded engine has no function {name}()."
                f"{suggestion(name, _SPELLINGS.values())} With --neo4j you have all of Neo4j's."
            )
        function = FUNCTIONS[name]
        kind = _checked_kind(name, function, codes)
        if name == "round":
            return Code(self._round(call, codes), kind)
        if function.template:
            return Code(self.names.fill(function.template, *codes), kind)
        return Code(f"{name}({listed(codes)})", kind)

    def _round(self, call: Call, codes: list[Code]) -> str:
        """Neo4j rounds the decimal digits, so that 1.005 gives 1.01; to no digits, half goes up."""
        value, *more = codes
        if not more or [one.text for one in more] == ["0"]:
            return self.names.fill(functions.ROUND_TO_WHOLE, value)
        mode = self.constant(call.arguments[2]) if more[1:] else "HALF_UP"
        if not isinstance(mode, str) or mode not in functions.ROUNDINGS:
            raise KGError(f"The mode of round() is one of {listed(functions.ROUNDINGS)}.")
        whole = functions.ROUNDINGS[mode].format("shifted__")
        shifted = "toFloat(toString({0}) + 'e' + toInteger({1}))"
        template = (
            f"coalesce([shifted__ IN [{shifted}] | {whole}][0] / 10 ^ {{1}}, {{0}}) + 0 * {{1}}"
        )
        return self.names.fill(template, value, more[0])

    def _aggregate(self, name: str, call: Call, scope: Scope) -> Code:
        """The engine gets each aggregate by itself, in a WITH before its use."""
        if scope.grouping is None:
            raise KGError(
                f"{name}() cannot stand here. Give it a name in a WITH or RETURN first: "
                f"`WITH x, {name}(...) AS n WHERE n > 1`."
            )
        function, parts = AGGREGATES[name]
        translated = self.as_key if call.distinct else self.expression
        codes = [translated(argument, scope.grouping.scope) for argument in call.arguments]
        kind = _checked_kind(name, function, codes)
        results = []
        for place, part in enumerate(parts.split()):
            arguments = listed(codes[:1] if place else codes) or "*"
            text = f"{part}({'DISTINCT ' * call.distinct}{arguments})"
            results.append(scope.grouping.aggregates.setdefault(text, self.names.new()))
        is_plain = function.template == "{0}"
        return Code(
            results[0].text if is_plain else self.names.fill(function.template, *results), kind
        )


def _checked_kind(name: str, function: Function, arguments: list[Code]) -> str:
    """The kind of the result."""
    most = len(function.takes)
    if not most - function.optional <= len(arguments) <= most:
        raise KGError(f"The embedded engine has no {name}() with {len(arguments)} arguments.")
    for argument, kinds in zip(arguments, function.takes, strict=False):
        argument.checked(f"{kinds} number" if kinds == "integer" else kinds, f"{name}()")
    match function.gives:
        case functions.SAME:
            return arguments[0].kind
        case functions.ITEM:
            return arguments[0].item_kind
        case functions.LIST:
            return list_of(arguments[0].kind)
    return function.gives
