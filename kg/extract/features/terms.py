"""What the literature and the labels know of a run of words, as input for the model.

A general entity is a term that many papers share, which one abstract cannot show. The tables
hold counts under hashed keys, and no text.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.extract.features.words import Floats
from kg.schema import ENTITY_TYPES

LEVELS = 15  # a column of the usage table is a whole number from 0 to this
USAGE_COLUMNS = 11  # how many papers, then the share of uses in each of ten settings
LABEL_COLUMNS = len(ENTITY_TYPES) + 2  # papers that hold it, label it as each type, call it named
TERM_FEATURES = USAGE_COLUMNS + LABEL_COLUMNS + 1
LABELLED_SHARE = USAGE_COLUMNS + 1  # the feature that says how often it was taken for an entity


@dataclass(frozen=True)
class Table:
    keys: NDArray[np.uint32]  # sorted
    rows: NDArray[Any]

    def look_up(self, keys: NDArray[np.uint32]) -> Floats:
        """Zeros for a key that is not there."""
        if not len(self.keys):
            return np.zeros((len(keys), self.rows.shape[1]), dtype=np.float32)
        place = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        found: Floats = (self.rows[place] * (self.keys[place] == keys)[:, None]).astype(np.float32)
        return found


@dataclass(frozen=True)
class Terms:
    usage: Table
    labels: Table

    def features(self, keys: NDArray[np.uint32]) -> Floats:
        counts = self.labels.look_up(keys)
        seen, by_type, named = counts[:, :1], counts[:, 1:-1], counts[:, -1:]
        labelled = by_type.sum(axis=1, keepdims=True)
        columns = [
            self.usage.look_up(keys) / LEVELS,
            np.log1p(labelled) / 3,
            labelled / (seen + 0.5),
            by_type / (labelled + 0.5),
            named / (labelled + 0.5),
        ]
        return np.concatenate(columns, axis=1, dtype=np.float32)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            usage_keys=self.usage.keys,
            usage=self.usage.rows,
            label_keys=self.labels.keys,
            labels=self.labels.rows,
        )

    @classmethod
    def load(cls, path: Path) -> "Terms":
        with np.load(path) as saved:
            usage = Table(saved["usage_keys"], saved["usage"])
            return cls(usage, Table(saved["label_keys"], saved["labels"]))
