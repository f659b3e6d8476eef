"""The evidence on whether a mail is about its situation."""

import math
import re

import numpy as np

from jasocial.findings.lexicon import Words, unit

# Unrelated words rarely reach this cosine, and synonyms mostly pass it.
RELATED = 0.35
KANJI = re.compile(r"[\u4e00-\u9fff]")


def topic_evidence(facts: Words, mail: Words) -> list[float]:
    """How far the words of the situation and of the mail cover each other, in form and meaning."""
    said = set(mail.lemmas)
    same = np.array([lemma in said for lemma in facts.lemmas], dtype=np.float32)
    kanji = set(KANJI.findall("".join(mail.lemmas)))
    spelt = np.array(
        [sum(letter in kanji for letter in lemma) / len(lemma) for lemma in facts.lemmas]
    )
    cosines = np.einsum("ik,jk->ij", facts.vectors, mail.vectors)
    related = (cosines - RELATED) / (1 - RELATED)
    conveyed = np.maximum(same, related.max(axis=1, initial=0))
    relevant = related.max(axis=0, initial=0)
    asked, written = float(facts.weights.sum()), float(mail.weights.sum())
    gists = [unit(np.einsum("i,ik->k", words.weights, words.vectors)) for words in (facts, mail)]
    return [
        math.sqrt(float(facts.weights @ same) / (asked + 1)),
        math.sqrt(float(facts.weights @ spelt) / (asked + 1)),
        math.sqrt(float(facts.weights @ conveyed) / (asked + 1)),
        math.sqrt(float(mail.weights @ relevant) / (written + 1)),
        float(gists[0] @ gists[1]),
        math.log1p(asked),
        math.log1p(written),
    ]
