"""Turns the networks' scores into chances that held-out labels bear out."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

from kg.errors import KGError

Features = list[float]


def logit(chance: float) -> float:
    bounded = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(bounded / (1 - bounded))


@dataclass(frozen=True)
class Calibrator:
    """A logistic regression over a fact's features, and the chance from which a fact is kept."""

    weights: list[float]
    bias: float = 0.0
    keep_from: float = 0.0

    def chance(self, features: Features, doubt: float = 0.0) -> float:
        """`doubt` is taken from the log odds."""
        score = (
            self.bias
            - doubt
            + sum(w * feature for w, feature in zip(self.weights, features, strict=False))
        )
        return (1 + math.tanh(score / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    entity: Calibrator
    role: Calibrator
    anonymous: Calibrator
    relation: Calibrator
    win: Calibrator  # OUTPERFORMS
    result: Calibrator
    limitation: Calibrator
    topic: Calibrator

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            saved = json.loads(path.read_bytes())
            return cls(**{name: Calibrator(**fields) for name, fields in saved.items()})
        except (ValueError, TypeError, AttributeError) as error:
            raise KGError(f"{path}: not a calibration that `python -m kg.train` made.") from error
