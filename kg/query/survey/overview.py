"""What stands above a survey's table."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from kg.query.search.digests import Digest

_NAMES_SHOWN, _LIMITATIONS_SHOWN = 8, 5
_FEW_PAPERS = 10


@dataclass(frozen=True)
class Limitation:
    name: str
    papers: int
    sentence: str  # the surest, from the paper `source`
    source: Digest

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.papers} paper{'s' * (self.papers > 1)})"


def figures(papers: list[Digest]) -> dict[str, str]:
    """Lines by their headings, with none that would be empty."""
    years = Counter(paper.properties.get("year") for paper in papers)
    known = [f"{year}: {years[year]}" for year in sorted(filter(None, years))]
    lines = {
        "Papers a year": ", ".join(
            known + [f"no year: {years[None]}"] * bool(known and years[None])
        ),
        "Usual benchmarks": _usual([benchmarks(paper) for paper in papers]),
        "Usual baselines": _usual([baselines(paper, named_only=True) for paper in papers]),
    }
    return {heading: line for heading, line in lines.items() if line}


def benchmarks(paper: Digest) -> list[str]:
    return [role.name for role in paper.roles if role.edge == "EVALUATES_ON"]


def baselines(paper: Digest, named_only: bool = False) -> list[str]:
    compared = (role for role in paper.roles if role.edge == "COMPARES_WITH")
    return [role.name for role in compared if role.named or not named_only]


def _usual(by_paper: list[list[str]]) -> str:
    counts = Counter(name for names in by_paper for name in set(names))
    usual = _commonest(counts, len(by_paper))[:_NAMES_SHOWN]
    if by_paper and not usual:
        return "none that two abstracts name" if counts else "none named"
    return ", ".join(f"{name} ({counts[name]})" for name in usual)


def _commonest(counts: Mapping[str, int], papers: int) -> list[str]:
    """What only one paper names counts only among few papers."""
    fewest = 1 if papers <= _FEW_PAPERS else 2
    shared = (name for name, count in counts.items() if count >= fewest)
    return sorted(shared, key=lambda name: (-counts[name], name))


def limitations(papers: list[Digest]) -> list[Limitation]:
    """Of the things that most papers find fault with."""
    said = defaultdict(list)
    for paper in papers:
        for weakness in paper.limitations:
            said[weakness.name].append((weakness, paper))
    noting = {name: len({paper.id for _, paper in its}) for name, its in said.items()}
    found: dict[str, Limitation] = {}
    for name in _commonest(noting, len(papers)):
        weakness, paper = max(said[name], key=lambda one: one[0].confidence)
        limitation = Limitation(name, noting[name], weakness.evidence, paper)
        found.setdefault(weakness.evidence, limitation)  # one sentence may fault two things
    return list(found.values())[:_LIMITATIONS_SHOWN]
