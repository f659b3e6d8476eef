"""The linear heads on the encoder's vectors."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np

from jasocial.layers.encoder import Vector


class Heads:
    """Each head is one matrix of binary outputs, whose last row is the bias."""

    def __init__(self, matrices: Mapping[str, Vector]) -> None:
        self.matrices = dict(matrices)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(file)

    def logits(self, head: str, features: Vector) -> Vector:
        matrix = self.matrices[head]
        # Not `@`: BLAS would start threads, and round a row by how many rows come with it.
        product: Vector = np.einsum("...i,ij->...j", features, matrix[:-1])
        return product + matrix[-1:].reshape(-1)


def probability(logit: float) -> float:
    return 0.5 * (1 + float(np.tanh(logit / 2)))
