"""Fits the calibration on labelled abstracts that training never saw."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, replace

import numpy as np

from kg.extract.decode.calibration import Calibration, Calibrator, Features
from kg.extract.decode.entities import (
    accept_entities,
    accept_mentioned,
    anonymous_prediction,
    entity_predictions,
    role_features,
)
from kg.extract.decode.limitations import limitation_predictions
from kg.extract.decode.paper import topic_predictions
from kg.extract.decode.prediction import AcceptedEntity
from kg.extract.decode.relations import relation_predictions, win_predictions
from kg.extract.decode.results import result_predictions
from kg.extract.model import Logits
from kg.records import FoundEntity
from kg.schema import SLOT_EDGES
from kg.text.spelling import form_key
from kg.train.labels import Labelled

Trials = list[tuple[Features, bool]]  # a prediction's features, and whether the labels agree

LIKELIER_THAN_NOT = 0.5
_PRECISION_LEAD = 0.015  # a wrong fact costs a reader more than a missing one
_LEAST_CHANCE = 0.3
_UNFITTED = Calibrator([1.0], keep_from=LIKELIER_THAN_NOT)


def calibrate(predicted: list[tuple[Labelled, Logits]]) -> tuple[Calibration, dict[str, float]]:
    """The calibration, and the F1 that each kind of fact has with it on these abstracts.

    Each stage is fitted on what the stages before it let through.
    """
    labelled = _count_labelled([example for example, _ in predicted])
    calibration = Calibration(*[_UNFITTED] * len(fields(Calibration)))
    scores = {}
    for stage in (_entity_trials, _role_trials, _anonymous_trials, _fact_trials):
        trials: dict[str, Trials] = defaultdict(list)
        for example, logits in predicted:
            for name, features, right in stage(example, logits, calibration):
                trials[name].append((features, right))
        for name, own in trials.items():
            calibrator = _regress(own)
            chances = np.array([calibrator.chance(features) for features, _ in own])
            agrees = np.array([right for _, right in own])
            if name in ("entity", "topic"):
                calibrator = replace(calibrator, keep_from=_peak(chances, agrees, labelled[name]))
            calibration = replace(calibration, **{name: calibrator})
            if name in labelled:
                kept = agrees[chances >= calibrator.keep_from]
                scores[name] = round(200 * int(kept.sum()) / max(len(kept) + labelled[name], 1), 1)
    return calibration, scores


def _count_labelled(examples: list[Labelled]) -> dict[str, int]:
    anonymous = sum(example.anonymous is not None for example in examples)
    relations = [relation["type"] for example in examples for relation in example.relations]
    wholes = [example.whole for example in examples if example.whole]
    return {
        "entity": sum(len(example.entities) for example in examples) - anonymous,
        "anonymous": anonymous,
        "relation": len(relations) - relations.count("OUTPERFORMS"),
        "win": relations.count("OUTPERFORMS"),
        "result": sum(len(example.results) for example in examples),
        "limitation": sum(len(whole.limitations) for whole in wholes),
        "topic": sum(len(whole.topics) for whole in wholes),
    }


NamedTrials = Iterator[tuple[str, Features, bool]]


def _entity_trials(example: Labelled, logits: Logits, _: Calibration) -> NamedTrials:
    predictions = entity_predictions(logits)
    places = _align(example, [one.fact for one in predictions])
    for one, place in zip(predictions, places, strict=True):
        yield (
            "entity",
            one.features,
            place >= 0 and example.entities[place]["type"] == one.fact.type,
        )


def _role_trials(example: Labelled, logits: Logits, calibration: Calibration) -> NamedTrials:
    predictions = entity_predictions(logits)
    places = _align(example, [one.fact for one in predictions])
    for one, place in zip(predictions, places, strict=True):
        true = example.entities[place] if place >= 0 else {}
        right = (true.get("type"), true.get("role")) == (one.fact.type, one.fact.role)
        chance = calibration.entity.chance(one.features)
        yield "role", role_features(chance, one.fact.confidence), right


def _anonymous_trials(example: Labelled, logits: Logits, calibration: Calibration) -> NamedTrials:
    if example.is_full:
        kept = accept_mentioned(entity_predictions(logits), calibration)
        yield (
            "anonymous",
            anonymous_prediction(logits, kept).features,
            example.anonymous is not None,
        )


def _fact_trials(example: Labelled, logits: Logits, calibration: Calibration) -> NamedTrials:
    kept: list[AcceptedEntity] = accept_entities(logits, calibration)
    place = _align(example, [one.entity for one in kept])
    stated = {(r["head"], r["type"], r["tail"]) for r in example.relations}
    for name, predict in (("relation", relation_predictions), ("win", win_predictions)):
        for link in predict(logits, kept):
            fact = link.fact
            yield name, link.features, (place[fact.head], fact.type, place[fact.tail]) in stated
    claimed = {(_digits(r["value"]), r["kind"], *map(r.get, SLOT_EDGES)) for r in example.results}
    for claim in result_predictions(logits, kept):
        slots = (getattr(claim.fact, slot) for slot in SLOT_EDGES)
        filled = (None if slot is None else place[slot] for slot in slots)
        right = (_digits(claim.fact.text), claim.fact.kind, *filled) in claimed
        yield "result", claim.features, right
    if whole := example.whole:
        for noted in limitation_predictions(logits, kept):
            yield "limitation", noted.features, place[noted.fact.entity] in whole.limitations
        for topic in topic_predictions(logits):
            yield "topic", topic.features, topic.fact.id in whole.topics


def _digits(value: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d[\d,.]*", value)[:1])


def _align(example: Labelled, entities: list[FoundEntity]) -> list[int]:
    """The labelled entity that each found one shares a form with, one to one; -1 for none."""
    free = {at: set(map(form_key, e["forms"] or [""])) for at, e in enumerate(example.entities)}
    places = []
    for entity in entities:
        keys = set(map(form_key, entity.forms or [""]))  # the unnamed method matches itself
        places.append(next((index for index, known in free.items() if keys & known), -1))
        free.pop(places[-1], None)
    return places


def _regress(trials: Trials) -> Calibrator:
    """Logistic regression by Newton's method, drawn towards the networks' own chance."""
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
    return Calibrator(rest, bias, LIKELIER_THAN_NOT)


def _peak(chances: np.ndarray, agrees: np.ndarray, labelled: int) -> float:
    """The chance to keep facts from that is best for F1, or higher until precision leads recall."""
    for keep_from in np.arange(_LEAST_CHANCE, LIKELIER_THAN_NOT, 0.01):
        kept, hits = (chances >= keep_from).sum(), agrees[chances >= keep_from].sum()
        # F1 peaks where the chance is half of F1 (Lipton, Elkan and Naryanaswamy, 2014).
        past_peak = keep_from >= hits / max(kept + labelled, 1)
        if past_peak and hits / max(kept, 1) >= hits / max(labelled, 1) + _PRECISION_LEAD:
            return round(float(keep_from), 2)
    return LIKELIER_THAN_NOT
