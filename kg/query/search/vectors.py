"""A vector for each stem, so that "picture" finds "image". `kg.train.word_vectors` makes them.

A vector's length says how much its word tells about a text, and a text's vector is the sum.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("word_vectors.npz")
_LEVELS = 11  # on each side of 0; so few compress to four bits a number
_COMMON_WORD = 0.2  # of a rare word's weight: below it are "the", "with" and "propose"


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled


class WordVectors:
    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            stems = saved["stems"].tobytes().decode().split()
            self._directions, self._weights = saved["directions"], saved["weights"]
        self._rows = {stem: row for row, stem in enumerate(stems, 1)}
        self.size: int = self._directions.shape[1]

    def directions(self, stems: Sequence[str]) -> Floats:
        """Of length 1, or 0 for an unknown stem."""
        return unit(self._directions[self._places(stems)].astype(np.float32))

    def weights(self, stems: Sequence[str]) -> Floats:
        """About 1 for a rare word, and 1 for an unknown one, which is likely a name."""
        weights: Floats = self._weights[self._places(stems)]
        return weights

    def of_stems(self, stems: Sequence[str]) -> Floats:
        return self.directions(stems) * self.weights(stems)[:, None]

    def of_text(self, stems: Sequence[str]) -> Floats:
        return unit(self.of_stems(sorted(set(stems))).sum(axis=0))

    def is_common(self, stems: Sequence[str]) -> bool:
        return bool((self.weights(stems) < _COMMON_WORD).all())

    def rarity(self, stems: Sequence[str]) -> int:
        """The rank of the rarest of them; an unknown one comes last."""
        return max((self._rows.get(stem, len(self._rows) + 1) for stem in stems), default=0)

    def _places(self, stems: Sequence[str]) -> list[int]:
        return [self._rows.get(stem, 0) for stem in stems]


def save_vectors(path: Path, stems: Sequence[str], vectors: Floats) -> None:
    """The commonest stem comes first. Row 0 stands for every unknown one."""
    lengths = np.linalg.norm(vectors, axis=1)
    levels = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True) * _LEVELS)
    np.savez_compressed(
        path,
        stems=np.frombuffer(" ".join(stems).encode(), dtype=np.uint8),
        directions=np.pad(levels, ((1, 0), (0, 0))).astype(np.int8),
        weights=np.insert(lengths / np.median(lengths), 0, 1).astype(np.float32),
    )


@cache
def shipped_vectors() -> WordVectors:
    return WordVectors(SHIPPED)
