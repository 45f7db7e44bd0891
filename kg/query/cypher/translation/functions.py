"""Neo4j's functions and arithmetic, as templates of the engine's Cypher.

The engine gives null where Neo4j gives an infinity or NaN, so a coalesce() puts those back.
"""

from typing import NamedTuple

from kg.query.cypher.translation.code import NUMBER

INFINITY, NAN = "toFloat('Infinity')", "toFloat('NaN')"
SAME, ITEM, LIST = "the first argument's", "its item's", "a list of it"  # kinds of results

_ANY = f"{NUMBER} string boolean list map node edge path date"
_SCALAR = f"{NUMBER} string boolean date"
_N, _S, _L = NUMBER, "string", "list"


class Function(NamedTuple):
    takes: tuple[str, ...]  # for each argument, its kinds
    gives: str
    template: str = ""  # empty where the engine's own function is right
    optional: int = 0  # how many of the last arguments may be left out


def _is(kind: str) -> str:
    return f"valueType({{0}}) STARTS WITH '{kind}'"


def _logarithm(name: str) -> Function:
    template = (
        f"CASE WHEN {{0}} = 0 THEN -{INFINITY} ELSE coalesce({name}({{0}}), {{0}} + {NAN}) END"
    )
    return Function((_N,), "float", template)


_EXPONENT = "toInteger(floor(log10(abs({0}))))"
# Java writes a very large or small float with an exponent.
FLOAT_AS_TEXT = f"""CASE WHEN NOT {_is("FLOAT")} THEN {{0}}
    WHEN abs({{0}}) = {INFINITY} THEN replace(toString({{0}}), 'inf', 'Infinity')
    WHEN abs({{0}}) >= 1e7 OR (abs({{0}}) < 0.001 AND {{0}} <> 0)
    THEN toString(toFloat(toString({{0}}) + 'e' + -{_EXPONENT})) + 'E' + {_EXPONENT}
    ELSE {{0}} END"""
_TO_STRING = Function((_SCALAR,), "string", f"toString({FLOAT_AS_TEXT})")
_TO_INTEGER = Function((_SCALAR,), "integer", "toInteger({0})")
_TO_FLOAT = Function(
    (f"{_N} {_S}",), "float", f"toFloat(CASE WHEN {_is('STRING')} THEN trim({{0}}) ELSE {{0}} END)"
)
_TO_BOOLEAN = Function(
    ("string boolean integer",),
    "boolean",
    f"CASE WHEN {_is('INTEGER')} THEN {{0}} <> 0 ELSE toBoolean({{0}}) END",
)
_CONVERSIONS = {
    "toString": _TO_STRING,
    "toInteger": _TO_INTEGER,
    "toFloat": _TO_FLOAT,
    "toBoolean": _TO_BOOLEAN,
}

