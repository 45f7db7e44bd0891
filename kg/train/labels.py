"""Labelled abstracts: joining labels to their texts, and finding their mentions."""

import gzip
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from kg.errors import KGError
from kg.extract.features.words import Candidates, Words, candidates, split_words
from kg.files.shipped import shipped
from kg.records import Paper
from kg.schema import KEY_SENTENCES
from kg.text.sentences import split_sentences

Record = dict[str, Any]  # the label format: see docs/labelling.md


@dataclass(frozen=True)
class WholePaper:
    """What only full labels say. Sentences go by their number in the text."""

    kind: str
    topics: list[str]
    key_sentences: list[list[int]]  # the options for each of KEY_SENTENCES, the best first
    limitations: dict[int, int]  # the sentence of each entity that has one


@dataclass(frozen=True)
class Labelled:
    paper: Paper
    entities: list[Record]
    relations: list[Record]
    results: list[Record]
    whole: WholePaper | None = None
    written: bool = False  # a few sentences written to teach one thing, and no paper's abstract

    @property
    def is_full(self) -> bool:
        """Whether the unnamed method and the reductions are labelled."""
        return self.written or self.whole is not None

    @cached_property
    def anonymous(self) -> int | None:
        return next((at for at, one in enumerate(self.entities) if one.get("anonymous")), None)

    @cached_property
    def proposed_systems(self) -> list[int]:
        return [
            at
            for at, one in enumerate(self.entities)
            if one["role"] == "proposes" and one["type"] in ("Method", "Model")
        ]

    @cached_property
    def main_system(self) -> int | None:
        """What "our method" stands for: of several, the one that clearly heads most relations."""
        if self.anonymous is not None or not self.proposed_systems:
            return self.anonymous
        headed = Counter(relation["head"] for relation in self.relations)
        first, *others = sorted(self.proposed_systems, key=lambda at: -headed[at])
        return None if others and headed[others[0]] == headed[first] else first


def shipped_labels() -> list[Path]:
    return sorted(shipped("data/labels").glob("train*"))


def read_records(path: Path) -> Iterator[Record]:
    """From a file, or from all in a folder."""
    if path.is_dir():
        yield from (record for file in sorted(path.iterdir()) for record in read_records(file))
        return
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="\n") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def join_labels(records: Iterable[Record], papers: Iterable[Paper]) -> list[Labelled]:
    """Each record finds its paper by id, unless it is a written one, which holds its `text`.

    Of two records of one paper, the full one counts.
    """
    texts = {paper.id: paper for paper in papers}
    by_id = {record["id"]: record for record in sorted(records, key=lambda r: "kind" in r)}
    if missing := [id for id, record in by_id.items() if id not in texts and "text" not in record]:
        raise KGError(
            f"{len(missing)} labelled papers, such as {missing[0]}, are not among the texts."
        )
    return [
        _labelled(r, Paper(r["text"], id) if "text" in r else texts[id]) for id, r in by_id.items()
    ]


def _labelled(record: Record, paper: Paper) -> Labelled:
    whole = _whole_paper(record, paper) if "kind" in record else None
    facts = record["entities"], record["relations"], record["results"]
    return Labelled(paper, *facts, whole, "text" in record)


def _whole_paper(record: Record, paper: Paper) -> WholePaper:
    sentences = split_sentences(paper.text)

    def number(span: list[int]) -> int:
        """By overlap, since a text may be cleaned or split a little otherwise than it was."""
        overlaps = [min(end, span[1]) - max(start, span[0]) for start, end in sentences]
        return overlaps.index(max(overlaps))

    return WholePaper(
        record["kind"],
        record["topics"],
        [list(dict.fromkeys(map(number, record[name]))) for name in KEY_SENTENCES],
        {one["entity"]: number(one["sentence"]) for one in record["limitations"]},
    )


def labelled_spans(example: Labelled, words: Words, spans: Candidates) -> dict[int, int]:
    """The entity that each span names, for spans that name one. The longest form wins a place."""
    matches = []
    for index, entity in enumerate(example.entities):
        for form in entity["forms"]:
            for row in (spans.key == _key(form)).nonzero()[0].tolist():
                text = words.between(spans.first[row], spans.last[row])
                if _same_form(form, text):
                    matches.append((-len(text), text != form, row, index))
    taken: set[int] = set()
    named: dict[int, int] = {}
    for _, _, row, index in sorted(matches):
        covered = range(spans.first[row], spans.last[row] + 1)
        if taken.isdisjoint(covered):
            taken.update(covered)
            named[row] = index
    return named


@lru_cache(maxsize=1 << 17)
def _key(form: str) -> int:
    words = split_words(form.replace(". ", " "))
    spans = candidates(words)
    whole = spans.key[spans.last - spans.first == len(words) - 1]
    return int(whole[0]) if len(whole) else 0


def _same_form(form: str, text: str) -> bool:
    if any(
        a != b and not (a.isalnum() and b.isalnum())
        for a, b in ((form[0], text[0]), (form[-1], text[-1]))
    ):
        return False  # keys ignore a bracket or quote at either end
    is_acronym = " " not in form and sum(map(str.isupper, form)) > 1 and form.isalpha()
    return not (is_acronym and text[1:].islower())  # POWER is not "power"
