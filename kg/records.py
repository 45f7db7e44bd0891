"""What passes between the stages: a Paper, its Extraction, and the resolved GraphData."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

Progress = Callable[[int, int], None]  # is told how much is done, and of how much
Span = tuple[int, int]  # start and end, in characters of Paper.text


@dataclass(frozen=True, slots=True)
class Paper:
    """A paper as its input gives it, in plain text. `id` is empty where the input has none."""

    abstract: str
    id: str = ""
    title: str | None = None
    authors: tuple[str, ...] = ()
    venue: str | None = None
    year: int | None = None
    url: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    citekey: str | None = None
    area: str | None = None
    decision: str | None = None

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.abstract}" if self.title else self.abstract


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record of the input that gave no paper."""

    place: str
    reason: str


@dataclass(frozen=True, slots=True)
class FoundEntity:
    type: str
    named: bool
    role: str
    forms: tuple[str, ...]
    evidence: Span
    confidence: float

    @property
    def anonymous(self) -> bool:
        """Whether it is the paper's own unnamed method."""
        return not self.forms


@dataclass(frozen=True, slots=True)
class FoundRelation:
    """`head` and `tail` are positions in Extraction.entities."""

    head: int
    type: str
    tail: int
    evidence: Span
    confidence: float


@dataclass(frozen=True, slots=True)
class FoundResult:
    """The four slots are positions in Extraction.entities."""

    text: str
    value: float
    unit: str | None
    kind: str
    qualifier: str | None
    system: int
    benchmark: int | None
    metric: int | None
    baseline: int | None
    evidence: Span
    confidence: float
    reduction: bool = False  # a gain that the text words as a cut


@dataclass(frozen=True, slots=True)
class FoundLimitation:
    """`entity` is a position in Extraction.entities."""

    entity: int
    evidence: Span
    confidence: float


@dataclass(frozen=True, slots=True)
class FoundTopic:
    """`id` is that of `schema/topics.tsv`."""

    id: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that one text says, before anything is joined across papers."""

    entities: tuple[FoundEntity, ...] = ()
    relations: tuple[FoundRelation, ...] = ()
    results: tuple[FoundResult, ...] = ()
    code: tuple[str, ...] = ()
    limitations: tuple[FoundLimitation, ...] = ()
    kind: str | None = None
    problem: Span | None = None
    contribution: Span | None = None
    finding: Span | None = None
    topics: tuple[FoundTopic, ...] = ()  # the surest first
    possible_topics: tuple[FoundTopic, ...] = ()  # too doubtful for the graph, not for a survey
    capped: bool = False  # the text had more entities or numbers than the model takes at once


@dataclass(frozen=True, slots=True)
class Contents:
    """All that a graph is joined from. A paper is read only when it is asked for, by its id."""

    stamps: Mapping[str, str]  # by paper id; a stamp changes with the paper and its extraction
    record: Callable[[str], tuple[Paper, Extraction]]
    corrections: list[str]  # the texts of the files
    former_ids: Mapping[str, str]  # where each leads now

    @classmethod
    def of(
        cls,
        records: Iterable[tuple[Paper, Extraction]],
        corrections: Iterable[str] = (),
        former_ids: Mapping[str, str] | None = None,
    ) -> "Contents":
        by_id = {paper.id: (paper, found) for paper, found in records}
        stamps = {key: sha256(ascii(record).encode()).hexdigest() for key, record in by_id.items()}
        return cls(stamps, by_id.__getitem__, list(corrections), former_ids or {})


@dataclass(frozen=True, slots=True)
class Node:
    """`properties` are those of the schema, less `id` and `type`; an absent one has no key."""

    id: str
    type: str
    properties: dict[str, Any]

    @property
    def label(self) -> str:
        """What to write on it in a drawing."""
        known = self.properties
        if known.get("reduction"):
            return f"reduction of {known['text']}"
        return str(known.get("name") or known.get("text") or known["evidence"])


@dataclass(frozen=True, slots=True)
class Edge:
    source: str
    type: str
    target: str
    properties: dict[str, Any]


@dataclass(frozen=True, slots=True)
class GraphData:
    """The resolved graph, in an order that depends on its content alone.

    An edge is told from every other by its source, type, target and `paper` property.
    """

    nodes: list[Node]
    edges: list[Edge]
    # By paper id. They are no part of the graph, so no export has them.
    possible_topics: dict[str, tuple[FoundTopic, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Filters:
    """What chooses the part of a graph to export, in the user's words."""

    min_confidence: float = 0.0
    venues: Sequence[str] = ()
    years: Sequence[int] = ()
    entities: Sequence[str] = ()
    topics: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Provenance:
    """How an export came about. `model` is the hash of the extractor's weights."""

    model: str = ""
    filters: Filters = Filters()