FUNCTIONS = {
    **_CONVERSIONS,
    **{f"{name}OrNull": function for name, function in _CONVERSIONS.items()},
    **{
        f"{name}List": Function(
            (_L,), f"list of {one.gives}", f"[item IN {{0}} | {one.template.format('item')}]"
        )
        for name, one in _CONVERSIONS.items()
    },
    **dict.fromkeys(
        "ceil floor exp sin cos tan cot asin acos atan degrees radians haversin".split(),
        Function((_N,), "float"),
    ),
    "abs": Function((_N,), SAME),
    "sign": Function((_N,), "integer"),
    "sqrt": Function((_N,), "float", f"coalesce(sqrt({{0}}), {{0}} + {NAN})"),
    "log": _logarithm("log"),
    "log10": _logarithm("log10"),
    "atan2": Function((_N, _N), "float"),
    "round": Function((_N, _N, _S), "float", optional=2),
    "isNaN": Function((_N,), "boolean", "toString({0}) = 'NaN'"),
    "e": Function((), "float", "exp(1)"),
    "pi": Function((), "float"),
    "rand": Function((), "float"),
    "randomUUID": Function((), "string"),
    **dict.fromkeys("toLower toUpper trim ltrim rtrim".split(), Function((_S,), "string")),
    "lower": Function((_S,), "string", "toLower({0})"),
    "upper": Function((_S,), "string", "toUpper({0})"),
    "btrim": Function((_S,), "string", "trim({0})"),
    "char_length": Function((_S,), "integer", "size({0})"),
    "character_length": Function((_S,), "integer", "size({0})"),
    "left": Function((_S, "integer"), "string"),
    "right": Function((_S, "integer"), "string"),
    "substring": Function((_S, "integer", "integer"), "string", optional=1),
    "replace": Function((_S, _S, _S), "string"),
    "split": Function((_S, _S), "list of string"),
    "size": Function(("list string",), "integer"),
    "isEmpty": Function(("list string",), "boolean", "size({0}) = 0"),
    # The engine takes a string in square brackets for a list.
    "reverse": Function(
        ("list string",),
        SAME,
        f"""CASE WHEN {_is("STRING")} THEN left(reverse('.' + {{0}}), size({{0}}))
        ELSE reverse({{0}}) END""",
    ),
    "head": Function((_L,), ITEM),
    "last": Function((_L,), ITEM),
    "tail": Function((_L,), SAME),
    "range": Function(("integer",) * 3, "list of integer", optional=1),
    "nullIf": Function((_ANY, _ANY), SAME, "CASE WHEN {0} = {1} THEN null ELSE {0} END"),
    "valueType": Function((_ANY,), "string"),
    "date": Function((_S,), "date", optional=1),
    "datetime": Function((), "date"),
    "id": Function(("node edge",), "integer", "toInteger(elementId({0}))"),
    "elementId": Function(("node edge",), "string"),
    "labels": Function(("node",), "list of string", "reverse(labels({0}))"),
    "type": Function(("edge",), "string"),
    # The engine's own give a reference, which would be returned as null; no hop leads to the node.
    **{
        name: Function(
            ("edge",),
            "node",
            f"[end__ IN [{name}({{0}})] | head([(end__)-[*0..0]-(node__) | node__])][0]",
        )
        for name in ("startNode", "endNode")
    },
    "length": Function(("path",), "integer"),
    "nodes": Function(("path",), "list of node"),
    "relationships": Function(("path",), "list of edge"),
}

# In these templates {0}, {1}, ... are the engine's aggregates that follow.
AGGREGATES = {
    "count": (Function((_ANY,), "integer", "{0}", optional=1), "count"),
    "collect": (Function((_ANY,), LIST, "{0}"), "collect"),
    "min": (Function((_ANY,), SAME, "{0}"), "min"),
    "max": (Function((_ANY,), SAME, "{0}"), "max"),
    "sum": (Function((_N,), SAME, "{0}"), "sum"),
    "avg": (Function((_N,), "float", "{0}"), "avg"),
    "stDev": (Function((_N,), "float", "CASE {1} WHEN 1 THEN 0.0 ELSE {0} END"), "stdev count"),
    "stDevP": (
        Function((_N,), "float", "CASE {1} WHEN 1 THEN 0.0 ELSE {0} * sqrt(1 - 1.0 / {1}) END"),
        "stdev count",
    ),
    "percentileCont": (Function((_N, _N), "float", "{0}"), "percentile_cont"),
    "percentileDisc": (
        Function((_N, _N), SAME, "head([item IN {1} WHERE item = {0}])"),  # keeps an integer one
        "percentile_disc collect",
    ),
}

# How round() makes a whole number, by its third argument.
ROUNDINGS = {
    "HALF_UP": "round({0})",
    "HALF_DOWN": "sign({0}) * ceil(abs({0}) - 0.5)",
    "HALF_EVEN": "CASE WHEN abs({0} % 1) = 0.5 THEN 2 * round({0} / 2) ELSE round({0}) END",
    "UP": "sign({0}) * ceil(abs({0}))",
    "DOWN": "sign({0}) * floor(abs({0}))",
    "CEILING": "ceil({0})",
    "FLOOR": "floor({0})",
}
ROUND_TO_WHOLE = "floor({0}) + CASE WHEN {0} - floor({0}) >= 0.5 THEN 1 ELSE 0 END"

ARITHMETIC = {
    "-": "{0} - {1}",
    "*": "{0} * {1}",
    "^": "{0} ^ {1}",
    "/": f"coalesce({{0}} / {{1}}, {{0}} * {INFINITY} + {{1}})",
    "%": f"coalesce({{0}} % {{1}}, {{0}} + {{1}} + {NAN})",
}
