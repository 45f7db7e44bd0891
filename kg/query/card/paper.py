"""The sections of a paper's card."""

import shlex
from collections.abc import Iterator

from kg.query.card.shared import (
    CLAIM_COLUMNS,
    RELATION_WORDS,
    ROLE_WORDS,
    Ask,
    Section,
    grouped,
    listed,
)
from kg.query.claims import OWN_METHOD, claim_text
from kg.query.table.cells import cell_text
from kg.schema import KEY_SENTENCES
from kg.store.name_index import Match


def _name(entity: str) -> str:
    return f"CASE WHEN {entity}.anonymous THEN '{OWN_METHOD}' ELSE {entity}.name END"


def paper_card(ask: Ask, paper: Match) -> Iterator[Section]:
    known = ask("MATCH (p:Paper {id: $id}) RETURN p")[0]["p"]
    keys = "id authors venue year decision area url doi arxiv citekey code kind".split()
    yield paper.name, [f"{key}: {cell_text(known[key])}" for key in keys if key in known]
    topics = ask(
        """MATCH (:Paper {id: $id})-[r:IN_TOPIC]->(topic:Topic)
        RETURN topic.name AS name, topic.id AS id, r.confidence AS confidence
        ORDER BY confidence DESC, id"""
    )
    yield "Topics", [f"{topic['name']} ({topic['id']})" for topic in topics]
    yield "In short", [f"{key.capitalize()}: {known[key]}" for key in KEY_SENTENCES if key in known]
    yield "Abstract", [known["abstract"]]
    named = "MATCH (p:Paper {id: $id})-[r]->(e:Entity)"
    entities = ask(
        f"""{named} RETURN type(r) AS role, {_name("e")} AS name,
        coalesce(e.anonymous, false) AS anonymous ORDER BY anonymous, name"""
    )
    roles = grouped(entities, "role")
    names = {word: [row["name"] for row in roles[role]] for role, word in ROLE_WORDS.items()}
    yield "Entities", [line for word, its in names.items() for line in listed(word, its, None)]
    relations = ask(
        f"""{named} MATCH (e)-[said]->(other:Entity) WHERE said.paper = $id
        RETURN {_name("e")} AS source, type(said) AS edge, {_name("other")} AS target
        ORDER BY source, edge, target"""
    )
    yield (
        "Relations",
        [f"{r['source']}: {RELATION_WORDS[r['edge']][0].lower()} {r['target']}" for r in relations],
    )
    claims = ask(f"MATCH (p:Paper {{id: $id}})-[:CLAIMS]->(result:Result) {CLAIM_COLUMNS}")
    yield "Claims", [claim_text(row) for row in claims]
    weaknesses = ask(
        f"""MATCH (:Paper {{id: $id}})-[:NOTES]->(said:Limitation)-[:LIMITATION_OF]->(e:Entity)
        RETURN {_name("e")} AS name, said.evidence AS evidence ORDER BY name, evidence"""
    )
    yield "Limitations", [f'{row["name"]}: "{row["evidence"]}"' for row in weaknesses]
    yield "More", [f"kg query similar-papers -p {shlex.quote(f'paper={paper.id}')}"]
