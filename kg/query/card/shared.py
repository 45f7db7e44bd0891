"""What an entity's card and a paper's have in common."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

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

OWN_METHOD = "its method"  # a paper's unnamed one, where the paper is named already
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


def claim_text(row: dict[str, Any]) -> str:
    parts = {"qualifier": "({})", "metric": "in {}", "benchmark": "on {}", "baseline": "against {}"}
    known = [wording.format(row[key]) for key, wording in parts.items() if row[key]]
    return " ".join([f"{row['system']}: {row['kind']} of {row['text']}", *known])
