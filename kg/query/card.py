"""The card that `kg show` prints: most of what the graph knows of one entity or paper."""

import shlex
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from kg.lookup import Match, open_names
from kg.query.cells import cell_text, printable
from kg.query.embedded import run_embedded
from kg.query.parameters import also
from kg.query.rows import Rows
from kg.schema import ENTITY_TYPES, RELATIONS
from kg.snapshot import Snapshot

_Ask = Callable[[str], Rows]
_Section = tuple[str, list[str]]  # a heading and its lines; one without lines is left out

_SECONDS = 600
_NAMES_SHOWN = 8
_FACTS_SHOWN = 4

_ROLES = {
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
_RELATIONS = {
    "IS_A": ("Is a", "Kinds and examples"),
    "BASED_ON": ("Based on", "Extended by"),
    "OUTPERFORMS": ("Beats", "Beaten by"),
    "APPLIED_TO": ("Run on", "Methods run on it"),
    "USED_FOR": ("Used for", "Tackled or measured by"),
    "EVALUATED_ON": ("Tested on", "Tested on it"),
    "TRAINED_ON": ("Trained on", "Trained on it"),
}
_QUESTIONS = {
    "Method": "survey who-uses who-extends who-beats who-compares lineage base-models timeline",
    "Model": "survey who-uses who-extends who-beats who-compares lineage timeline",
    "Benchmark": "evaluated-on claims benchmarks-together who-extends timeline",
    "Task": "survey task-benchmarks task-baselines base-models timeline",
    "Metric": "who-uses timeline",
}

_FAMILY = "MATCH (asked:Entity {id: $id})<-[:VERSION_OF*0..]-(version:Entity)"
_PAPER = "p.name AS paper, p.year AS year, p.id AS paper_id"
_CLAIM = f"""MATCH (result)-[:OF_SYSTEM]->(system:Entity)
    OPTIONAL MATCH (result)-[:ON_BENCHMARK]->(benchmark:Entity)
    OPTIONAL MATCH (result)-[:IN_METRIC]->(metric:Entity)
    OPTIONAL MATCH (result)-[:AGAINST]->(baseline:Entity)
    RETURN system.name AS system, result.kind AS kind, result.text AS text,
        result.qualifier AS qualifier, metric.name AS metric, benchmark.name AS benchmark,
        baseline.name AS baseline, {_PAPER}, result.evidence AS evidence, result.id AS id
    ORDER BY coalesce(year, 0) DESC, id"""


def card(snapshot: Snapshot, name: str, width: int | None) -> str:
    with open_names(snapshot) as names:
        meant, *others = names.find(name, (*ENTITY_TYPES, "Paper"))

    def ask(text: str) -> Rows:
        return run_embedded(snapshot, text, {"id": meant.id}, _SECONDS)

    sections = list(_paper_card(ask, meant) if meant.type == "Paper" else _entity_card(ask, meant))
    if namesakes := [
        other for other in others if (other.type == "Paper") == (meant.type == "Paper")
    ]:
        sections[0][1].append(also(namesakes))
    return "\n\n".join(
        "\n".join([_wrapped(heading, "", width), *(_wrapped(line, "  ", width) for line in lines)])
        for heading, lines in sections
        if lines
    )


def _wrapped(line: str, indent: str, width: int | None) -> str:
    indent += " " * (len(line) - len(line.lstrip(" ")))
    line = printable(line).strip()
    if width is None:
        return indent + line
    hanging = indent + "    "
    return textwrap.fill(
        line,
        max(width, 20),
        initial_indent=indent,
        subsequent_indent=hanging,
        break_on_hyphens=False,
    )


def _listed(label: str, items: Iterable[str], most: int | None = _NAMES_SHOWN) -> list[str]:
    every = list(items)
    shown = every[:most]
    more = f" and {len(every) - len(shown):,} more" if len(every) > len(shown) else ""
    return [f"{label}: {', '.join(shown)}{more}"] if every else []


def _counted(rows: Iterable[dict[str, Any]]) -> list[str]:
    return [row["name"] + (f" ({row['papers']:,})" if row["papers"] > 1 else "") for row in rows]


def _grouped(rows: Rows, column: str) -> dict[str, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _cited(row: dict[str, Any]) -> str:
    return (
        f"{row['paper']} [{', '.join(str(row[key]) for key in ('year', 'paper_id') if row[key])}]"
    )


def _quoted(rows: list[dict[str, Any]]) -> list[str]:
    return [line for row in rows[:_FACTS_SHOWN] for line in (_cited(row), f'  "{row["evidence"]}"')]


def _claim(row: dict[str, Any]) -> str:
    parts = {"qualifier": "({})", "metric": "in {}", "benchmark": "on {}", "baseline": "against {}"}
    known = [wording.format(row[key]) for key, wording in parts.items() if row[key]]
    return " ".join([f"{row['system']}: {row['kind']} of {row['text']}", *known])


def _part_of(heading: str, rows: list[dict[str, Any]]) -> str:
    return (
        f"{heading} (the latest {_FACTS_SHOWN} of {len(rows):,})"
        if rows[_FACTS_SHOWN:]
        else heading
    )


def _entity_card(ask: _Ask, entity: Match) -> Iterator[_Section]:
    known = ask("MATCH (e:Entity {id: $id}) RETURN e")[0]["e"]
    family = ask("MATCH (:Entity {id: $id})-[:VERSION_OF]->(e) RETURN e.name AS name")
    versions = ask(
        f"""{_FAMILY} WHERE version <> asked
        RETURN version.name AS name, version.papers AS papers ORDER BY papers DESC, name"""
    )
    kind = "a proper name" if known["named"] else "a general term"
    yield (
        entity.name,
        [
            f"{entity.type}, {kind}; id {entity.id}",
            *_listed("Also written", (one for one in known["aliases"] if one != entity.name)),
            *_listed("Version of", (row["name"] for row in family)),
            *_listed("Versions, which count below", _counted(versions)),
        ],
    )
    roles = ask(
        f"""{_FAMILY} MATCH (version)<-[r]-(p:Paper)
        RETURN type(r) AS role, {_PAPER}, r.evidence AS evidence, r.confidence AS confidence
        ORDER BY coalesce(year, 0) DESC, confidence DESC, paper_id, evidence"""
    )
    yield _paper_counts(roles)
    proposing = [row for row in roles if row["role"] == "PROPOSES"]
    yield _part_of("Proposed in", proposing), _quoted(proposing)
    yield "What papers say of it (in how many)", list(_relations(ask))
    yield "The papers that work with it also", list(_company(ask))
    claims = ask(
        f"""{_FAMILY} MATCH (version)<--(result:Result) WITH DISTINCT result
        MATCH (result)<-[:CLAIMS]-(p:Paper) {_CLAIM}"""
    )
    yield _part_of("Claims", claims), list(_claims_by_sentence(claims[:_FACTS_SHOWN]))
    using = [row for row in roles if row["role"] not in ("PROPOSES", "MENTIONS")]
    mentioning = [row for row in roles if row["role"] == "MENTIONS"]
    by_paper = list({row["paper_id"]: row for row in using or mentioning}.values())
    yield _part_of("Used in" if using else "Mentioned in", by_paper), _quoted(by_paper)
    yield "Why its names were joined", known.get("joined", [])
    yield (
        "More",
        [
            f"kg query QUESTION -p {shlex.quote(f'name={entity.id}')}",
            *_listed("QUESTION", _QUESTIONS[entity.type].split(), None),
        ],
    )


def _claims_by_sentence(claims: list[dict[str, Any]]) -> Iterator[str]:
    for _, group in groupby(claims, itemgetter("paper_id", "evidence")):
        rows = list(group)
        yield from _quoted(rows[:1])
        yield from (f"  {_claim(row)}" for row in rows)


def _paper_counts(roles: Rows) -> _Section:
    years = {row["paper_id"]: row["year"] for row in roles}
    by_year = Counter(year for year in years.values() if year)
    by_role = Counter(role for role, _ in {(row["role"], row["paper_id"]) for row in roles})
    in_roles = (
        f"{word.lower()} {by_role[role]:,}" for role, word in _ROLES.items() if by_role[role]
    )
    in_years = (f"{year}: {count:,}" for year, count in sorted(by_year.items()))
    heading = f"Named in {len(years):,} abstract{'' if len(years) == 1 else 's'}"
    return heading, [*_listed("By role", in_roles, None), *_listed("By year", in_years, None)]


def _relations(ask: _Ask) -> Iterator[str]:
    types = "|".join(RELATIONS)
    sides = [
        _grouped(
            ask(
                f"""{_FAMILY} MATCH (version){arrow}(e:Entity)
                WITH type(r) AS edge, e, count(DISTINCT r.paper) AS papers
                RETURN edge, e.name AS name, papers, e.papers AS fame
                ORDER BY papers DESC, fame DESC, name"""
            ),
            "edge",
        )
        for arrow in (f"-[r:{types}]->", f"<-[r:{types}]-")
    ]
    for edge, wordings in _RELATIONS.items():
        for wording, side in zip(wordings, sides, strict=True):
            yield from _listed(wording, _counted(side[edge]))


def _company(ask: _Ask) -> Iterator[str]:
    rows = ask(
        f"""{_FAMILY} MATCH (version)<-[:PROPOSES|USES|ADDRESSES|EVALUATES_ON|TRAINS_ON]-(p:Paper)
        WITH collect(DISTINCT version.id) AS family, collect(DISTINCT p) AS its_papers
        UNWIND its_papers AS p
        MATCH (p)-[r:USES|COMPARES_WITH|ADDRESSES|EVALUATES_ON]->(e:Entity)
        WHERE NOT e.id IN family AND (e.named OR e.type = 'Task')
        WITH type(r) AS role, e, count(p) AS papers
        RETURN role + ' ' + e.type AS kind, e.name AS name, papers, e.papers AS fame
        ORDER BY papers DESC, fame DESC, name"""
    )
    kinds = _grouped(rows, "kind")
    for kind, wording in {
        "ADDRESSES Task": "Work on",
        "USES Method": "Use the methods",
        "USES Model": "Run the models",
        "EVALUATES_ON Benchmark": "Test on",
        "COMPARES_WITH Method": "Compare with the methods",
        "COMPARES_WITH Model": "Compare with the models",
    }.items():
        yield from _listed(wording, _counted(kinds[kind]))


def _paper_card(ask: _Ask, paper: Match) -> Iterator[_Section]:
    known = ask("MATCH (p:Paper {id: $id}) RETURN p")[0]["p"]
    keys = "id authors venue year decision area url doi arxiv citekey code".split()
    yield paper.name, [f"{key}: {cell_text(known[key])}" for key in keys if key in known]
    yield "Abstract", [known["abstract"]]
    named = "MATCH (p:Paper {id: $id})-[r]->(e:Entity)"
    roles = _grouped(ask(f"{named} RETURN type(r) AS role, e.name AS name ORDER BY name"), "role")
    names = {word: [row["name"] for row in roles[role]] for role, word in _ROLES.items()}
    yield "Entities", [line for word, its in names.items() for line in _listed(word, its, None)]
    relations = ask(
        f"""{named} MATCH (e)-[said]->(other:Entity) WHERE said.paper = $id
        RETURN e.name AS source, type(said) AS edge, other.name AS target
        ORDER BY source, edge, target"""
    )
    yield (
        "Relations",
        [f"{r['source']}: {_RELATIONS[r['edge']][0].lower()} {r['target']}" for r in relations],
    )
    claims = ask(f"MATCH (p:Paper {{id: $id}})-[:CLAIMS]->(result:Result) {_CLAIM}")
    yield "Claims", [_claim(row) for row in claims]
    yield "More", [f"kg query similar-papers -p {shlex.quote(f'paper={paper.id}')}"]
