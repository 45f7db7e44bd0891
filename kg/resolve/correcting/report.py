"""The corrections that could not be applied, in words for the person who wrote them."""

from dataclasses import dataclass, field


@dataclass
class Report:
    unmatched: list[str] = field(default_factory=list)
    contradictions: list[str] = field(default_factory=list)

    def not_applied(self, table: str, why: str) -> None:
        if (line := f"Correction [[{table}]] is not applied: {why}") not in self.unmatched:
            self.unmatched.append(line)

    def contradiction(self, what: str) -> None:
        self.contradictions.append(f"The corrections contradict each other: {what}.")
