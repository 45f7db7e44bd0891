"""From the networks' logits to the facts that are likely enough to keep."""

from kg.extract.decode.calibration import Calibration
from kg.extract.decode.entities import accept_entities
from kg.extract.decode.limitations import limitation_predictions
from kg.extract.decode.paper import choose_topics, key_sentences, paper_kind, topic_predictions
from kg.extract.decode.prediction import AcceptedEntity, passing
from kg.extract.decode.relations import relation_predictions, win_predictions
from kg.extract.decode.results import result_predictions
from kg.extract.model import Logits
from kg.records import Extraction


def extraction(logits: Logits, calibration: Calibration) -> tuple[Extraction, list[AcceptedEntity]]:
    kept = accept_entities(logits, calibration)
    problem, contribution, finding = key_sentences(logits)
    unnamed = next((one.entity for one in kept if one.entity.anonymous), None)
    topics, possible_topics = choose_topics(topic_predictions(logits), calibration.topic)
    found = Extraction(
        entities=tuple(one.entity for one in kept),
        relations=passing(relation_predictions(logits, kept), calibration.relation)
        + passing(win_predictions(logits, kept), calibration.win),
        results=passing(result_predictions(logits, kept), calibration.result),
        limitations=passing(limitation_predictions(logits, kept), calibration.limitation),
        kind=paper_kind(logits),
        problem=problem,
        contribution=unnamed.evidence if unnamed else contribution,
        finding=finding,
        topics=topics,
        possible_topics=possible_topics,
        capped=logits.capped,
    )
    return found, kept
