"""The sections of a topic's card."""

from collections import Counter
from collections.abc import Iterator

from kg.query.card.shared import Ask, Section, cited, company, counted, listed
from kg.schema import topic_named
from kg.store.name_index import Match

_PAPERS_SHOWN = 8
_PAPERS = """MATCH (:Topic {id: $id})<-[:PART_OF*0..1]-(:Topic)<-[filing:IN_TOPIC]-(p:Paper)
    WITH p, max(filing.confidence) AS confidence"""


def topic_card(ask: Ask, topic: Match) -> Iterator[Section]:
    declared = topic_named(topic.name)
    areas = ask("MATCH (:Topic {id: $id})-[:PART_OF]->(t) RETURN t.name AS name, t.id AS id")
    parts = ask(
        """MATCH (:Topic {id: $id})<-[:PART_OF]-(t:Topic)
        RETURN t.name AS name, t.papers AS papers ORDER BY papers DESC, name"""
    )
    yield (
        topic.name,
        [
            f"Topic, {'within an area' if areas else 'an area'}; id {topic.id}",
            *listed("Scope", filter(None, [declared.scope])),
            *listed("Area", (f"{area['name']} ({area['id']})" for area in areas)),
            *listed("Topics", counted(parts), None),
        ],
    )
    papers = ask(
        f"""{_PAPERS} RETURN p.name AS paper, p.year AS year, p.id AS paper_id, p.kind AS kind,
        confidence ORDER BY confidence DESC, paper_id"""
    )
    years, kinds = (Counter(row[key] for row in papers if row[key]) for key in ("year", "kind"))
    yield (
        f"{len(papers):,} paper{'' if len(papers) == 1 else 's'}",
        [
            *listed("By year", (f"{year}: {n:,}" for year, n in sorted(years.items())), None),
            *listed("By kind", (f"{kind} {n:,}" for kind, n in kinds.most_common()), None),
        ],
    )
    yield "Its papers", list(company(ask, f"{_PAPERS} WITH p, [] AS family"))
    weak = ask(
        f"""{_PAPERS} MATCH (p)-[:NOTES]->(:Limitation)-[:LIMITATION_OF]->(e:Entity)
        WHERE e.anonymous IS NULL WITH e, count(DISTINCT p) AS papers
        RETURN e.name AS name, papers ORDER BY papers DESC, name"""
    )
    yield "Limitations", listed("Noted of", counted(weak))
    yield "Its surest papers", [cited(row) for row in papers[:_PAPERS_SHOWN]]
    yield "More", [f"kg survey {topic.id}", f"kg query topic-papers -p name={topic.id}"]
