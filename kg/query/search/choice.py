"""The papers that a search or a survey keeps to."""

from collections.abc import Collection
from dataclasses import dataclass

from kg.export.subset import no_paper_fits
from kg.query.search.index import Index


@dataclass(frozen=True)
class Choice:
    """A paper must be of one of `venues`, in any letter case, and of one of `years`, if any."""

    venues: Collection[str] = ()
    years: Collection[int] = ()

    def papers(self, index: Index) -> tuple[set[int], list[str]]:
        """Their numbers, and a note if there are none."""
        venues, papers = {venue.casefold() for venue in self.venues}, index.papers()
        chosen = {
            number
            for number, venue, year in papers
            if (not venues or (venue or "").casefold() in venues)
            and (not self.years or year in self.years)
        }
        if chosen or not papers:
            return chosen, []
        return chosen, [
            no_paper_fits([{"venue": venue, "year": year} for _, venue, year in papers])
        ]
