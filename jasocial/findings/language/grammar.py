"""A small recurrent network that says of each word whether the sentence breaks there.

The encoder sees subwords, and hardly tells 送ります from 送るます. This one sees Sudachi's lemmas
and conjugations, and has learnt from many thousands of corrupted sentences.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jasocial.findings.language.features import FEATURES, features_of
from jasocial.findings.lexicon import Lexicon
from jasocial.layers.encoder import Vector, open_network
from jasocial.morphology import Token

# The key of the network's metadata that lists the known values of each feature.
VOCABULARY = "vocabulary"


class Inputs:
    """Turns words into the network's inputs."""

    def __init__(self, vocabulary: Sequence[Sequence[str]], lexicon: Lexicon) -> None:
        # Id 0 says nothing, and the next ids each stand for one feature's unknown values.
        self._unknown = range(1, FEATURES + 1)
        ids = count(self._unknown.stop)
        self._ids = [dict(zip(values, ids, strict=False)) for values in vocabulary]
        self.size = next(ids)
        self._lexicon = lexicon

    def of(self, tokens: Sequence[Token]) -> Mapping[str, NDArray[np.int64] | Vector]:
        ids = [list(map(dict.get, self._ids, word, self._unknown)) for word in features_of(tokens)]
        meanings = [self._lexicon.meaning(token.lemma) for token in tokens]
        return {"ids": np.array([ids], dtype=np.int64), "meanings": np.array([meanings])}


class Grammar:
    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        self._network = open_network(path)
        vocabulary = self._network.get_modelmeta().custom_metadata_map[VOCABULARY]
        self._inputs = Inputs(json.loads(vocabulary), lexicon)

    def breaks(self, tokens: Sequence[Token]) -> Vector:
        """A logit for each of one or more words."""
        logits: Vector = self._network.run(None, self._inputs.of(tokens))[0][0]
        return logits
