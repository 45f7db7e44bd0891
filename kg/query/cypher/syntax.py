"""The tree of a Cypher query. Equal trees mean the same, however they were written."""

from collections.abc import Iterator

from msgspec import Struct, structs


class Syntax(Struct, frozen=True):
    pass


class Expression(Syntax, frozen=True):
    pass


class Constant(Expression, frozen=True):
    text: str
    kind: str


class String(Expression, frozen=True):
    value: str


class Parameter(Expression, frozen=True):
    name: str


class Variable(Expression, frozen=True):
    name: str


class Property(Expression, frozen=True):
    subject: Expression
    key: str


class Operation(Expression, frozen=True):
    operator: str  # as it is written, or "[]" for an index and "[..]" for a slice
    operands: tuple[Expression, ...]


class Call(Expression, frozen=True):
    name: str  # in lower case
    arguments: tuple[Expression, ...]  # none for count(*)
    distinct: bool = False


class List(Expression, frozen=True):
    items: tuple[Expression, ...]


Entries = tuple[tuple[str, Expression], ...]


class Map(Expression, frozen=True):
    entries: Entries
    subject: Variable | None = None  # of a map projection
    has_star: bool = False


class Case(Expression, frozen=True):
    branches: tuple[tuple[Expression, Expression], ...]
    otherwise: Expression


class Comprehension(Expression, frozen=True):
    quantifier: str  # all, any, none or single; empty for a list
    variable: str
    source: Expression
    condition: Expression | None
    result: Expression | None


class Reduce(Expression, frozen=True):
    total: str
    start: Expression
    variable: str
    source: Expression
    step: Expression


class HasType(Expression, frozen=True):
    subject: Expression
    types: frozenset[str]  # the node and edge types that a label expression allows


class Element(Syntax, frozen=True):
    """A node or an edge of a pattern."""

    variable: Variable | None
    types: frozenset[str]
    properties: Entries = ()
    condition: Expression | None = None
    direction: str = ""  # "<" or ">"
    hops: tuple[int, int | None] | None = None


class Path(Syntax, frozen=True):
    elements: tuple[Element, ...]  # nodes and edges by turns
    variable: Variable | None = None
    shortest: str = ""  # shortestPath or allShortestPaths


class Match(Syntax, frozen=True):
    paths: tuple[Path, ...]
    condition: Expression | None = None
    optional: bool = False


class Unwind(Syntax, frozen=True):
    source: Expression
    variable: str


class Projection(Syntax, frozen=True):
    """WITH or RETURN."""

    is_return: bool
    items: Entries
    has_star: bool = False
    distinct: bool = False
    order: tuple[tuple[Expression, str], ...] = ()  # each with ASC or DESC
    skip: Expression | None = None
    limit: Expression | None = None
    condition: Expression | None = None


class Query(Syntax, frozen=True):
    parts: tuple[tuple[Syntax, ...], ...]  # the clauses of each side of a UNION
    union: str = "UNION"


class CallSubquery(Syntax, frozen=True):
    query: Query
    imports: tuple[str, ...] | None  # ("*",) for all; None where a leading WITH imports them
    optional: bool = False


class Subquery(Expression, frozen=True):
    function: str  # EXISTS, COUNT or COLLECT
    query: Query


class PatternComprehension(Expression, frozen=True):
    match: Match
    result: Expression


NULL = Constant("null", "null")
FALSE = Constant("false", "boolean")


def walk(tree: object, stop_at: tuple[type, ...] = ()) -> Iterator[Syntax]:
    if isinstance(tree, Syntax) and not isinstance(tree, stop_at):
        yield tree
        tree = structs.astuple(tree)
    if isinstance(tree, tuple | list):
        for part in tree:
            yield from walk(part, stop_at)


def variables_in(tree: object) -> set[str]:
    return {part.name for part in walk(tree) if isinstance(part, Variable)}


def joined(operator: str, operands: list[Expression]) -> Expression:
    return operands[0] if len(operands) == 1 else Operation(operator, tuple(operands))
