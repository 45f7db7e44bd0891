"""What the cards have in common."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kg.query.claims import OWN_METHOD
from kg.query.table.rows import Rows

Ask = Callable[[str], Rows]
Section = tuple[str, list[str]]  # a heading and its lines; one without lines is left out

_NAMES_SHOWN = 8

ROLE_WORDS = {
    "PROPOSES": "Proposes",
    "USES": "Uses",
    "COMPARES_WITH": "Compares with",
    "ADDRESSES": "Works on",
    "EVALUATES_ON": "Tests on",
    "TRAINS_ON": "Trains on",
    "REPORTS": "Reports",
    "MENTIONS": "Mentions",
}
# How a relation reads from its source, and from its target.
RELATION_WORDS = {
    "IS_A": ("Is a", "Kinds and examples"),
    "BASED_ON": ("Based on", "Extended by"),
    "OUTPERFORMS": ("Beats", "Beaten by"),
    "APPLIED_TO": ("Run on", "Methods run on it"),
    "USED_FOR": ("Used for", "Tackled or measured by"),
    "EVALUATED_ON": ("Tested on", "Tested on it"),
    "TRAINED_ON": ("Trained on", "Trained on it"),
}

PAPER_COLUMNS = "p.name AS paper, p.year AS year, p.id AS paper_id"
CLAIM_COLUMNS = f"""MATCH (result)-[:OF_SYSTEM]->(system:Entity)
    OPTIONAL MATCH (result)-[:ON_BENCHMARK]->(benchmark:Entity)
    OPTIONAL MATCH (result)-[:IN_METRIC]->(metric:Entity)
    OPTIONAL MATCH (result)-[:AGAINST]->(baseline:Entity)
    RETURN CASE WHEN system.anonymous THEN '{OWN_METHOD}' ELSE system.name END AS system,
        CASE WHEN result.reduction THEN 'reduction' ELSE result.kind END AS kind,
        result.text AS text,
        result.qualifier AS qualifier, metric.name AS metric, benchmark.name AS benchmark,
        baseline.name AS baseline, {PAPER_COLUMNS}, result.evidence AS evidence, result.id AS id
    ORDER BY coalesce(year, 0) DESC, id"""


def listed(label: str, items: Iterable[str], most: int | None = _NAMES_SHOWN) -> list[str]:
    every = list(items)
    shown = every[:most]
    more = f" and {len(every) - len(shown):,} more" if len(every) > len(shown) else ""
    return [f"{label}: {', '.join(shown)}{more}"] if every else []


def grouped(rows: Rows, column: str) -> dict[str, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def counted(rows: Iterable[dict[str, Any]]) -> list[str]:
    return [row["name"] + (f" ({row['papers']:,})" if row["papers"] > 1 else "") for row in rows]


def cited(row: dict[str, Any]) -> str:
    return (
        f"{row['paper']} [{', '.join(str(row[key]) for key in ('year', 'paper_id') if row[key])}]"
    )


def company(ask: Ask, papers: str) -> Iterator[str]:
    """What the papers `p` of the Cypher `papers` work with, other than the ids in `family`."""
    rows = ask(
        f"""{papers}
        MATCH (p)-[r:USES|COMPARES_WITH|ADDRESSES|EVALUATES_ON]->(e:Entity)
        WHERE NOT e.id IN family AND (e.named OR e.type = 'Task')
        WITH type(r) AS role, e, count(p) AS papers
        RETURN role + ' ' + e.type AS kind, e.name AS name, papers, e.papers AS fame
        ORDER BY papers DESC, fame DESC, name"""
    )
    kinds = grouped(rows, "kind")
    for kind, wording in {
        "ADDRESSES Task": "Work on",
        "USES Method": "Use the methods",
        "USES Model": "Run the models",
        "EVALUATES_ON Benchmark": "Test on",
        "COMPARES_WITH Method": "Compare with the methods",
        "COMPARES_WITH Model": "Compare with the models",
    }.items():
        yield from listed(wording, counted(kinds[kind]))
