"""All Extractions and the user's corrections to one graph, whatever order they come in."""

from dataclasses import dataclass

from kg.records import Extraction, GraphData, Paper
from kg.resolve import correcting
from kg.resolve.anonymous import anonymous_entities, find_anonymous
from kg.resolve.assemble import Assembler
from kg.resolve.context import Contexts
from kg.resolve.corrections import parse_corrections, with_current_ids
from kg.resolve.entities import gather_entities
from kg.resolve.ids import give_ids
from kg.resolve.lexicon import Lexicon, shipped_lexicon
from kg.resolve.occurrences import find_occurrences
from kg.resolve.papers import current_ids, merge_papers
from kg.resolve.senses import assign_nodes
from kg.resolve.synonyms import Synonyms


@dataclass(frozen=True)
class Resolution:
    data: GraphData
    records: int
    unfit_relations: int
    capped: list[str]  # the ids of the papers that had more than the model takes at once
    unmatched: list[str]  # a line for each correction that is not applied
    contradictions: list[str]  # a new file is refused for these; a stored one only reported


def resolve(
    records: list[tuple[Paper, Extraction]], corrections: str = "", lexicon: Lexicon | None = None
) -> Resolution:
    lexicon = lexicon or shipped_lexicon()
    asked = with_current_ids(
        parse_corrections(corrections), current_ids(records) if corrections else {}
    )
    report = correcting.Report()
    papers = correcting.mend_papers(asked, merge_papers(records), report)
    occurrences = find_occurrences(papers)
    synonyms = Synonyms(occurrences, lexicon)
    assign_nodes(occurrences, synonyms, Contexts(papers, lexicon), lexicon)
    paper_ids = frozenset(paper.id for paper, _ in papers)
    finder = correcting.Finder(occurrences, paper_ids, report)
    occurrences = correcting.mend_nodes(asked, occurrences, finder)
    entities = gather_entities(occurrences, synonyms, lexicon)
    taken = set(paper_ids)
    give_ids(entities, taken, lexicon.entries)
    anonymous = find_anonymous(papers)
    entities |= anonymous_entities(anonymous, taken)
    correcting.mend_entities(asked, entities, finder)
    assembler = Assembler(entities, taken, correcting.mend_facts(asked, entities, finder))
    data = assembler.assemble(papers, occurrences + anonymous, synonyms)
    capped = [paper.id for paper, found in papers if found.capped]
    return Resolution(
        data,
        len(records),
        assembler.unfit_relations,
        capped,
        report.unmatched,
        report.contradictions,
    )
