"""Data augmentation: other names and no title, so that the model reads the context."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from kg.text.sentences import split_sentences
from kg.train.labels import Labelled, Record

SWAP_SHARE = 0.15
SWAP_SHARE_IF_WRITTEN = 0.7  # there are few of those, and each is shown often
UNTITLED_SHARE = 0.1


class Augmenter:
    def __init__(self, examples: Iterable[Labelled]) -> None:
        self._names: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for example in examples:
            for entity in filter(_swappable, example.entities):
                self._names[_pool(entity)].append(entity["forms"][0])

    def augment(self, example: Labelled, chance: random.Random) -> Labelled:
        swapped = self._swap_names(example, chance)
        if len(split_sentences(swapped.paper.text)) == len(split_sentences(example.paper.text)):
            example = swapped  # else the labels' sentence numbers would be off
        if example.paper.title and chance.random() < UNTITLED_SHARE:
            return _without_title(example)
        return example

    def _swap_names(self, example: Labelled, chance: random.Random) -> Labelled:
        title, abstract, entities = example.paper.title or "", example.paper.abstract, []
        share = SWAP_SHARE_IF_WRITTEN if example.written else SWAP_SHARE
        for entity in example.entities:
            if _swappable(entity) and chance.random() < share:
                old, new = entity["forms"][0], chance.choice(self._names[_pool(entity)])
                held_by = sum(old in form for other in example.entities for form in other["forms"])
                if held_by == 1 and new.lower() not in f"{title} {abstract}".lower():
                    pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
                    title, abstract = (new.join(pattern.split(text)) for text in (title, abstract))
                    entity = {**entity, "forms": [new, old]}
            entities.append(entity)
        paper = replace(example.paper, title=title or None, abstract=abstract)
        return replace(example, paper=paper, entities=entities)


def _without_title(example: Labelled) -> Labelled:
    """A method that only the title named is then the paper's unnamed one."""
    abstract, whole = example.paper.abstract.lower(), example.whole
    entities = [
        entity | {"anonymous": True, "named": False, "forms": []}
        if place == example.main_system and not any(f.lower() in abstract for f in entity["forms"])
        else entity
        for place, entity in enumerate(example.entities)
    ]
    if whole:
        whole = replace(
            whole,
            key_sentences=[[at - 1 for at in options if at] for options in whole.key_sentences],
            limitations={entity: at - 1 for entity, at in whole.limitations.items() if at},
        )
    return replace(
        example, paper=replace(example.paper, title=None), entities=entities, whole=whole
    )


def _swappable(entity: Record) -> bool:
    return bool(entity["named"]) and len(entity["forms"]) == 1 and " " not in entity["forms"][0]


def _pool(entity: Record) -> tuple[str, bool]:
    return entity["type"], entity["role"] == "proposes"
