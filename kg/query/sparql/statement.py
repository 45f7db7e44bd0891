"""What is done with the text of a SPARQL query before the engine sees it."""

import math
import re
from collections.abc import Mapping
from typing import Any

from kg.errors import KGError, UsageError
from kg.rdf.ontology import ontology_resources
from kg.rdf.terms import literal
from kg.rdf.vocabulary import DEFAULT_BASE_IRI, PREFIXES, all_fields, property_term
from kg.text.suggestions import nearest_names

PREFIXES_KNOWN = PREFIXES | {"id": DEFAULT_BASE_IRI}

_TOKEN = re.compile(
    r'''\#[^\r\n]* | <[^<>"{}|^`\\\x00-\x20]*>
    | """(?:\\.|[^\\])*?""" | \'\'\'(?:\\.|[^\\])*?\'\'\' | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
    | [?$@]\w+ | [\w-]*:(?:\.*(?:[\w:%-]|\\.))* | \w+''',
    re.VERBOSE | re.DOTALL,
)
_REASON = re.compile(r"\b(?!expected|one |of )[A-Za-z]+(?: [A-Za-z*]+){2,}")  # three words or more
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY"}
_OUR_TERMS = {
    *(
        iri.value.replace(PREFIXES["kg"], "kg:")
        for iri, _ in ontology_resources()
        if iri.value.startswith(PREFIXES["kg"])
    ),
    *(field.term for field in all_fields()),
}


def prepared(text: str, params: Mapping[str, Any]) -> str:
    """The query with a literal in the place of each `$name`, if it only reads this graph.

    The engine's own substitution reaches neither LIMIT nor a variable that is not selected.
    """
    text = text.encode(errors="replace").decode()  # stray bytes of a shell
    _check([token for token in _TOKEN.findall(text) if token[0] != "#"])
    return _TOKEN.sub(
        lambda token: _parameter(token[0][1:], params) if token[0][0] == "$" else token[0], text
    )


def without_service(query: str) -> str:
    """The query with the word misspelt, which parses only if it is nowhere the keyword.

    SPARQL needs no space around a keyword, so only the engine's own parser can tell for sure.
    """
    misspelt = str.maketrans("vV", "qQ")
    return re.sub("(?i)service", lambda word: word[0].translate(misspelt), query)


def syntax_error(message: str) -> KGError:
    """The engine lists every character that could come next; only its place and words help."""
    found = re.match(r"error at (\d+):(\d+): (.*)", message, re.DOTALL)
    if not found:
        return KGError(f"The query is not valid SPARQL: {message}.")
    line, column, expected = found.groups()
    if "Prefix not found" in expected:
        expected = f"a prefix is not declared. These need no PREFIX: {', '.join(PREFIXES_KNOWN)}"
    elif reason := _REASON.search(expected):
        expected = reason[0]
    elif expected == "expected CONSTRUCT":
        expected = "expected SELECT, ASK, CONSTRUCT or DESCRIBE"
    else:
        expected = "look at what comes just before"
    return KGError(f"The query is not valid SPARQL at line {line}, column {column}: {expected}.")


def _check(tokens: list[str]) -> None:
    if not tokens:
        raise KGError("The query is empty. `kg query --list` shows the ready questions.")
    words = {token.upper() for token in tokens}
    if words & _UPDATES:
        raise KGError("A query cannot change the graph. Use `kg build` or `kg remove`.")
    if "SERVICE" in words:
        raise KGError("SERVICE is not allowed: a query reads the graph and nothing else.")
    if "kg:" in tokens and f"<{PREFIXES['kg']}>" not in tokens:
        return  # the query has given the prefix another meaning
    for token in tokens:
        if token.startswith("kg:") and token not in _OUR_TERMS and token != "kg:":
            raise KGError(f"The graph has no term {token}. {_hint(token)}")


def _hint(term: str) -> str:
    name = term.removeprefix("kg:")
    if (borrowed := property_term(name)) != term:
        return f"Did you mean {borrowed}?"
    by_name = {known.partition(":")[2]: known for known in sorted(_OUR_TERMS)}
    nearest = [by_name[near] for near in nearest_names(name, list(by_name), 2)]
    return f"Did you mean {' or '.join(nearest)}?" if nearest else "See schema/ontology.ttl."


def _parameter(name: str, params: Mapping[str, Any]) -> str:
    if name not in params:
        raise UsageError(
            f"The query needs a value for ${name}: -p {name}=VALUE. Write a variable as ?{name}."
        )
    value = params[name]
    if isinstance(value, list | tuple):  # for IN
        return f"({', '.join(_constant(name, item) for item in value)})"
    return _constant(name, value)


def _constant(name: str, value: Any) -> str:
    if isinstance(value, str):
        return str(literal(value))
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return literal(value).value  # bare, as LIMIT needs it
    raise UsageError(
        f"In SPARQL, the parameter {name} takes text, a number, true, false or a list of those, "
        f"not {value!r}."
    )
