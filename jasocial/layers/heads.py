"""The linear heads on the encoder's vectors."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from jasocial.layers.encoder import Vector
from jasocial.tags import Function, Move, Purpose, RolePair, Standing

# Each head with its number of outputs.
SENTENCE_HEADS = {"functions": len(Function), "moves": len(Move), "insult": 1}
MAIL_HEADS = {
    "standing": len(Standing),
    "role_pair": len(RolePair),
    "purpose": len(Purpose),
    "casual": 1,
    "rough": 1,
    "stiff": 1,
    "refusal": 1,
    "advice": 1,
    # Whether the other party wrote it, supposing that this standing, this purpose, or a first
    # mail (0) or a reply (1) was asked for.
    "reversed_standing": len(Standing),
    "reversed_purpose": len(Purpose),
    "reversed_reply": 2,
}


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

    def fires(self, detector: str, evidence: Sequence[float]) -> bool:
        """Weigh a detector's evidence. Training has put its threshold at zero."""
        return bool(self.logits(detector, np.array(evidence, dtype=np.float32))[0] > 0)


def probability(logit: float) -> float:
    return 0.5 * (1 + float(np.tanh(logit / 2)))
