"""Labelled abstracts: joining labels to their texts, varying them, and finding their mentions."""

import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kg.errors import KGError
from kg.extract.features.words import Candidates, Words, candidates, split_words
from kg.records import Paper
from kg.text.spelling import form_key, squeeze

Record = dict[str, Any]  # the label format: see docs/labelling.md


@dataclass(frozen=True)
class Labelled:
    paper: Paper
    entities: list[Record]
    relations: list[Record]
    results: list[Record]


def read_records(path: Path) -> Iterator[Record]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="\n") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def join_labels(files: Iterable[Path], papers: Iterable[Paper]) -> list[Labelled]:
    """Label files hold no text: each record finds its paper by id."""
    by_id = {paper.id: paper for paper in papers}
    records = [record for path in files for record in read_records(path)]
    if missing := [record["id"] for record in records if record["id"] not in by_id]:
        raise KGError(
            f"{len(missing)} labelled papers, such as {missing[0]}, are not among the texts."
        )
    return [Labelled(by_id[r["id"]], r["entities"], r["relations"], r["results"]) for r in records]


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


class Augmenter:
    """Swaps names and drops titles, so that the model reads context and needs no title."""

    SWAP_SHARE = 0.2
    UNTITLED_SHARE = 0.15
    EMPTY_SENTENCE_SHARE = 0.6  # of those that name nothing: they cost time and teach little

    def __init__(self, examples: Iterable[Labelled]) -> None:
        self._names: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for example in examples:
            for entity in filter(_swappable, example.entities):
                self._names[_pool(entity)].append(entity["forms"][0])

    def vary(self, example: Labelled, chance: random.Random) -> Labelled:
        title, abstract, entities = example.paper.title or "", example.paper.abstract, []
        for entity in example.entities:
            if _swappable(entity) and chance.random() < self.SWAP_SHARE:
                old, new = entity["forms"][0], chance.choice(self._names[_pool(entity)])
                held_by = sum(old in form for other in example.entities for form in other["forms"])
                if held_by == 1 and new.lower() not in f"{title} {abstract}".lower():
                    pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
                    title, abstract = (new.join(pattern.split(text)) for text in (title, abstract))
                    entity = {**entity, "forms": [new, old]}
            entities.append(entity)
        if chance.random() < self.UNTITLED_SHARE:
            title = ""
        keys = [form_key(form) for entity in entities for form in entity["forms"]]
        abstract = " ".join(
            sentence
            for sentence in (abstract[start:end] for start, end in split_words(abstract).sentences)
            if chance.random() < self.EMPTY_SENTENCE_SHARE
            or any(map(str.isdigit, sentence))
            or any(map(squeeze(sentence).__contains__, keys))
        )
        paper = replace(
            example.paper, title=title or None, abstract=abstract or example.paper.abstract
        )
        return replace(example, paper=paper, entities=entities)


def _swappable(entity: Record) -> bool:
    return bool(entity["named"]) and len(entity["forms"]) == 1 and " " not in entity["forms"][0]


def _pool(entity: Record) -> tuple[str, bool]:
    return entity["type"], entity["role"] == "proposes"
