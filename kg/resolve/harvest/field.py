"""A whole field's names in memory, joined without a lexicon, so that old mistakes sway nothing."""

from collections import Counter
from itertools import chain

from kg.records import Extraction, Paper
from kg.resolve.aliases import Aliases
from kg.resolve.context import Contexts, paper_stems
from kg.resolve.display import Namer, learn_capitals
from kg.resolve.entities import Entity, gather_entities
from kg.resolve.lexicon import Lexicon
from kg.resolve.links import count_uses, main_names
from kg.resolve.occurrences import find_occurrences, in_order
from kg.resolve.senses import assign_nodes
from kg.resolve.synonyms import Synonyms
from kg.resolve.tallies import Tallies


class Field:
    def __init__(self, records: list[tuple[Paper, Extraction]]) -> None:
        none, tallies = Lexicon(), Tallies()
        found = (one for record in records for one in find_occurrences(*record))
        self.occurrences = in_order(one for one in found if not one.anonymous)
        for one in self.occurrences:
            tallies.count(one, 1)
        self.synonyms = synonyms = Synonyms(tallies, none, {}, {})
        uses = count_uses(tallies, synonyms)
        for one in self.occurrences:
            one.main_names = main_names(one, synonyms, uses)
        about = {paper.id: paper_stems(paper, found) for paper, found in records}
        self.contexts = Contexts(
            len(about), Counter(chain(*about.values())), about.__getitem__, none
        )
        assign_nodes(uses.keys(), self.occurrences, synonyms, self.contexts, none)
        self._namer = Namer(learn_capitals(tallies.term_words, none), synonyms)
        mains = {name for one in self.occurrences for name in one.main_names}
        self._aliases = Aliases(mains, synonyms, none)

    def entities(self) -> dict[str, Entity]:
        """By the occurrences' present nodes."""
        return gather_entities(self.occurrences, self._namer, self._aliases, Lexicon())
