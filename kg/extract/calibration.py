"""Turns the networks' scores into chances that held-out labels bear out."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

from kg.errors import KGError

Cues = list[float]


def logit(chance: float) -> float:
    bounded = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(bounded / (1 - bounded))


@dataclass(frozen=True)
class Scale:
    """A logistic regression over a fact's cues, and the chance from which a fact is kept."""

    weights: list[float]
    bias: float = 0.0
    keep_from: float = 0.0

    def chance(self, cues: Cues, doubt: float = 0.0) -> float:
        """`doubt` is taken from the log odds."""
        score = self.bias - doubt + sum(w * cue for w, cue in zip(self.weights, cues, strict=False))
        return (1 + math.tanh(score / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    entity: Scale
    role: Scale
    relation: Scale
    win: Scale  # OUTPERFORMS
    result: Scale

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            scales = json.loads(path.read_bytes())
            return cls(**{name: Scale(**scale) for name, scale in scales.items()})
        except (ValueError, TypeError, AttributeError) as error:
            raise KGError(f"{path}: not a calibration that `python -m kg.train` made.") from error
