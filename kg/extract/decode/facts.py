"""From the networks' logits to the facts that are likely enough to keep."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from kg.extract.decode.calibration import Calibration, Calibrator, Features, logit
from kg.extract.decode.comparisons import says_outright, stance
from kg.extract.decode.domain import is_well_known, strangeness
from kg.extract.decode.evidence import relation_evidence, role_evidence
from kg.extract.decode.mentions import written_form
from kg.extract.features.terms import LABELLED_SHARE, USAGE_COLUMNS
from kg.extract.features.words import Floats
from kg.extract.model import Logits, sigmoid, softmax
from kg.records import Extraction, FoundEntity, FoundRelation, FoundResult
from kg.schema import ALWAYS_NAMED, ENTITY_TYPES, RELATIONS, ROLE_EDGES, ROLES, SLOT_EDGES, fits

RESULT_KINDS = ("score", "gain")
_WORTH_WEIGHING = 0.1
# In log odds: the linker leaves slots empty too often, and a number is mostly the paper's own.
_AGAINST_EMPTY = _FOR_OWN_SYSTEM = 1.0
_RELATION_FITS = np.array(
    [[[fits(r, head, tail) for r in RELATIONS] for tail in ENTITY_TYPES] for head in ENTITY_TYPES]
)
_ROLE_FITS = np.array([[(role, kind) in ROLE_EDGES for role in ROLES] for kind in ENTITY_TYPES])

Fact = TypeVar("Fact", FoundEntity, FoundRelation, FoundResult)


@dataclass(frozen=True)
class Prediction(Generic[Fact]):
    """A fact whose `confidence` is still the network's own, with the features that calibrate it."""

    fact: Fact
    features: Features
    doubt: float = 0.0


@dataclass(frozen=True)
class AcceptedEntity:
    """An entity that passed, with its place among the linker's items."""

    item: int
    entity: FoundEntity
    chance: float  # that it is an entity of this type, whatever its role


def extraction(logits: Logits, calibration: Calibration) -> tuple[Extraction, list[AcceptedEntity]]:
    kept = keep_entities(entity_predictions(logits), calibration)
    found = Extraction(
        tuple(one.entity for one in kept),
        _passing(relation_predictions(logits, kept), calibration.relation)
        + _passing(win_predictions(logits, kept), calibration.win),
        _passing(result_predictions(logits, kept), calibration.result),
    )
    return found, kept


def _passing(predictions: list[Prediction[Fact]], calibrator: Calibrator) -> tuple[Fact, ...]:
    weighed = (
        (prediction.fact, calibrator.chance(prediction.features)) for prediction in predictions
    )
    return tuple(
        replace(fact, confidence=round(chance, 3))
        for fact, chance in weighed
        if chance >= calibrator.keep_from
    )


def _sentences(logits: Logits, item: int) -> set[int]:
    text = logits.text
    return set(text.words.sentence[text.spans.first[logits.groups[item]]].tolist())


def _comparisons(logits: Logits, item: int) -> tuple[set[int], bool]:
    """The sentences that say that the item is beaten, and whether any denies it."""
    words, firsts = logits.text.words, logits.text.spans.first[logits.groups[item]]
    stances = [(int(words.sentence[word]), stance(words, word)) for word in firsts.tolist()]
    return {sentence for sentence, own in stances if own > 0}, any(own < 0 for _, own in stances)


