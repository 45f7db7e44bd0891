"""`kg search`: papers by a reader's own words, by a name or by an author."""

from collections.abc import Iterable

from kg.errors import UsageError
from kg.query.search.authors import split_authors
from kg.query.search.choice import Choice
from kg.query.search.index import Index, open_index
from kg.query.search.ranking import Hit, rank
from kg.query.search.stems import words_of
from kg.query.table.rows import Rows
from kg.schema import ENTITY_TYPES, topic_named
from kg.store.name_index import Names, no_paper_in, open_names
from kg.store.snapshot import Snapshot

COLUMNS = ("paper", "year", "venue", "paper_id", "evidence")
_MOST_WORDS = 300  # a whole abstract may be pasted
# What is added to the score of the words, which is at most 4.
_NAMED_PAPER, _AUTHOR = 12, 4
_BY_ROLE = {"PROPOSES": 1.2, "MENTIONS": 0.2}
_OTHER_ROLE = 0.6


def search(
    snapshot: Snapshot, text: str, limit: int, choice: Choice, topics: Iterable[str]
) -> Rows:
    text = text.encode(errors="replace").decode().strip()  # stray bytes of a shell
    if not text:
        raise UsageError("Give the words to search for.")
    if limit < 0:
        raise UsageError(f"The limit must be 0 or more, not {limit}.")
    with open_index(snapshot) as index, open_names(snapshot) as names:
        among, notes = choice.papers(index)
        if meant := [names.find(topic, ["Topic"])[0] for topic in topics]:
            among &= index.filed_in(topic_named(topic.name).id for topic in meant)
            notes += [no_paper_in(topic) for topic in meant if not topic.papers]
            notes += snapshot.lacking
        entities = [match.id for match in names.matches(text, ENTITY_TYPES)]
        bonus, words = _by_name(index, names, text, entities), words_of(text)[:_MOST_WORDS]
        if not bonus:
            by_author, words = split_authors(index, text, words)
            bonus = {number: _AUTHOR * count for number, count in by_author.items()}
        hits = rank(index, words, among, bonus, limit)
    return Rows(COLUMNS, (_row(hit, entities) for hit in hits), notes)


def _by_name(index: Index, names: Names, text: str, entities: list[str]) -> dict[int, float]:
    bonus: dict[int, float] = {}
    for entity in entities:
        for number, edge in index.roles(entity):
            bonus[number] = max(bonus.get(number, 0), _BY_ROLE.get(edge, _OTHER_ROLE))
    named = names.matches(text, ["Paper"])
    return bonus | {index.number_of(paper.id): _NAMED_PAPER for paper in named}


def _row(hit: Hit, entities: list[str]) -> list[object]:
    known = hit.digest.properties
    naming = (
        role.evidence
        for role in hit.digest.roles
        if role.lineage[0] in entities and role.evidence != known.get("title")
    )
    evidence = next(naming, hit.sentence)
    return [known["name"], known.get("year"), known.get("venue"), hit.digest.id, evidence]
