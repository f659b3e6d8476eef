"""The linear heads on the encoder's vectors, and the detectors that weigh other evidence."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Self

import numpy as np

from jasocial.card import Labels
from jasocial.layers.encoder import Vector
from jasocial.tags import Function, Move, Standing

# Whether a sentence is tactless to anyone, too forward to a senior, translationese, or broken.
WORDING_HEADS = ("tactless", "forward", "unnatural", "broken")


def _columns(**outputs: int) -> dict[str, slice]:
    ends = accumulate(outputs.values())
    return {head: slice(end - outputs[head], end) for head, end in zip(outputs, ends, strict=True)}


class Columns:
    """Each head's columns of the matrices `sentence` and `mail`. Judge folders depend on them."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        wording = dict.fromkeys(WORDING_HEADS, 1) | {"lapse": len(labels.lapses)}
        self.sentence = _columns(
            functions=len(Function), moves=len(Move), insult=1, **(wording if labels.lapses else {})
        )
        self.mail = _columns(
            standing=len(Standing),
            role_pair=len(labels.role_pairs),
            purpose=len(labels.purposes),
            casual=1,
            rough=1,
            stiff=1,
            refusal=1,
            advice=1,
            # Whether the other party wrote it, supposing that this standing, this purpose, or a
            # first mail (0) or a reply (1) was asked for.
            reversed_standing=len(Standing),
            reversed_purpose=len(labels.purposes),
            reversed_reply=2,
            stock=1,
        )

    def by_head(self, sentences: Vector, mail: Vector) -> dict[str, Vector]:
        """Cut the two matrices' outputs, or their targets, into views for each head."""
        return {head: sentences[:, own] for head, own in self.sentence.items()} | {
            head: mail[own] for head, own in self.mail.items()
        }


class Heads:
    """Matrices of binary outputs, whose last row is the bias."""

    def __init__(self, matrices: Mapping[str, Vector]) -> None:
        self.matrices = dict(matrices)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(file)

    def logits(self, name: str, features: Vector) -> Vector:
        matrix = self.matrices[name]
        # Not `@`: BLAS would start threads, and round a row by how many rows come with it.
        product: Vector = np.einsum("...i,ij->...j", features, matrix[:-1])
        return product + matrix[-1:].reshape(-1)

    def fires(self, detector: str, evidence: Sequence[float], *, margin: float = 0.0) -> bool:
        """Weigh a detector's evidence. Training has put its threshold at zero."""
        return bool(self.logits(detector, np.array(evidence, dtype=np.float32))[0] > margin)


def probability(logit: float) -> float:
    return 0.5 * (1 + float(np.tanh(logit / 2)))
