"""Which groups of mentions are entities, and whether the paper has an unnamed method."""

from dataclasses import replace

import numpy as np

from kg.extract.decode.calibration import Calibration, Features, logit
from kg.extract.decode.domain import is_well_known, strangeness
from kg.extract.decode.evidence import role_evidence
from kg.extract.decode.paper import likeliest_sentence
from kg.extract.decode.prediction import AcceptedEntity, Prediction
from kg.extract.features.mentions import is_macro, written_form
from kg.extract.features.terms import LABELLED_SHARE, USAGE_COLUMNS
from kg.extract.model import Logits, sigmoid, softmax
from kg.records import FoundEntity
from kg.schema import ALWAYS_NAMED, ENTITY_TYPES, PAPER_KINDS, ROLE_EDGES, ROLES

_ROLE_FITS = np.array([[(role, kind) in ROLE_EDGES for role in ROLES] for kind in ENTITY_TYPES])


def accept_entities(logits: Logits, calibration: Calibration) -> list[AcceptedEntity]:
    kept = accept_mentioned(entity_predictions(logits), calibration)
    unnamed = anonymous_prediction(logits, kept)
    chance = calibration.anonymous.chance(unnamed.features, unnamed.doubt)
    named = [one for one in kept if one.entity.forms]
    if by_macro := next((one for one in kept if one.is_own_system and not one.entity.forms), None):
        item, chance = by_macro.item, max(by_macro.chance, chance)
    elif chance >= calibration.anonymous.keep_from:
        item = logits.own_work
    else:
        return named
    return [
        *named,
        AcceptedEntity(item, replace(unnamed.fact, confidence=round(chance, 3)), chance),
    ]


def entity_predictions(logits: Logits) -> list[Prediction[FoundEntity]]:
    text, heads = logits.text, logits.heads
    types, roles, named = softmax(heads["type"]), softmax(heads["role"]), sigmoid(heads["named"])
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
        spelt_out = (row for row in group if not is_macro(text, row))
        forms = tuple(dict.fromkeys(written_form(text, row) for row in spelt_out))
        evidence = role_evidence(text.words, role, logits.sentences_of(item))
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
        own_doubt = 0 if doubt and is_well_known(text, group) else doubt
        predictions.append(Prediction(entity, features, own_doubt))
    return predictions


def role_features(entity_chance: float, role_chance: float) -> Features:
    return [logit(entity_chance * role_chance), logit(entity_chance), logit(role_chance)]


def accept_mentioned(
    predictions: list[Prediction[FoundEntity]], calibration: Calibration
) -> list[AcceptedEntity]:
    """An entity's `confidence` becomes the chance that its type and its role are both right."""
    kept = []
    for item, one in enumerate(predictions):
        chance = calibration.entity.chance(one.features, one.doubt)
        if chance >= calibration.entity.keep_from:
            confidence = calibration.role.chance(role_features(chance, one.fact.confidence))
            entity = replace(one.fact, confidence=round(confidence, 3))
            kept.append(AcceptedEntity(item, entity, chance))
    return kept


def anonymous_prediction(logits: Logits, kept: list[AcceptedEntity]) -> Prediction[FoundEntity]:
    chance = 1 - float(softmax(logits.heads["type"][logits.own_work])[0])
    named = [one.entity.confidence for one in kept if one.is_own_system]
    features = [
        logit(chance),
        max(named, default=0.0),
        float(bool(named)),
        float(softmax(logits.heads["paper_kind"])[PAPER_KINDS.index("method")]),
    ]
    evidence = likeliest_sentence(logits, "contribution")[0]
    entity = FoundEntity("Method", False, "proposes", (), evidence, chance)
    return Prediction(entity, features, strangeness(logits.text))
