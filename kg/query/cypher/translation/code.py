"""Pieces of the engine's Cypher, and what is known of their values before the query runs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kg.errors import KGError
from kg.query.cypher.syntax import Expression, Variable, variables_in

UNKNOWN = ""
NUMBER = "integer float number"  # "number" is either of the two
_LIST = "list of "
_MADE_NAME = re.compile(r"[A-Za-z]+__\d+")
_SHORT = 60  # characters that are cheaper to evaluate twice than to bind
_PYTHON_KINDS = {bool: "boolean", int: "integer", float: "float", str: "string", dict: "map"}


class Code(NamedTuple):
    """The text stands as an operand anywhere. A value of any kind may also be null."""

    text: str
    kind: str = UNKNOWN

    def __str__(self) -> str:
        return self.text

    @property
    def is_variable(self) -> bool:
        return is_made(self.text)

    @property
    def outer_kind(self) -> str:
        return self.kind.partition(" ")[0]

    @property
    def item_kind(self) -> str:
        return self.kind.removeprefix(_LIST) if self.outer_kind == "list" else UNKNOWN

    def may_be(self, kinds: str) -> bool:
        return self.kind in (UNKNOWN, "null") or self.outer_kind in kinds.split()

    def checked(self, kinds: str, user: str) -> "Code":
        """Where Neo4j stops at a value of the wrong kind, the engine would go on with null."""
        if not self.may_be(kinds):
            wanted = " or ".join(kinds.replace(NUMBER, "number").split())
            hint = " For its items, write `any(x IN list WHERE ...)`." * (self.outer_kind == "list")
            raise KGError(f"Type mismatch: {user} takes {wanted}, not {self.outer_kind}.{hint}")
        return self


def is_made(name: str) -> bool:
    """Whether it is one of the translation's own names."""
    return bool(_MADE_NAME.fullmatch(name))


def with_own_names(message: str) -> str:
    """A message of the engine's, with the variables called as the query calls them."""
    return _MADE_NAME.sub(lambda name: name[0].partition("__")[0], message)


def list_of(kind: str) -> str:
    return _LIST + kind


def common_kind(kinds: Iterable[str]) -> str:
    found = set(kinds) - {"null"}
    if len(found) <= 1:
        return found.pop() if found else "null"
    if all(kind.startswith(_LIST) for kind in found):
        return list_of(common_kind(kind.removeprefix(_LIST) for kind in found))
    return "number" if found <= set(NUMBER.split()) else UNKNOWN


def kind_of(value: Any) -> str:
    if isinstance(value, list | tuple):
        return list_of(common_kind(map(kind_of, value)))
    return _PYTHON_KINDS.get(type(value), UNKNOWN)


def quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def backticked(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


class Names:
    """Each variable gets a name of its own, so the engine meets no shadowing and no keyword."""

    def __init__(self) -> None:
        self._count = 0

    def new(self, kind: str = UNKNOWN, like: str = "") -> Code:
        self._count += 1
        return Code(f"{re.sub('[^A-Za-z]', '', like)[:20] or 'v'}__{self._count}", kind)

    def fill(self, template: str, *values: Code) -> str:
        """A long value that the template repeats is bound to a variable first."""
        for place, value in enumerate(values):
            is_dear = len(value.text) > _SHORT or "rand" in value.text
            if is_dear and template.count(f"{{{place}}}") > 1:
                name = self.new(value.kind)
                body = self.fill(template, *values[:place], name, *values[place + 1 :])
                return f"[{name} IN [{value}] | {body}][0]"
        return f"({template.format(*values)})"


@dataclass(frozen=True)
class Grouping:
    """The rows before an aggregation, and the aggregates that are asked of them."""

    scope: "Scope"
    aggregates: dict[str, Code] = field(default_factory=dict)  # the variable for each call


@dataclass(frozen=True)
class Scope:
    variables: dict[str, Code] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)  # the clauses so far
    imported: dict[str, Code] = field(default_factory=dict)  # by CALL (...): no WITH drops them
    computed: dict[Expression, Code] = field(default_factory=dict)  # grouping keys and the like
    grouping: Grouping | None = None
    is_inline: bool = False  # within an expression that has variables, where no clause can go

    def binding(self, variables: dict[str, Code], is_inline: bool = False) -> "Scope":
        new = {name for name, code in variables.items() if self.variables.get(name) != code}
        computed = {key: code for key, code in self.computed.items() if not new & variables_in(key)}
        return replace(
            self,
            variables=self.variables | variables,
            computed=computed,
            is_inline=is_inline or self.is_inline,
        )

    def find(self, name: str) -> Code:
        if name in self.variables:
            return self.variables[name]
        if self.grouping and name in self.grouping.scope.variables:
            raise KGError(
                f"`{name}` stands beside an aggregate, but the rows are not grouped by it. "
                f"Aggregate first: `WITH {name}, count(*) AS n`."
            )
        known = f" There are: {listed(self.variables)}." if self.variables else ""
        raise KGError(f"The variable `{name}` is not defined here.{known}")

    def of(self, variable: Variable | None) -> Code | None:
        return self.variables.get(variable.name) if variable else None

    def named_in(self, text: str) -> list[str]:
        """The engine's variables of this scope that a translated text uses."""
        aggregates = self.grouping.aggregates.values() if self.grouping else ()
        held = {
            one.text for one in (*self.variables.values(), *self.computed.values(), *aggregates)
        }
        return [name for name in dict.fromkeys(_MADE_NAME.findall(text)) if name in held]

    def calling(self, lines: list[str]) -> str:
        """A subquery, which imports those of this scope's variables that it uses."""
        body = "\n".join(lines)
        return f"CALL ({listed(self.named_in(body))}) {{\n{body}\n}}"
