"""The sentence, if any, that says what is wrong with each entity."""

import numpy as np

from kg.extract.decode.calibration import logit
from kg.extract.decode.prediction import WORTH_WEIGHING, AcceptedEntity, Prediction
from kg.extract.model import Logits, softmax
from kg.records import FoundLimitation


def limitation_predictions(
    logits: Logits, kept: list[AcceptedEntity]
) -> list[Prediction[FoundLimitation]]:
    predictions = []
    for place, one in enumerate(kept):
        if one.entity.type == "Task" or one.entity.anonymous:
            continue
        scores = logits.heads["limitation"][one.item]
        chances = softmax(np.append(scores, logits.heads["no_limitation"][one.item]))[:-1]
        if (chance := float(chances.sum())) > WORTH_WEIGHING:
            features = [
                *map(logit, (chance * one.chance, chance, one.chance)),
                float(one.entity.named),
            ]
            evidence = logits.text.words.sentences[int(scores.argmax())]
            predictions.append(Prediction(FoundLimitation(place, evidence, chance), features))
    return predictions