def entity_predictions(logits: Logits) -> list[Prediction[FoundEntity]]:
    text, judged = logits.text, logits.judged
    types, roles, named = softmax(judged["type"]), softmax(judged["role"]), sigmoid(judged["named"])
    predictions, doubt = [], strangeness(text)
    for item, group in enumerate(logits.groups):
        spans = logits.span_chances[group]
        mean = spans.sum(axis=0) / len(group)
        by_type = mean[1:] + types[item, 1:]
        best = int(by_type.argmax())
        kind = ENTITY_TYPES[best]
        fitting = roles[item] * _ROLE_FITS[best] + 1e-9
        role = ROLES[int(fitting.argmax())]
        is_named = ALWAYS_NAMED.get(kind, bool(named[item, 0] > 0.5))
        forms = tuple(dict.fromkeys(written_form(text, row) for row in group))
        evidence = role_evidence(text.words, role, _sentences(logits, item))
        known = text.span_features[group].max(axis=0)
        features = [
            logit(1 - float(types[item, 0])),
            logit(1 - float(spans[:, 0].min())),
            logit(1 - float(mean[0])),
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
        predictions.append(
            Prediction(entity, features, 0 if doubt and is_well_known(text, group) else doubt)
        )
    return predictions


def role_features(entity_chance: float, role_chance: float) -> Features:
    return [logit(entity_chance * role_chance), logit(entity_chance), logit(role_chance)]


def keep_entities(
    predictions: list[Prediction[FoundEntity]], calibration: Calibration
) -> list[AcceptedEntity]:
    """An entity's `confidence` becomes the chance that its type and its role are both right."""
    kept = []
    for item, prediction in enumerate(predictions):
        chance = calibration.entity.chance(prediction.features, prediction.doubt)
        if chance >= calibration.entity.keep_from:
            confidence = calibration.role.chance(role_features(chance, prediction.fact.confidence))
            kept.append(
                AcceptedEntity(
                    item, replace(prediction.fact, confidence=round(confidence, 3)), chance
                )
            )
    return kept


def relation_predictions(
    logits: Logits, kept: list[AcceptedEntity]
) -> list[Prediction[FoundRelation]]:
    """Of every relation but OUTPERFORMS, which has features of its own."""
    chances, predictions = _relation_chances(logits, kept), []
    for source, target, index in np.argwhere(chances > _WORTH_WEIGHING).tolist():
        head, relation, tail = kept[source], RELATIONS[index], kept[target]
        if relation == "OUTPERFORMS":
            continue
        chance = float(chances[source, target, index])
        with_head, with_tail = _sentences(logits, head.item), _sentences(logits, tail.item)
        is_own = head.entity.role == "proposes"
        evidence = relation_evidence(logits.text.words, relation, with_head, with_tail, is_own)
        features = [
            *_pair_features(chance, head, tail),
            chance - float(chances[source, target].max()),
            float(not with_head.isdisjoint(with_tail)),
            *(float(relation == other) for other in RELATIONS),
        ]
        predictions.append(
            Prediction(FoundRelation(source, relation, target, evidence, chance), features)
        )
    return predictions


def win_predictions(logits: Logits, kept: list[AcceptedEntity]) -> list[Prediction[FoundRelation]]:
    """OUTPERFORMS, for which the wording and the loser's role add to what the linker says."""
    chances = _relation_chances(logits, kept)[:, :, RELATIONS.index("OUTPERFORMS")]
    as_baseline = softmax(logits.judged["role"])[:, ROLES.index("baseline")]
    predictions = []
    for source, target in np.argwhere(chances > _WORTH_WEIGHING / 10).tolist():
        head, tail, chance = kept[source], kept[target], float(chances[source, target])
        beaten, denied = _comparisons(logits, tail.item)
        if not beaten and (denied or chance < _WORTH_WEIGHING):
            continue
        with_head, with_tail = _sentences(logits, head.item), _sentences(logits, tail.item)
        is_own = head.entity.role == "proposes"
        words = logits.text.words
        evidence = relation_evidence(words, "OUTPERFORMS", with_head, beaten or with_tail, is_own)
        features = [
            *_pair_features(chance, head, tail),
            float(bool(beaten)),
            float(not with_head.isdisjoint(beaten)),
            float(bool(beaten) and says_outright(words.text[slice(*evidence)])),
            chance / float(chances[:, target].max()),
            float(as_baseline[tail.item]),
            float(tail.entity.named),
        ]
        predictions.append(
            Prediction(FoundRelation(source, "OUTPERFORMS", target, evidence, chance), features)
        )
    return predictions


def _relation_chances(logits: Logits, kept: list[AcceptedEntity]) -> Floats:
    """By head, tail and relation; 0 where the schema forbids it, or its reverse is likelier."""
    items, types = [one.item for one in kept], [ENTITY_TYPES.index(one.entity.type) for one in kept]
    chances = sigmoid(logits.judged["relation"][items][:, items]) * _RELATION_FITS[types][:, types]
    return np.where(chances > chances.transpose(1, 0, 2), chances, 0)


def _pair_features(chance: float, head: AcceptedEntity, tail: AcceptedEntity) -> Features:
    alone = map(logit, (chance, chance * head.chance * tail.chance, head.chance, tail.chance))
    return [*alone, float(head.entity.role == "proposes")]


def result_predictions(logits: Logits, kept: list[AcceptedEntity]) -> list[Prediction[FoundResult]]:
    words, predictions = logits.text.words, []
    for item, number in enumerate(logits.numbers, len(logits.groups)):
        kinds = softmax(logits.judged["kind"][item])[1:]
        if kinds.max() < _WORTH_WEIGHING:
            continue
        slots, slot_chance = _fill_slots(logits, item, kept)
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
        features = [
            *map(logit, (chance * slot_chance * ends, chance, slot_chance, ends)),
            float(kept[system].entity.role == "proposes"),
            *(float(place is not None) for place in slots[1:]),
        ]
        predictions.append(Prediction(result, features))
    return predictions


def _fill_slots(
    logits: Logits, item: int, kept: list[AcceptedEntity]
) -> tuple[list[int | None], float]:
    """The entity in each of a number's slots, and the chance that all of them are right."""
    slots: list[int | None] = []
    chance = 1.0
    for column, edge in enumerate(SLOT_EDGES.values()):
        options = [
            place
            for place, one in enumerate(kept)
            if fits(edge, "Result", one.entity.type) and place not in slots
        ]
        scores = logits.judged["slot"][item, [kept[place].item for place in options], column]
        chances = softmax(np.append(scores, logits.judged["empty_slot"][item, column]))
        is_own = (
            edge == "OF_SYSTEM" and kept[place].entity.role == "proposes" for place in options
        )
        lean = np.array([*(_FOR_OWN_SYSTEM * own for own in is_own), -_AGAINST_EMPTY])
        best = int((chances * np.exp(lean)).argmax())
        slots.append([*options, None][best])
        chance *= float(chances[best])
    return slots, chance
