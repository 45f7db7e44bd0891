"""From the parameters that a person gave to those that an engine gets."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kg.errors import KGError, UsageError
from kg.query.cypher.statement import parameters_in
from kg.query.questions import Question
from kg.schema import ENTITY_TYPES
from kg.store.name_index import Match, Names

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", list: "a JSON list"}
_OTHERS_SHOWN = 4


class CommandLineValue(str):
    """A value from a command line, where only its look tells 2025 from "2025"."""


def bind(question: Question, given: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults, overlaid with what was given; each value is of its default's kind."""
    values = dict(question.defaults)
    used = [] if question.sparql else parameters_in(question.text)
    accepted = list(dict.fromkeys([*values, *used]))
    for key, value in given.items():
        if question.defaults and key not in accepted:
            raise UsageError(f'There is no parameter "{key}". There are: {", ".join(accepted)}.')
        values[key] = _converted(key, value, question.defaults.get(key))
    if missing := [key for key in used if key not in values]:
        raise UsageError(f"The query needs a value for ${missing[0]}: -p {missing[0]}=VALUE.")
    if question.in_library:
        _check_ranges(values)
    return values


def _check_ranges(values: dict[str, Any]) -> None:
    """These two parameters mean the same in every question of the library."""
    if values.get("limit", 0) < 0:
        raise UsageError("The parameter limit cannot be below 0.")
    types = ("Entity", *ENTITY_TYPES)
    if values.get("type", "Entity").capitalize() not in types:
        raise UsageError(f"The parameter type takes one of {', '.join(types)}.")


def _converted(key: str, value: Any, default: Any) -> Any:
    if isinstance(value, str):
        value = type(value)(value.encode(errors="replace").decode())  # stray bytes of a shell
    if isinstance(default, str):
        return str(value)
    kind = type(default)
    if isinstance(value, CommandLineValue) or (isinstance(value, str) and kind in _KINDS):
        value = str(value)
        with suppress(ValueError):
            parsed = json.loads(value.lower() if kind is bool else value)
            json.dumps(parsed, allow_nan=False)  # NaN and 1e999 are likelier names than numbers
            value = parsed
    if kind in _KINDS and type(value) is not kind and (kind, type(value)) != (float, int):
        raise UsageError(f"The parameter {key} takes {_KINDS[kind]}, not {value!r}.")
    if type(value) is int and abs(value) >= 2**63:
        raise UsageError(f"The parameter {key} is too large a number.")
    return value


def resolve_names(
    question: Question, values: dict[str, Any], names: Names
) -> tuple[dict[str, Match], list[str]]:
    """What each parameter that is a name means. The notes say where it had several meanings."""
    resolved, notes = {}, []
    for key, types in question.name_types.items():
        if key not in values:
            continue
        try:
            meant, *others = names.find(str(values[key]), types)
        except KGError as error:
            if values[key] != question.defaults.get(key):
                raise
            raise KGError(f"{error} That is the default; give another: -p {key}=NAME.") from None
        resolved[key] = meant
        if others:
            notes.append(f'"{values[key]}" is taken as {meanings([meant])}. {also(others)}')
    return resolved, notes


def meanings(matches: list[Match]) -> str:
    return ", ".join(f"{match.name} ({match.type}, id {match.id})" for match in matches)


def also(others: list[Match]) -> str:
    rest = len(others) - _OTHERS_SHOWN
    more = f" and {rest} more" if rest > 0 else ""
    return f"It may also mean {meanings(others[:_OTHERS_SHOWN])}{more}; ask by id."
