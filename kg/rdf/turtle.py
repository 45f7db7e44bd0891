"""The layout of the generated schema files. A library's would change with its version."""

from collections.abc import Iterable

from pyoxigraph import Literal

from kg.rdf.vocabulary import PREFIXES

_HEADER = "# Generated from graph.toml by `python -m kg.rdf`. Do not edit."


def document(more_prefixes: dict[str, str], blocks: Iterable[str]) -> str:
    prefixes = sorted((PREFIXES | more_prefixes).items())
    declared = "\n".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes)
    return "\n\n".join([_HEADER, declared, *blocks]) + "\n"


def block(subject: str, objects: dict[str, list[str]]) -> str:
    lines = (f"    {predicate} {value}" for predicate, its in objects.items() for value in its)
    return f"{subject}\n" + " ;\n".join(lines) + " ."


def collection(items: Iterable[str]) -> str:
    return f"( {' '.join(items)} )"


def text(english: str) -> str:
    return str(Literal(english, language="en"))
