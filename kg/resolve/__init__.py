"""All Extractions and the user's corrections to one graph, whatever order they come in."""

from dataclasses import dataclass

from kg.records import Extraction, GraphData, Paper
from kg.resolve.assemble import Assembler
from kg.resolve.context import Contexts
from kg.resolve.correcting import Corrector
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
    unmatched: list[str]  # a line for each correction that is not applied
    contradictions: list[str]  # a new file is refused for these; a stored one only reported


def resolve(
    records: list[tuple[Paper, Extraction]], corrections: str = "", lexicon: Lexicon | None = None
) -> Resolution:
    lexicon = lexicon or shipped_lexicon()
    corrector = Corrector(
        with_current_ids(
            parse_corrections(corrections), current_ids(records) if corrections else {}
        )
    )
    papers = corrector.mend_papers(merge_papers(records))
    occurrences = find_occurrences(papers)
    synonyms = Synonyms(occurrences, lexicon)
    assign_nodes(occurrences, synonyms, Contexts(papers, lexicon), lexicon)
    occurrences = corrector.mend_nodes(occurrences)
    entities = gather_entities(occurrences, synonyms, lexicon)
    taken = {paper.id for paper, _ in papers}
    give_ids(entities, taken, lexicon.entries)
    corrector.mend_entities(entities)
    assembler = Assembler(entities, taken, corrector)
    data = assembler.assemble(papers, occurrences, synonyms)
    unmatched = list(dict.fromkeys(corrector.unmatched))
    return Resolution(
        data, len(records), assembler.unfit_relations, unmatched, corrector.contradictions
    )
