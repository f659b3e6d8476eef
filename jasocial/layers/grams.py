"""A linear model of character n-grams, whose logits are added to the encoder's.

A multilingual vocabulary spells most Japanese endings letter by letter. The n-grams know such
wording outright, the encoder knows meaning, and they go wrong on different sentences.
"""

import math
from collections.abc import Collection, Sequence
from operator import add
from pathlib import Path
from typing import Self

import numpy as np

from jasocial.layers.encoder import Vector


def grams_of(text: str) -> set[str]:
    """Every run of one to three characters, with the text's ends marked."""
    marked = f"^{text}$"
    pairs = list(map(add, marked, marked[1:]))
    return {*marked, *pairs, *map(add, pairs, marked[2:])}


class Grams:
    """Each matrix has a row for each n-gram, then rows for further features, then the bias."""

    def __init__(self, grams: Sequence[str], idf: Vector, sentence: Vector, mail: Vector) -> None:
        self.rows = {gram: row for row, gram in enumerate(grams)}
        self.idf = idf
        self.sentence = sentence
        self.mail = mail

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            # They stay in half precision, which saves 14 MB. Only the rows in use are widened.
            return cls(file["grams"].tolist(), file["idf"], file["sentence"], file["mail"])

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            grams=np.array(list(self.rows)),
            idf=self.idf,
            sentence=self.sentence.astype(np.float16),
            mail=self.mail.astype(np.float16),
        )

    def find(self, text: str) -> set[int]:
        return {row for row in map(self.rows.get, grams_of(text)) if row is not None}

    def sentence_logits(self, found: Collection[int]) -> Vector:
        return self._sum(self.sentence, found)

    def mail_logits(self, found: Collection[int], title: Vector) -> Vector:
        logits: Vector = np.einsum("i,ij->j", title, self.mail[len(self.rows) : -1])
        return logits + self._sum(self.mail, found)

    def _sum(self, matrix: Vector, found: Collection[int]) -> Vector:
        # In a fixed order, since a set's own would change the rounding from process to process.
        rows = np.fromiter(found, np.intp, len(found))
        rows.sort()
        idf = self.idf.take(rows)
        total: Vector = np.einsum("i,ij->j", idf, matrix.take(rows, axis=0).astype(np.float32))
        return total / (math.sqrt(idf.dot(idf)) or 1) + matrix[-1:].reshape(-1)
