"""[[add]] and [[drop_result]], which change what a paper says before anything is joined."""

import re
from dataclasses import replace

from kg.records import Extraction, FoundEntity, Paper
from kg.resolve.correcting.report import Report
from kg.resolve.corrections import Add, Corrections
from kg.resolve.occurrences import is_vague
from kg.text.names import spelling_key
from kg.text.sentences import sentence_with
from kg.text.suggestions import suggestion

Papers = list[tuple[Paper, Extraction]]


def mend_papers(asked: Corrections, papers: Papers, report: Report) -> Papers:
    by_id = {paper.id: (paper, found) for paper, found in papers}
    for added in asked.add:
        if added.paper in by_id:
            paper, found = by_id[added.paper]
            by_id[paper.id] = paper, _with_entity(paper, found, added, report)
        else:
            report.not_applied("add", f"no paper has the id {added.paper}.")
    for result in asked.drop_result:
        held = by_id[result.paper][1].results if result.paper in by_id else ()
        kept = tuple(one for one in held if one.text != result.text)
        if kept == held:
            nearest = suggestion(result.text, (one.text for one in held))
            why = f'paper {result.paper} claims no "{result.text}".{nearest}'
            report.not_applied("drop_result", why)
        else:
            paper, found = by_id[result.paper]
            by_id[paper.id] = paper, replace(found, results=kept)
    return list(by_id.values())


def _with_entity(paper: Paper, found: Extraction, added: Add, report: Report) -> Extraction:
    if added.name.islower() and is_vague(added.name):
        report.not_applied("add", f'"{added.name}" alone is too vague to be an entity.')
        return found
    entities = list(found.entities)
    for place, entity in enumerate(entities):
        if spelling_key(added.name) in map(spelling_key, entity.forms):
            entities[place] = replace(entity, type=added.type, role=added.role, confidence=1.0)
            return replace(found, entities=tuple(entities))
    whole = rf"(?<!\w){re.escape(added.name)}s?(?!\w)"
    written = re.search(whole, paper.text) or re.search(whole, paper.text, re.IGNORECASE)
    if not written:
        report.not_applied("add", f'paper {paper.id} does not say "{added.name}".')
        return found
    evidence = sentence_with(paper.text, written[0])
    named = not added.name.islower()
    new = FoundEntity(added.type, named, added.role, (written[0],), evidence, 1.0)
    return replace(found, entities=(*entities, new))
