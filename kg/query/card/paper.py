"""The sections of a paper's card."""

import shlex
from collections.abc import Iterator

from kg.query.card.shared import (
    CLAIM_COLUMNS,
    RELATION_WORDS,
    ROLE_WORDS,
    Ask,
    Section,
    claim_text,
    grouped,
    listed,
)
from kg.query.table.cells import cell_text
from kg.store.name_index import Match


def paper_card(ask: Ask, paper: Match) -> Iterator[Section]:
    known = ask("MATCH (p:Paper {id: $id}) RETURN p")[0]["p"]
    keys = "id authors venue year decision area url doi arxiv citekey code".split()
    yield paper.name, [f"{key}: {cell_text(known[key])}" for key in keys if key in known]
    yield "Abstract", [known["abstract"]]
    named = "MATCH (p:Paper {id: $id})-[r]->(e:Entity)"
    roles = grouped(ask(f"{named} RETURN type(r) AS role, e.name AS name ORDER BY name"), "role")
    names = {word: [row["name"] for row in roles[role]] for role, word in ROLE_WORDS.items()}
    yield "Entities", [line for word, its in names.items() for line in listed(word, its, None)]
    relations = ask(
        f"""{named} MATCH (e)-[said]->(other:Entity) WHERE said.paper = $id
        RETURN e.name AS source, type(said) AS edge, other.name AS target
        ORDER BY source, edge, target"""
    )
    yield (
        "Relations",
        [f"{r['source']}: {RELATION_WORDS[r['edge']][0].lower()} {r['target']}" for r in relations],
    )
    claims = ask(f"MATCH (p:Paper {{id: $id}})-[:CLAIMS]->(result:Result) {CLAIM_COLUMNS}")
    yield "Claims", [claim_text(row) for row in claims]
    yield "More", [f"kg query similar-papers -p {shlex.quote(f'paper={paper.id}')}"]
