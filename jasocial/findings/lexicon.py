"""The content words of a text, with how telling each is and what it means."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from jasocial.layers.encoder import Vector, is_name
from jasocial.morphology import Token
from jasocial.situation.passage import CONTENT, passages_of
from jasocial.situation.reading import Situation, once_a_situation

# Mails draw on a small vocabulary, and each cache of this many words takes a few megabytes.
REMEMBERED_WORDS = 4096
WORD = re.compile(r"[^\W〇]")


class Words(NamedTuple):
    """A text's distinct content words."""

    lemmas: list[str]
    weights: Vector
    """From 0 for a word of every mail or prompt to 1 for one that the corpus never used."""
    vectors: Vector
    """Unit rows; zeros for a number, which is like no other."""


def content_words(sentences: Iterable[Sequence[Token]]) -> list[str]:
    """Names are left out: a mail that copies only them conveys nothing."""
    return list(
        dict.fromkeys(
            token.lemma
            for tokens in sentences
            for index, token in enumerate(tokens)
            if token.pos[0] in CONTENT and not is_name(tokens, index) and WORD.match(token.lemma)
        )
    )


class Lexicon:
    """Meanings come from the base encoder before fine-tuning, one vector for each subword."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        with np.load(path) as file:
            self._pieces = file["pieces"]
            self._weights = dict(zip(file["lemmas"].tolist(), file["weights"], strict=True))
        self._tokenizer = tokenizer
        self.meaning = lru_cache(REMEMBERED_WORDS)(self._embed)
        self.facts = once_a_situation(self._facts)

    def words(self, sentences: Iterable[Sequence[Token]]) -> Words:
        lemmas = content_words(sentences)
        vectors = np.array([self.meaning(lemma) for lemma in lemmas], dtype=np.float32)
        return Words(
            lemmas,
            np.array([self.weight(lemma) for lemma in lemmas], dtype=np.float32),
            vectors.reshape(len(lemmas), self._pieces.shape[1]),
        )

    def weight(self, lemma: str) -> float:
        """As in `Words.weights`."""
        return float(self._weights.get(lemma, 1.0))

    def _facts(self, situation: Situation) -> Words:
        # Sentence by sentence, so that the checks of facts find each one tokenised.
        asked = (*passages_of(situation.task), *passages_of(situation.quote))
        return self.words(passage.tokens for passage in asked)

    def _embed(self, lemma: str) -> Vector:
        ids = [] if lemma.isdigit() else self._tokenizer.encode(lemma, add_special_tokens=False).ids
        return unit(self._pieces.take(ids, axis=0).sum(axis=0, dtype=np.float32))


def unit(vector: Vector) -> Vector:
    return vector / np.float32(math.sqrt(vector.dot(vector)) or 1)
