"""[[add]], [[add_topic]] and [[drop_topic]], which change a paper before any joining."""

import re
from dataclasses import replace

from kg.records import Contents, Extraction, FoundEntity, FoundTopic, Paper
from kg.resolve.correcting.report import Report
from kg.resolve.corrections import Add, Corrections, InTopic
from kg.resolve.occurrences import is_vague
from kg.text.names import spelling_key
from kg.text.sentences import sentence_with


def mend_papers(
    asked: Corrections, contents: Contents, report: Report
) -> dict[str, tuple[Paper, Extraction]]:
    """Those that the entries name, by id."""
    named = {one.paper for one in asked.add}
    named |= {one.paper for one in (*asked.add_topic, *asked.drop_topic)}
    by_id = {paper: contents.record(paper) for paper in named if paper in contents.stamps}
    for added in asked.add:
        if added.paper in by_id:
            paper, found = by_id[added.paper]
            by_id[paper.id] = paper, _with_entity(paper, found, added, report)
        else:
            report.not_applied("add", f"no paper has the id {added.paper}.")
    for table, filings in (("add_topic", asked.add_topic), ("drop_topic", asked.drop_topic)):
        for filing in filings:
            if filing.paper in by_id:
                paper, found = by_id[filing.paper]
                by_id[paper.id] = paper, _refiled(found, table, filing, report)
            else:
                report.not_applied(table, f"no paper has the id {filing.paper}.")
    added_topics = {(one.paper, one.topic_id) for one in asked.add_topic}
    for one in asked.drop_topic:
        if (one.paper, one.topic_id) in added_topics:
            report.contradiction(f'the topic "{one.topic}" of {one.paper} is added and dropped')
    return by_id


def _refiled(found: Extraction, table: str, filing: InTopic, report: Report) -> Extraction:
    topics, possible = (
        tuple(one for one in some if one.id != filing.topic_id)
        for some in (found.topics, found.possible_topics)
    )
    if table == "add_topic":
        topics = (FoundTopic(filing.topic_id, 1.0), *topics)
    elif (topics, possible) == (found.topics, found.possible_topics):
        report.not_applied(table, f'paper {filing.paper} is not in the topic "{filing.topic}".')
    else:  # or a survey would take the paper back for its words
        possible = (*possible, FoundTopic(filing.topic_id, 0.0))
    return replace(found, topics=topics, possible_topics=possible)


def _with_entity(paper: Paper, found: Extraction, added: Add, report: Report) -> Extraction:
    named = not added.name.islower()
    if not named and is_vague(added.name):
        report.not_applied("add", f'"{added.name}" alone is too vague to be an entity.')
        return found
    entities = list(found.entities)
    key = spelling_key(added.name)
    if places := [at for at, one in enumerate(entities) if key in map(spelling_key, one.forms)]:
        for place in places:
            one = entities[place]
            # Joining leaves out a vague term, but no proper name.
            is_named = one.named or all(map(is_vague, one.forms))
            entities[place] = replace(one, type=added.type, named=is_named, role=added.role)
        return replace(found, entities=tuple(entities))
    whole = rf"(?<!\w){re.escape(added.name)}s?(?!\w)"
    written = re.search(whole, paper.text) or re.search(whole, paper.text, re.IGNORECASE)
    if not written:
        report.not_applied("add", f'paper {paper.id} does not say "{added.name}".')
        return found
    evidence = sentence_with(paper.text, written[0])
    new = FoundEntity(added.type, named, added.role, (written[0],), evidence, 1.0)
    return replace(found, entities=(*entities, new))
