"""What a name in a correction means."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from kg.records import Contents
from kg.resolve.correcting.report import Report
from kg.resolve.corrections import Corrections, Name, Names
from kg.resolve.ledger import Ledger
from kg.resolve.occurrences import Occurrence
from kg.text.names import singular, spelling_key
from kg.text.suggestions import suggestion

UNMATCHED = "unmatched:"  # how the stand-in for a name without a node begins


class Finder:
    """It still knows the occurrences that are dropped, so that using one is a contradiction."""

    def __init__(
        self, asked: Corrections, ledger: Ledger, contents: Contents, report: Report
    ) -> None:
        self._ledger, self.contents, self.report = ledger, contents, report
        self._by_key = {key: ledger.spelt([key]) for key in map(spelling_key, asked.names())}
        # All that the corrections can change: the nodes that have one of their names, whole.
        self.reached = ledger.of_nodes({one.node for its in self._by_key.values() for one in its})
        self.dropped: set[tuple[str, str | None]] = set()  # a node, in one paper or in all
        self.idle: list[Names] = []  # the [[apart]] entries that moved nothing

    def matching(self, name: Name) -> list[Occurrence]:
        """Those with the very spelling, or failing that with one like it: MATH is not math."""
        alike = [
            one for one in self._by_key[spelling_key(name.name)] if name.paper in (None, one.paper)
        ]
        exact = [one for one in alike if singular(name.name) in map(singular, one.forms)]
        return exact or alike

    def node(self, table: str | None, name: Name) -> str:
        """The node that most papers mean by the name, or a stand-in, reported under `table`."""
        ranked = Counter(one.node for one in self.matching(name)).most_common(2)
        if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]):
            return ranked[0][0]
        if table:
            self.report.not_applied(table, self._why_no_node(name))
        return f"{UNMATCHED}{spelling_key(name.name)} {name.paper}"

    def is_unnamed(self, table: str, name: Name) -> bool:
        """Whether it is a paper's unnamed method, which is reported: `table` cannot change one."""
        if unnamed := any(one.anonymous for one in self.matching(name)):
            self.report.not_applied(table, f"{name} is an unnamed method, which stays its own.")
        return unnamed

    def _why_no_node(self, name: Name) -> str:
        if papers := ", ".join(sorted({one.paper for one in self.matching(name)})[:5]):
            return f"{name} names several things. Add the paper that you mean: {papers}."
        if name.paper and name.paper not in self.contents.stamps:
            return f"no paper has the id {name.paper}."
        return f"nothing is called {name}.{suggestion(name.name, self._forms(name.paper))}"

    def _forms(self, paper: str | None) -> Iterable[str]:
        if paper is None:
            return self._commonest_forms
        return (form for one in self._ledger.of_papers([paper]) for form in one.forms)

    @cached_property
    def _commonest_forms(self) -> list[str]:
        uses = self._ledger.memory.tallies.alone
        return sorted(self._ledger.memory.forms, key=lambda form: (-uses.get(form, 0), form))

    def is_dropped(self, node: str, paper: str | None) -> bool:
        return (node, None) in self.dropped or (node, paper) in self.dropped

    def refuse_if_dropped(self, node: str, name: Name, what: str) -> None:
        if self.is_dropped(node, name.paper):
            self.report.contradiction(f"{name} is both dropped and {what}")
