"""Fits the calibration on labelled abstracts that training never saw."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from kg.extract.calibration import Calibration, Cues, Scale
from kg.extract.facts import (
    entity_guesses,
    keep_entities,
    relation_guesses,
    result_guesses,
    role_cues,
    win_guesses,
)
from kg.extract.model import Verdicts
from kg.records import FoundEntity
from kg.schema import SLOT_EDGES
from kg.spelling import form_key
from kg.train.labels import Labelled

Trials = list[tuple[Cues, bool]]  # a guess's cues, and whether the labels agree

PRECISION_LEAD = 0.015  # a wrong fact costs a reader more than a missing one
_LEAST_CHANCE = 0.3
_UNFITTED = Scale([1.0], keep_from=0.5)


def calibrate(judged: list[tuple[Labelled, Verdicts | None]]) -> Calibration:
    examples = [example for example, _ in judged]
    guessed = [(example, v, entity_guesses(v)) for example, v in judged if v]
    trials: Trials = []
    by_role: list[tuple[Cues, float, bool]] = []
    for example, _, guesses in guessed:
        for guess, index in zip(guesses, _align(example, [g.fact for g in guesses]), strict=True):
            true = example.entities[index] if index >= 0 else {}
            right = true.get("type") == guess.fact.type
            trials.append((guess.cues, right))
            by_role.append(
                (guess.cues, guess.fact.confidence, right and true["role"] == guess.fact.role)
            )
    entity = _fit(trials, sum(len(example.entities) for example in examples))
    role = _regress([(role_cues(entity.chance(cues), own), right) for cues, own, right in by_role])
    partial = Calibration(entity, role, _UNFITTED, _UNFITTED, _UNFITTED)

    relations: Trials = []
    wins: Trials = []
    results: Trials = []
    for example, verdicts, guesses in guessed:
        kept = keep_entities(guesses, partial)
        place = _align(example, [one.entity for one in kept])
        stated = {(r["head"], r["type"], r["tail"]) for r in example.relations}
        for guess_all, own in ((relation_guesses, relations), (win_guesses, wins)):
            for link in guess_all(verdicts, kept):
                fact = link.fact
                own.append((link.cues, (place[fact.head], fact.type, place[fact.tail]) in stated))
        claimed = {
            (_digits(r["value"]), r["kind"], *map(r.get, SLOT_EDGES)) for r in example.results
        }
        for claim in result_guesses(verdicts, kept):
            slots = (getattr(claim.fact, slot) for slot in SLOT_EDGES)
            filled = (None if slot is None else place[slot] for slot in slots)
            results.append(
                (claim.cues, (_digits(claim.fact.text), claim.fact.kind, *filled) in claimed)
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


def _regress(trials: Trials) -> Scale:
    """Logistic regression by Newton's method, drawn towards the networks' own chance."""
    if not trials:
        return _UNFITTED
    cues = np.array([[*one, 1.0] for one, _ in trials])
    right = np.array([agrees for _, agrees in trials])
    prior, pull = np.eye(cues.shape[1])[0] / 2, 3.0
    weights = np.zeros_like(prior)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-cues @ weights))
        slope = cues.T @ (chances - right) + pull * (weights - prior)
        curve = cues.T * (chances * (1 - chances)) @ cues + pull * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    *rest, bias = weights.round(4).tolist()
    return Scale(rest, bias)


def _fit(trials: Trials, labelled: int) -> Scale:
    """Keep facts from the chance that is best for F1, or higher until precision leads recall."""
    scale = _regress(trials)
    chances = np.array([scale.chance(cues) for cues, _ in trials])
    right = np.array([agrees for _, agrees in trials], dtype=np.bool_)
    for keep_from in np.arange(_LEAST_CHANCE, 0.9, 0.01):
        kept, hits = (chances >= keep_from).sum(), right[chances >= keep_from].sum()
        # F1 peaks where the chance is half of F1 (Lipton, Elkan and Naryanaswamy, 2014).
        past_peak = keep_from >= hits / max(kept + labelled, 1)
        if past_peak and hits / max(kept, 1) >= hits / max(labelled, 1) + PRECISION_LEAD:
            return replace(scale, keep_from=round(float(keep_from), 2))
    return replace(scale, keep_from=_UNFITTED.keep_from)
