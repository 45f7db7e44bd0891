"""A fact that the networks put forward, before the calibration says how likely it is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from kg.extract.decode.calibration import Calibrator, Features
from kg.records import FoundEntity, FoundLimitation, FoundRelation, FoundResult, FoundTopic

WORTH_WEIGHING = 0.1

Fact = TypeVar("Fact", FoundEntity, FoundRelation, FoundResult, FoundLimitation, FoundTopic)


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

    @property
    def is_own_system(self) -> bool:
        return self.entity.role == "proposes" and self.entity.type in ("Method", "Model")


def calibrated(predictions: Iterable[Prediction[Fact]], calibrator: Calibrator) -> list[Fact]:
    return [
        replace(one.fact, confidence=round(calibrator.chance(one.features, one.doubt), 3))
        for one in predictions
    ]


def passing(predictions: Iterable[Prediction[Fact]], calibrator: Calibrator) -> tuple[Fact, ...]:
    facts = calibrated(predictions, calibrator)
    return tuple(fact for fact in facts if fact.confidence >= calibrator.keep_from)
