"""Builds the lexicon with which a judge compares a mail and its situation."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from jasocial.findings.lexicon import content_words
from jasocial.morphology import tokenize
from jasocial_training.examples import Example
from jasocial_training.network import embed

DIMENSIONS = 128
# Each is three tokens.
PIECES_A_CALL = 512
# A word in this share of all mails, or of all prompts, tells nothing about one of them.
EVERYWHERE = 0.08
# Rarer words all weigh 1, so that a word weighs the same whether the corpus has it or not.
RARE = 0.003


def write_lexicon(base: Any, tokenizer: Tokenizer, examples: Sequence[Example], path: Path) -> None:
    shares: dict[str, float] = {}
    for texts in (
        {example.situation.text for example in examples},
        {"\n".join(example.mail.sentences) for example in examples},
    ):
        counts = Counter(lemma for text in texts for lemma in content_words([tokenize(text)]))
        for lemma, count in counts.items():
            shares[lemma] = max(shares.get(lemma, 0.0), count / len(texts))
    lemmas = sorted(lemma for lemma, share in shares.items() if share > RARE)
    weights = [math.log(EVERYWHERE / shares[x]) / math.log(EVERYWHERE / RARE) for x in lemmas]
    np.savez_compressed(
        path,
        lemmas=np.array(lemmas),
        weights=np.array(weights, dtype=np.float32).clip(0, 1),
        pieces=_piece_vectors(base, tokenizer),
    )


def _piece_vectors(base: Any, tokenizer: Tokenizer) -> Any:
    """What the whole pretrained encoder makes of each subword alone, reduced and in int8."""
    first, last = tokenizer.encode("").ids
    with torch.no_grad():
        alone = [[first, piece, last] for piece in range(tokenizer.get_vocab_size())]
        calls = (alone[n : n + PIECES_A_CALL] for n in range(0, len(alone), PIECES_A_CALL))
        vectors = torch.cat([embed(base, call) for call in calls]).numpy()
    vectors -= vectors.mean(axis=0)
    _, _, axes = np.linalg.svd(vectors, full_matrices=False)
    reduced = vectors @ axes[:DIMENSIONS].T
    if (space := tokenizer.token_to_id("▁")) is not None:
        reduced[space] = 0
    return np.round(reduced * 127 / np.abs(reduced).max()).astype(np.int8)
