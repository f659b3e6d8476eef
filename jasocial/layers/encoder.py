"""The fine-tuned encoder: one vector for one sentence."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from jasocial.card import ENCODER, TOKENIZER
from jasocial.morphology import Token
from jasocial.titles import TITLES

# onnxruntime reads this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

Vector = NDArray[np.float32]

# Japanese puts a sentence's function and register at its end, so a longer one loses its start.
MAX_TOKENS = 96
# Openings and closings recur in most mails. This many vectors take 5 MB.
REMEMBERED_SENTENCES = 2048
ANYONE = "〇〇"
PLACEHOLDER = re.compile(r"\[[^\[\]]{1,24}\]|［[^［］]{1,24}］|<[^<>]{1,24}>|[〇○◯●△□×]{2,}")
AFTER_NAME = frozenset((*TITLES, "です", "と"))


def is_name(tokens: Sequence[Token], index: int) -> bool:
    """Sudachi takes many surnames for places; what follows gives them away."""
    pos = tokens[index].pos
    return pos[1] == "固有名詞" and (
        pos[2] == "人名" or (index + 1 < len(tokens) and tokens[index + 1].lemma in AFTER_NAME)
    )


def without_names(text: str, tokens: Sequence[Token]) -> str:
    """Write every name and placeholder alike, so that who is named changes no tag."""
    pieces, done = [], 0
    for index, token in enumerate(tokens):
        if is_name(tokens, index):
            pieces += [text[done : token.start], ANYONE]
            done = token.end
    return PLACEHOLDER.sub(ANYONE, "".join(pieces) + text[done:])


def load_tokenizer(path: Path) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS, direction="left")
    return tokenizer


def open_network(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    # More processes scale better than more threads on inputs this small.
    options.intra_op_num_threads = 1
    options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(
        str(path),
        options,
        providers=["CPUExecutionProvider"],
        # On a CPU the fused operator takes three times as long as the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )


class Encoder:
    """Runs one sentence a call.

    int8 activations are scaled by their whole input, so any batch mate would change the result.
    One sentence also needs no padding, and lets a repeated sentence be remembered.
    """

    def __init__(self, folder: Path) -> None:
        self._session = open_network(folder / ENCODER)
        self.tokenizer = load_tokenizer(folder / TOKENIZER)
        self._remembered = lru_cache(REMEMBERED_SENTENCES)(self._run)

    def encode(self, texts: Sequence[str]) -> Vector:
        """A row for each of one or more sentences."""
        return np.stack([self._remembered(tuple(self.tokenizer.encode(t).ids)) for t in texts])

    def _run(self, ids: tuple[int, ...]) -> Vector:
        vectors: Vector = self._session.run(None, {"ids": np.array([ids], dtype=np.int64)})[0]
        return vectors.reshape(-1).copy()
