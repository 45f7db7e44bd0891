"""All Extractions and the user's corrections to one graph, whatever order they come in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kg.records import Extraction, GraphData, Paper
from kg.resolve import correcting
from kg.resolve.anonymous import anonymous_entities, find_anonymous
from kg.resolve.assemble import Assembler
from kg.resolve.context import Contexts
from kg.resolve.corrections import combined, parse_corrections, with_current_ids
from kg.resolve.entities import gather_entities
from kg.resolve.ids import give_ids
from kg.resolve.lexicon import Lexicon, shipped_lexicon
from kg.resolve.occurrences import find_occurrences
from kg.resolve.senses import assign_nodes
from kg.resolve.synonyms import Synonyms


@dataclass(frozen=True)
class Resolution:
    data: GraphData
    unfit_relations: int
    capped: list[str]  # the ids of the papers that had more than the model takes at once
    unmatched: list[str]  # a line for each correction that is not applied
    contradictions: list[str]  # a new file is refused for these; a stored one only reported


def resolve(
    records: Iterable[tuple[Paper, Extraction]],
    corrections: str | Iterable[str] = "",
    lexicon: Lexicon | None = None,
    former_ids: Mapping[str, str] | None = None,
) -> Resolution:
    """Each paper has an id of its own. `corrections` are the texts of files."""
    lexicon = lexicon or shipped_lexicon()
    texts = [corrections] if isinstance(corrections, str) else corrections
    asked = with_current_ids(combined(map(parse_corrections, texts)), former_ids or {})
    report = correcting.Report()
    papers = sorted(records, key=lambda record: record[0].id)
    papers = correcting.mend_papers(asked, papers, report)
    occurrences = find_occurrences(papers)
    synonyms = Synonyms(occurrences, lexicon)
    assign_nodes(occurrences, synonyms, Contexts(papers, lexicon), lexicon)
    occurrences += find_anonymous(papers)
    taken = {paper.id for paper, _ in papers}
    finder = correcting.Finder(occurrences, frozenset(taken), report)
    occurrences = correcting.mend_nodes(asked, occurrences, finder)
    named = [one for one in occurrences if not one.entity.anonymous]
    entities = gather_entities(named, synonyms, lexicon)
    if correcting.own_types(asked):
        correcting.set_own_types(asked, entities, finder)
        entities = gather_entities(named, synonyms, lexicon)
    give_ids(entities, taken, lexicon.entries)
    entities |= anonymous_entities([one for one in occurrences if one.entity.anonymous], taken)
    correcting.mend_entities(asked, entities, finder)
    assembler = Assembler(entities, taken, correcting.mend_facts(asked, papers, entities, finder))
    data = assembler.assemble(papers, occurrences, synonyms)
    capped = [paper.id for paper, found in papers if found.capped]
    return Resolution(
        data, assembler.unfit_relations, capped, report.unmatched, report.contradictions
    )
