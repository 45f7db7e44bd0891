"""Fits the calibration on labelled abstracts that training never saw."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from kg.extract.decode.calibration import Calibration, Calibrator, Features
from kg.extract.decode.facts import (
    entity_predictions,
    keep_entities,
    relation_predictions,
    result_predictions,
    role_features,
    win_predictions,
)
from kg.extract.model import Logits
from kg.records import FoundEntity
from kg.schema import SLOT_EDGES
from kg.text.spelling import form_key
from kg.train.labels import Labelled

Trials = list[tuple[Features, bool]]  # a prediction's features, and whether the labels agree

PRECISION_LEAD = 0.015  # a wrong fact costs a featurizer more than a missing one
_LEAST_CHANCE = 0.3
_UNFITTED = Calibrator([1.0], keep_from=0.5)


def calibrate(judged: list[tuple[Labelled, Logits | None]]) -> Calibration:
    examples = [example for example, _ in judged]
    predicted = [(example, v, entity_predictions(v)) for example, v in judged if v]
    trials: Trials = []
    by_role: list[tuple[Features, float, bool]] = []
    for example, _, predictions in predicted:
        for prediction, index in zip(
            predictions, _align(example, [g.fact for g in predictions]), strict=True
        ):
            true = example.entities[index] if index >= 0 else {}
            right = true.get("type") == prediction.fact.type
            trials.append((prediction.features, right))
            by_role.append(
                (
                    prediction.features,
                    prediction.fact.confidence,
                    right and true["role"] == prediction.fact.role,
                )
            )
    entity = _fit(trials, sum(len(example.entities) for example in examples))
    role = _regress(
        [(role_features(entity.chance(features), own), right) for features, own, right in by_role]
    )
    partial = Calibration(entity, role, _UNFITTED, _UNFITTED, _UNFITTED)

    relations: Trials = []
    wins: Trials = []
    results: Trials = []
    for example, logits, predictions in predicted:
        kept = keep_entities(predictions, partial)
        place = _align(example, [one.entity for one in kept])
        stated = {(r["head"], r["type"], r["tail"]) for r in example.relations}
        for predict, own in ((relation_predictions, relations), (win_predictions, wins)):
            for link in predict(logits, kept):
                fact = link.fact
                own.append(
                    (link.features, (place[fact.head], fact.type, place[fact.tail]) in stated)
                )
        claimed = {
            (_digits(r["value"]), r["kind"], *map(r.get, SLOT_EDGES)) for r in example.results
        }
        for claim in result_predictions(logits, kept):
            slots = (getattr(claim.fact, slot) for slot in SLOT_EDGES)
            filled = (None if slot is None else place[slot] for slot in slots)
            results.append(
                (claim.features, (_digits(claim.fact.text), claim.fact.kind, *filled) in claimed)
            )
    labelled = Counter(r["type"] for example in examples for r in example.relations)
    return replace(
        partial,
        relation=_fit(relations, labelled.total() - labelled["OUTPERFORMS"]),
        win=_fit(wins, labelled["OUTPERFORMS"]),
        result=_fit(results, sum(len(example.results) for example in examples)),
    )


def _digits(value: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d[\d,.]*", value)[:1])


def _align(example: Labelled, entities: list[FoundEntity]) -> list[int]:
    """The labelled entity that each found one shares a form with, one to one; -1 for none."""
    free = {index: set(map(form_key, e["forms"])) for index, e in enumerate(example.entities)}
    places = []
    for entity in entities:
        keys = set(map(form_key, entity.forms))
        places.append(next((index for index, known in free.items() if keys & known), -1))
        free.pop(places[-1], None)
    return places


def _regress(trials: Trials) -> Calibrator:
    """Logistic regression by Newton's method, drawn towards the networks' own chance."""
    if not trials:
        return _UNFITTED
    features = np.array([[*one, 1.0] for one, _ in trials])
    right = np.array([agrees for _, agrees in trials])
    prior, pull = np.eye(features.shape[1])[0] / 2, 3.0
    weights = np.zeros_like(prior)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        slope = features.T @ (chances - right) + pull * (weights - prior)
        curve = features.T * (chances * (1 - chances)) @ features + pull * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    *rest, bias = weights.round(4).tolist()
    return Calibrator(rest, bias)


def _fit(trials: Trials, labelled: int) -> Calibrator:
    """Keep facts from the chance that is best for F1, or higher until precision leads recall."""
    calibrator = _regress(trials)
    chances = np.array([calibrator.chance(features) for features, _ in trials])
    right = np.array([agrees for _, agrees in trials], dtype=np.bool_)
    for keep_from in np.arange(_LEAST_CHANCE, 0.9, 0.01):
        kept, hits = (chances >= keep_from).sum(), right[chances >= keep_from].sum()
        # F1 peaks where the chance is half of F1 (Lipton, Elkan and Naryanaswamy, 2014).
        past_peak = keep_from >= hits / max(kept + labelled, 1)
        if past_peak and hits / max(kept, 1) >= hits / max(labelled, 1) + PRECISION_LEAD:
            return replace(calibrator, keep_from=round(float(keep_from), 2))
    return replace(calibrator, keep_from=_UNFITTED.keep_from)
