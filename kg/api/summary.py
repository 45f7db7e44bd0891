"""What a build read, skipped and found."""

from dataclasses import dataclass, field

from kg.records import Skipped
from kg.schema import ENTITY_TYPES, NODES
from kg.store.parts import RELATIONS, UNFIT, WITHOUT_ENTITIES, Findings

_PLACES_SHOWN = 8


@dataclass(frozen=True)
class GraphCounts:
    """What the graph holds, and what joining had to leave out."""

    nodes: dict[str, int]
    relations: int
    without_entities: int
    unfit_relations: int
    unmatched_corrections: list[str]
    leading_name: str | None
    capped: list[str]  # the papers that name more than the model takes at once
    lacking: list[str]  # that an earlier release read the papers


def count_graph(findings: Findings, lacking: list[str]) -> GraphCounts:
    counts = findings.counts
    return GraphCounts(
        {kind: counts[kind] for kind in NODES if kind in counts},
        counts.get(RELATIONS, 0),
        counts.get(WITHOUT_ENTITIES, 0),
        counts.get(UNFIT, 0),
        findings.unmatched + findings.contradictions,
        findings.leading_name,
        findings.capped,
        lacking,
    )


@dataclass
class Summary:
    """`str()` of it is what `kg build` prints."""

    read: int = 0
    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    extracted: int = 0
    model_changed: bool = False
    skipped: list[Skipped] = field(default_factory=list)
    failed: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on files whose columns went unused
    merged: list[str] = field(default_factory=list)  # a paper's name for each of its twins
    corrections: dict[str, int] = field(default_factory=dict)  # the entries kept, by file
    cleared_corrections: int = 0
    graph: GraphCounts = field(default_factory=lambda: GraphCounts({}, 0, 0, 0, [], None, [], []))

    def __str__(self) -> str:
        changes = [(self.added, "new"), (self.replaced, "replaced"), (self.unchanged, "unchanged")]
        detail = ", ".join(f"{count:,} {what}" for count, what in changes if count)
        lines = [
            f"Read {counted(self.read, 'paper')}: {detail}; extracted {self.extracted:,}."
        ] * bool(self.read)
        if self.extracted and not self.read:
            lines.append(f"Extracted {counted(self.extracted, 'paper')} again.")
        if self.model_changed:
            lines.append("The model changed, and every paper's facts with it.")
        if self.merged:
            lines.append(
                f"Merged {counted(len(self.merged), 'record')} into another version of the same "
                f"paper: {_some(list(dict.fromkeys(self.merged)))}"
            )
        if self.cleared_corrections:
            lines.append(f"Cleared {counted(self.cleared_corrections, 'correction')}.")
        if self.corrections:
            files = (
                f"{n:,} from {file or 'an earlier build'}" for file, n in self.corrections.items()
            )
            lines.append(f"Corrections kept: {', '.join(files)}.")
        if self.skipped:
            lines += [f"Skipped {counted(len(self.skipped), 'record')}:", *_places(self.skipped)]
        lines += self.remarks[:_PLACES_SHOWN]
        if more := self.remarks[_PLACES_SHOWN:]:
            lines.append(f"And the like of {counted(len(more), 'more file')}.")
        if self.failed:
            heading = (
                f"The extractor failed on {counted(len(self.failed), 'paper')}, kept without facts:"
            )
            lines += [heading, *_places(self.failed)]
        return "\n".join(lines + _holdings(self.graph))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _places(records: list[Skipped]) -> list[str]:
    """By reason, so that one common reason does not hide a rare one."""
    by_reason: dict[str, list[str]] = {}
    for record in records:
        by_reason.setdefault(record.reason, []).append(record.place)
    return [f"  {why} ({len(places):,}): {_some(places)}" for why, places in by_reason.items()]


def _some(places: list[str]) -> str:
    more = len(places) - _PLACES_SHOWN
    return "; ".join(places[:_PLACES_SHOWN]) + (f"; and {more:,} more" if more > 0 else "")


def _holdings(graph: GraphCounts) -> list[str]:
    counts = [counted(graph.nodes.get(kind, 0), kind.lower()) for kind in ("Paper", *ENTITY_TYPES)]
    counts.append(counted(graph.relations, "relation"))
    counts.append(counted(graph.nodes.get("Result", 0), "result"))
    counts.append(counted(graph.nodes.get("Limitation", 0), "limitation"))
    lines = [f"The graph holds {', '.join(counts[:-1])} and {counts[-1]}."]
    if graph.without_entities:
        lines.append(f"{counted(graph.without_entities, 'paper')} gave no entities.")
    if graph.unfit_relations:
        lines.append(
            f"Dropped {counted(graph.unfit_relations, 'relation')} that no longer fit the types."
        )
    if graph.capped:
        lines.append(
            f"Only the likeliest entities and the last numbers were kept of "
            f"{counted(len(graph.capped), 'paper')} with too many: {_some(graph.capped)}"
        )
    return lines + graph.unmatched_corrections + graph.lacking
