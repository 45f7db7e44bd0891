"""From the networks' verdicts to the facts that are likely enough to keep."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from kg.extract.calibration import Calibration, Cues, Scale, logit
from kg.extract.comparisons import stance
from kg.extract.evidence import relation_evidence, role_evidence
from kg.extract.field import is_well_known, strangeness
from kg.extract.mentions import written_form
from kg.extract.model import Verdicts, sigmoid, softmax
from kg.extract.terms import LABELLED_SHARE, USAGE_COLUMNS
from kg.records import Extraction, FoundEntity, FoundRelation, FoundResult
from kg.schema import ALWAYS_NAMED, ENTITY_TYPES, RELATIONS, ROLE_EDGES, ROLES, SLOT_EDGES, fits

RESULT_KINDS = ("score", "gain")
_WORTH_WEIGHING = 0.1
_ROLE_FITS = np.array([[(role, kind) in ROLE_EDGES for role in ROLES] for kind in ENTITY_TYPES])

Fact = TypeVar("Fact", FoundEntity, FoundRelation, FoundResult)


@dataclass(frozen=True)
class Guess(Generic[Fact]):
    """A fact whose `confidence` is still the network's own, with the cues that calibrate it."""

    fact: Fact
    cues: Cues
    doubt: float = 0.0


@dataclass(frozen=True)
class Kept:
    """An entity that passed, with its place among the linker's items."""

    item: int
    entity: FoundEntity
    chance: float  # that it is an entity of this type, whatever its role


def extraction(verdicts: Verdicts, calibration: Calibration) -> tuple[Extraction, list[Kept]]:
    kept = keep_entities(entity_guesses(verdicts), calibration)
    found = Extraction(
        tuple(one.entity for one in kept),
        _passing(relation_guesses(verdicts, kept), calibration.relation),
        _passing(result_guesses(verdicts, kept), calibration.result),
    )
    return found, kept


def _passing(guesses: list[Guess[Fact]], scale: Scale) -> tuple[Fact, ...]:
    weighed = ((guess.fact, scale.chance(guess.cues)) for guess in guesses)
    return tuple(
        replace(fact, confidence=round(chance, 3))
        for fact, chance in weighed
        if chance >= scale.keep_from
    )


def _sentences(verdicts: Verdicts, item: int) -> set[int]:
    reading = verdicts.reading
    return set(reading.words.sentence[reading.spans.first[verdicts.groups[item]]].tolist())


def _comparisons(verdicts: Verdicts, item: int) -> tuple[set[int], bool]:
    """The sentences that say that the item is beaten, and whether any denies it."""
    words, firsts = verdicts.reading.words, verdicts.reading.spans.first[verdicts.groups[item]]
    stances = [(int(words.sentence[word]), stance(words, word)) for word in firsts.tolist()]
    return {sentence for sentence, own in stances if own > 0}, any(own < 0 for _, own in stances)


def entity_guesses(verdicts: Verdicts) -> list[Guess[FoundEntity]]:
    reading, judged = verdicts.reading, verdicts.judged
    types, roles, named = softmax(judged["type"]), softmax(judged["role"]), sigmoid(judged["named"])
    guesses, doubt = [], strangeness(reading)
    for item, group in enumerate(verdicts.groups):
        spans = verdicts.span_chances[group]
        by_type = spans[:, 1:].mean(axis=0) + types[item, 1:]
        best = int(by_type.argmax())
        kind = ENTITY_TYPES[best]
        fitting = roles[item] * _ROLE_FITS[best] + 1e-9
        role = ROLES[int(fitting.argmax())]
        is_named = ALWAYS_NAMED.get(kind, bool(named[item, 0] > 0.5))
        forms = tuple(dict.fromkeys(written_form(reading, row) for row in group))
        evidence = role_evidence(reading.words, role, _sentences(verdicts, item))
        known = reading.span_features[group].max(axis=0)
        cues = [
            logit(1 - float(types[item, 0])),
            logit(1 - float(spans[:, 0].min())),
            logit(1 - float(spans[:, 0].mean())),
            logit(float(by_type[best] / by_type.sum())),
            float(np.log(len(group))),
            float(is_named),
            float(roles[item, ROLES.index("proposes")]),
            float(roles[item, ROLES.index("mentions")]),
            *known[[0, USAGE_COLUMNS, LABELLED_SHARE]].tolist(),
            *(float(kind == other) for other in ENTITY_TYPES),
        ]
        role_chance = float(fitting.max() / fitting.sum())
        entity = FoundEntity(kind, is_named, role, forms, evidence, role_chance)
        guesses.append(Guess(entity, cues, 0 if doubt and is_well_known(reading, group) else doubt))
    return guesses


