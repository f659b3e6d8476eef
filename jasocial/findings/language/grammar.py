"""A small recurrent network that says of each word whether the sentence breaks there.

The encoder sees subwords, and hardly tells 送ります from 送るます. This one sees Sudachi's lemmas
and conjugations, and has learnt from many thousands of corrupted sentences.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jasocial.findings.language.features import features_of
from jasocial.findings.lexicon import REMEMBERED_WORDS, Lexicon
from jasocial.layers.encoder import Vector, open_network
from jasocial.morphology import Token

# The key of the network's metadata that lists its features, in the order of their ids from 1.
VOCABULARY = "vocabulary"
UNKNOWN = 0


class Inputs:
    """Turns words into the network's inputs."""

    def __init__(self, vocabulary: Sequence[str], lexicon: Lexicon) -> None:
        self._ids = {feature: number for number, feature in enumerate(vocabulary, 1)}
        self._lexicon = lexicon
        self._remembered = lru_cache(REMEMBERED_WORDS)(self._look_up)

    def of(self, tokens: Sequence[Token]) -> Mapping[str, NDArray[np.int64] | Vector]:
        ids = [self._remembered(t.surface, t.lemma, t.base, t.pos) for t in tokens]
        meanings = [self._lexicon.meaning(token.lemma) for token in tokens]
        return {"ids": np.array([ids], dtype=np.int64), "meanings": np.array([meanings])}

    def _look_up(self, surface: str, lemma: str, base: str, pos: tuple[str, ...]) -> list[int]:
        features = features_of(Token(surface, lemma, base, pos, 0, 0))
        return [self._ids.get(feature, UNKNOWN) for feature in features]


class Grammar:
    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        self._network = open_network(path)
        vocabulary = self._network.get_modelmeta().custom_metadata_map[VOCABULARY]
        self._inputs = Inputs(json.loads(vocabulary), lexicon)

    def breaks(self, tokens: Sequence[Token]) -> Vector:
        """A logit for each of one or more words."""
        logits: Vector = self._network.run(None, self._inputs.of(tokens))[0][0]
        return logits
