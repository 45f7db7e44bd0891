"""The sections of an entity's card."""

import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from kg.query.card.shared import (
    CLAIM_COLUMNS,
    PAPER_COLUMNS,
    RELATION_WORDS,
    ROLE_WORDS,
    Ask,
    Section,
    cited,
    company,
    counted,
    grouped,
    listed,
)
from kg.query.claims import claim_text
from kg.query.table.rows import Rows
from kg.schema import RELATIONS
from kg.store.name_index import Match

_FACTS_SHOWN = 4

_OF_SYSTEMS = "who-uses who-extends who-beats who-compares limitations lineage"
_QUESTIONS = {
    "Method": f"{_OF_SYSTEMS} base-models timeline",
    "Model": f"{_OF_SYSTEMS} timeline",
    "Benchmark": "evaluated-on claims limitations benchmarks-together who-extends timeline",
    "Task": "task-benchmarks task-baselines base-models timeline",
    "Metric": "who-uses limitations timeline",
}

_FAMILY = "MATCH (asked:Entity {id: $id})<-[:VERSION_OF*0..]-(version:Entity)"
_ITS_PAPERS = f"""{_FAMILY}
    MATCH (version)<-[:PROPOSES|USES|ADDRESSES|EVALUATES_ON|TRAINS_ON]-(p:Paper)
    WITH collect(DISTINCT version.id) AS family, collect(DISTINCT p) AS its_papers
    UNWIND its_papers AS p"""


def _quoted(rows: list[dict[str, Any]]) -> list[str]:
    return [line for row in rows[:_FACTS_SHOWN] for line in (cited(row), f'  "{row["evidence"]}"')]


def _part_of(heading: str, rows: list[dict[str, Any]]) -> str:
    return (
        f"{heading} (the latest {_FACTS_SHOWN} of {len(rows):,})"
        if rows[_FACTS_SHOWN:]
        else heading
    )


def entity_card(ask: Ask, entity: Match) -> Iterator[Section]:
    known = ask("MATCH (e:Entity {id: $id}) RETURN e")[0]["e"]
    family = ask("MATCH (:Entity {id: $id})-[:VERSION_OF]->(e) RETURN e.name AS name")
    versions = ask(
        f"""{_FAMILY} WHERE version <> asked
        RETURN version.name AS name, version.papers AS papers ORDER BY papers DESC, name"""
    )
    kind = "a proper name" if known["named"] else "a general term"
    kind = "which its paper does not name" if known.get("anonymous") else kind
    yield (
        entity.name,
        [
            f"{entity.type}, {kind}; id {entity.id}",
            *listed("Also written", (one for one in known["aliases"] if one != entity.name)),
            *(f"Same as: {iri}" for iri in known.get("links", ())),
            *listed("Version of", (row["name"] for row in family)),
            *listed("Versions, which count below", counted(versions)),
        ],
    )
    roles = ask(
        f"""{_FAMILY} MATCH (version)<-[r]-(p:Paper)
        RETURN type(r) AS role, {PAPER_COLUMNS}, r.evidence AS evidence, r.confidence AS confidence
        ORDER BY coalesce(year, 0) DESC, confidence DESC, paper_id, evidence"""
    )
    yield _paper_counts(roles)
    proposing = [row for row in roles if row["role"] == "PROPOSES"]
    yield _part_of("Proposed in", proposing), _quoted(proposing)
    yield "What papers say of it (in how many)", list(_relations(ask))
    yield "The papers that work with it also", list(company(ask, _ITS_PAPERS))
    claims = ask(
        f"""{_FAMILY} MATCH (version)<--(result:Result) WITH DISTINCT result
        MATCH (result)<-[:CLAIMS]-(p:Paper) {CLAIM_COLUMNS}"""
    )
    yield _part_of("Claims", claims), list(_claims_by_sentence(claims[:_FACTS_SHOWN]))
    weaknesses = ask(
        f"""{_FAMILY} MATCH (version)<-[:LIMITATION_OF]-(said:Limitation)<-[:NOTES]-(p:Paper)
        WITH p, said.evidence AS evidence, max(said.confidence) AS confidence
        RETURN {PAPER_COLUMNS}, evidence, confidence
        ORDER BY coalesce(year, 0) DESC, confidence DESC, paper_id, evidence"""
    )
    yield _part_of("Limitations", weaknesses), _quoted(weaknesses)
    using = [row for row in roles if row["role"] not in ("PROPOSES", "MENTIONS")]
    mentioning = [row for row in roles if row["role"] == "MENTIONS"]
    by_paper = list({row["paper_id"]: row for row in using or mentioning}.values())
    yield _part_of("Used in" if using else "Mentioned in", by_paper), _quoted(by_paper)
    yield "Why its names were joined", known.get("joined", [])
    yield (
        "More",
        [
            f"kg survey {shlex.quote(f'entity:{entity.id}')}",
            f"kg query QUESTION -p {shlex.quote(f'name={entity.id}')}",
            *listed("QUESTION", _QUESTIONS[entity.type].split(), None),
        ],
    )


def _claims_by_sentence(claims: list[dict[str, Any]]) -> Iterator[str]:
    for _, group in groupby(claims, itemgetter("paper_id", "evidence")):
        rows = list(group)
        yield from _quoted(rows[:1])
        yield from (f"  {claim_text(row)}" for row in rows)


def _paper_counts(roles: Rows) -> Section:
    years = {row["paper_id"]: row["year"] for row in roles}
    by_year = Counter(year for year in years.values() if year)
    by_role = Counter(role for role, _ in {(row["role"], row["paper_id"]) for row in roles})
    in_roles = (
        f"{word.lower()} {by_role[role]:,}" for role, word in ROLE_WORDS.items() if by_role[role]
    )
    in_years = (f"{year}: {count:,}" for year, count in sorted(by_year.items()))
    heading = f"Named in {len(years):,} abstract{'' if len(years) == 1 else 's'}"
    return heading, [*listed("By role", in_roles, None), *listed("By year", in_years, None)]


def _relations(ask: Ask) -> Iterator[str]:
    types = "|".join(RELATIONS)
    sides = [
        grouped(
            ask(
                f"""{_FAMILY} MATCH (version){arrow}(e:Entity)
                WITH type(r) AS edge, e, count(DISTINCT r.paper) AS papers
                RETURN edge, e.name AS name, papers, e.papers AS fame,
                    coalesce(e.anonymous, false) AS anonymous
                ORDER BY anonymous, papers DESC, fame DESC, name"""
            ),
            "edge",
        )
        for arrow in (f"-[r:{types}]->", f"<-[r:{types}]-")
    ]
    for edge, wordings in RELATION_WORDS.items():
        for wording, side in zip(wordings, sides, strict=True):
            yield from listed(wording, counted(side[edge]))