def role_cues(entity_chance: float, role_chance: float) -> Cues:
    return [logit(entity_chance * role_chance), logit(entity_chance), logit(role_chance)]


def keep_entities(guesses: list[Guess[FoundEntity]], calibration: Calibration) -> list[Kept]:
    """An entity's `confidence` becomes the chance that its type and its role are both right."""
    kept = []
    for item, guess in enumerate(guesses):
        chance = calibration.entity.chance(guess.cues, guess.doubt)
        if chance >= calibration.entity.keep_from:
            confidence = calibration.role.chance(role_cues(chance, guess.fact.confidence))
            kept.append(Kept(item, replace(guess.fact, confidence=round(confidence, 3)), chance))
    return kept


def relation_guesses(verdicts: Verdicts, kept: list[Kept]) -> list[Guess[FoundRelation]]:
    items = [one.item for one in kept]
    chances = sigmoid(verdicts.judged["relation"][items][:, items])
    guesses = []
    for source, target, index in np.argwhere(chances > _WORTH_WEIGHING).tolist():
        head, relation, tail = kept[source], RELATIONS[index], kept[target]
        if source == target or not fits(relation, head.entity.type, tail.entity.type):
            continue
        chance = float(chances[source, target, index])
        if chance < chances[target, source, index] and fits(
            relation, tail.entity.type, head.entity.type
        ):
            continue  # no relation here holds both ways
        with_head, with_tail = _sentences(verdicts, head.item), _sentences(verdicts, tail.item)
        beaten: set[int] = set()
        if relation == "OUTPERFORMS":
            beaten, denied = _comparisons(verdicts, tail.item)
            if denied and not beaten:
                continue
            with_tail = beaten or with_tail
        is_own = head.entity.role == "proposes"
        evidence = relation_evidence(verdicts.reading.words, relation, with_head, with_tail, is_own)
        cues = [
            logit(chance),
            logit(chance * head.chance * tail.chance),
            logit(head.chance),
            logit(tail.chance),
            chance - float(chances[source, target].max()),
            float(is_own),
            float(not with_head.isdisjoint(with_tail)),
            float(bool(beaten)),
            float(relation == "OUTPERFORMS" and tail.entity.role != "baseline"),
            *(float(relation == other) for other in RELATIONS),
        ]
        guesses.append(Guess(FoundRelation(source, relation, target, evidence, chance), cues))
    return guesses


def result_guesses(verdicts: Verdicts, kept: list[Kept]) -> list[Guess[FoundResult]]:
    words, guesses = verdicts.reading.words, []
    for item, number in enumerate(verdicts.numbers, len(verdicts.groups)):
        kinds = softmax(verdicts.judged["kind"][item])[1:]
        if kinds.max() < _WORTH_WEIGHING:
            continue
        slots, slot_chance = _fill_slots(verdicts, item, kept)
        system, benchmark, metric, baseline = slots
        if system is None:
            continue
        sentence = words.sentence[np.searchsorted(words.end, number.start, side="right")]
        chance = float(kinds.max())
        result = FoundResult(
            words.text[number.start : number.end],
            number.value,
            number.unit,
            RESULT_KINDS[int(kinds.argmax())],
            number.qualifier,
            system,
            benchmark,
            metric,
            baseline,
            words.sentences[sentence],
            chance,
        )
        ends = float(np.prod([kept[place].chance for place in slots if place is not None]))
        cues = [logit(chance * slot_chance * ends), logit(chance), logit(slot_chance), logit(ends)]
        guesses.append(Guess(result, cues))
    return guesses


def _fill_slots(verdicts: Verdicts, item: int, kept: list[Kept]) -> tuple[list[int | None], float]:
    """The entity in each of a number's slots, and the chance that all of them are right."""
    slots: list[int | None] = []
    chance = 1.0
    for column, edge in enumerate(SLOT_EDGES.values()):
        options = [
            place
            for place, one in enumerate(kept)
            if fits(edge, "Result", one.entity.type) and place not in slots
        ]
        scores = verdicts.judged["slot"][item, [kept[place].item for place in options], column]
        chances = softmax(np.append(scores, verdicts.judged["empty_slot"][item, column]))
        slots.append([*options, None][int(chances.argmax())])
        chance *= float(chances.max())
    return slots, chance
