"""One query from start to end: find it, fill in its parameters, and run it on an engine."""

import re
from collections.abc import Mapping
from typing import Any

from kg.errors import UsageError
from kg.neo4j.connection import Server
from kg.query.parameters import bind, resolve_names
from kg.query.questions import Question
from kg.query.table.rows import Asked, Rows
from kg.records import Progress
from kg.store.name_index import Match, open_names
from kg.store.snapshot import Snapshot

_LONGEST_SECONDS = 10**6  # the engines take no endless limit; this one is eleven days
_VENUES_AND_YEARS = "MATCH (p:Paper) RETURN p.venue AS venue, p.year AS year"
# What format 2 added, as a label, an edge type, a property or an RDF term.
_NEW_PARTS = re.compile(
    r"[:|] ?(?:Topic|Limitation|IN_TOPIC|PART_OF|NOTES|LIMITATION_OF)\b"
    r"|kg:(?:inTopic|partOf|notes|limitationOf)\b"
    r"|(?:\w\.|kg:|[{,] ?(?=\w+:))(?:kind|problem|contribution|finding|anonymous|reduction)\b"
)


def answer(
    question: Question,
    given: Mapping[str, Any],
    snapshot: Snapshot | None,
    server: Server | None,
    seconds: float,
    progress: Progress | None,
) -> Rows:
    """With a server, the snapshot only serves to look up names, and may be missing."""
    if not seconds > 0:
        raise UsageError("The time limit must be more than 0 seconds.")
    values, meant, notes = bind(question, given), dict[str, Match](), list[str]()
    if question.name_types and snapshot:
        with open_names(snapshot) as names:
            meant, notes = resolve_names(question, values, names)
    with_ids = values | {key: match.id for key, match in meant.items()}
    rows = _run(question, with_ids, snapshot, server, min(seconds, _LONGEST_SECONDS), progress)
    if question.in_library:
        subject = meant.get("name")
        about = {"name": subject.name, "type": subject.type} if subject else {}
        rows.asked = Asked(question.name, values | about)
        if server is None:
            rows.notes.clear()  # the engine's remarks on a query that the user did not write
        if rows and len(rows) == values.get("limit"):
            rows.notes.append(f"These are the first {len(rows)}; -p limit=N gives more.")
        if not rows and snapshot and server is None and not question.sparql:
            rows.notes += _why_no_paper(values, snapshot)
    rows.notes[:0] = notes
    if snapshot and _NEW_PARTS.search(question.text):
        rows.notes += snapshot.lacking
    return rows


def _why_no_paper(values: Mapping[str, Any], snapshot: Snapshot) -> list[str]:
    """A note, if a question asks for a venue or a year that no paper has."""
    from kg.export.subset import no_paper_fits
    from kg.query.cypher.embedded import run_embedded

    venue = values.get("venue", "").lower()
    years = {values[key] for key in ("year", "from_year", "to_year") if values.get(key)}
    if not (venue or years):
        return []
    papers = run_embedded(snapshot, _VENUES_AND_YEARS, {}, _LONGEST_SECONDS)
    held = {one["year"] for one in papers if venue in ("", (one["venue"] or "").lower())}
    if held and years <= held:
        return []
    if "from_year" in values:
        both = f"from_year={values['from_year']} and to_year={values['to_year']}"
        return [no_paper_fits(papers, f"This needs papers of both {both}.")]
    return [no_paper_fits(papers)]


def _run(
    question: Question,
    values: dict[str, Any],
    snapshot: Snapshot | None,
    server: Server | None,
    seconds: float,
    progress: Progress | None,
) -> Rows:
    if server:
        if question.sparql:
            raise UsageError("Neo4j does not answer SPARQL. Leave out --neo4j.")
        from kg.neo4j.querying import run_remote

        return run_remote(server, question.text, values, seconds)
    assert snapshot
    if question.sparql:
        from kg.query.sparql.engine import run_sparql

        return Rows(*run_sparql(snapshot, question.text, values, seconds, progress))
    from kg.query.cypher.embedded import run_embedded

    return run_embedded(snapshot, question.text, values, seconds)
