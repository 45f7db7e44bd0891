"""Which numbers are results, and what fills their slots."""

import numpy as np

from kg.extract.decode.calibration import logit
from kg.extract.decode.comparisons import admits_a_loss
from kg.extract.decode.prediction import WORTH_WEIGHING, AcceptedEntity, Prediction
from kg.extract.model import Logits, softmax
from kg.records import FoundResult
from kg.schema import SLOT_EDGES, fits

# In log odds: the linker leaves slots empty too often, and a number is mostly the paper's own.
_AGAINST_EMPTY = _FOR_OWN_SYSTEM = 0.5


def result_predictions(logits: Logits, kept: list[AcceptedEntity]) -> list[Prediction[FoundResult]]:
    words, predictions = logits.text.words, []
    for item, number in enumerate(logits.numbers, logits.own_work + 1):
        _, score, rise, cut = softmax(logits.heads["number_kind"][item]).tolist()
        chance = max(score, rise + cut)
        if chance < WORTH_WEIGHING:
            continue
        slots, slot_chance = _fill_slots(logits, item, kept)
        system, benchmark, metric, baseline = slots
        if system is None:
            continue
        word = np.searchsorted(words.end, number.start, side="right")
        start, end = words.sentences[words.sentence[word]]
        sides = words.text[start : number.start], words.text[number.end : end]
        if chance != score and admits_a_loss(*sides):
            continue
        result = FoundResult(
            words.text[number.start : number.end],
            number.value,
            number.unit,
            "score" if chance == score else "gain",
            number.qualifier,
            system,
            benchmark,
            metric,
            baseline,
            (start, end),
            chance,
            reduction=chance != score and cut > rise,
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
        scores = logits.heads["slot"][item, [kept[place].item for place in options], column]
        chances = softmax(np.append(scores, logits.heads["empty_slot"][item, column]))
        is_own = (edge == "OF_SYSTEM" and kept[place].is_own_system for place in options)
        lean = np.array([*(_FOR_OWN_SYSTEM * own for own in is_own), -_AGAINST_EMPTY])
        best = int((chances * np.exp(lean)).argmax())
        slots.append([*options, None][best])
        chance *= float(chances[best])
    return slots, chance
