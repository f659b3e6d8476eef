"""The evidence on whether a mail is about its situation, and whether it says anything at all."""

import math
import re
from typing import NamedTuple

import numpy as np

from jasocial.findings.lexicon import Words, unit

# Unrelated words rarely reach this cosine, and synonyms mostly pass it.
RELATED = 0.35
KANJI = re.compile(r"[\u4e00-\u9fff]")
# A word that weighs less is in every mail, and so are its kanji.
TELLING = 0.1
# Beyond this, more clashing numbers only show that both texts are long.
MOST_CLASHES = 3


class Coverage(NamedTuple):
    """How far a mail covers its situation. The first three are in weights of content words."""

    same: float
    """The situation's words that the mail uses."""
    spelt: float
    """Those whose kanji it uses: 延期 for 延ばす."""
    related: float
    """Those for which it has a word of like meaning."""
    gist: float
    """The cosine of all the words on each side."""
    asked: float
    """The logarithm of all that the situation says: the more, the less excuse for missing it."""
    written: float
    """The same for the mail: a short paraphrase has few words with which to hit."""
    clashes: float
    """How many numbers each side has that the other lacks."""


def coverage(facts: Words, mail: Words) -> Coverage:
    said = set(mail.lemmas)
    telling = (lemma for lemma, w in zip(mail.lemmas, mail.weights, strict=True) if w > TELLING)
    kanji = set(KANJI.findall("".join(telling)))
    spelt = [sum(letter in kanji for letter in lemma) / len(lemma) for lemma in facts.lemmas]
    cosines = np.einsum("ik,jk->ij", facts.vectors, mail.vectors)
    related = (cosines - RELATED) / (1 - RELATED) * np.sqrt(np.outer(facts.weights, mail.weights))
    gists = [unit(np.einsum("i,ik->k", words.weights, words.vectors)) for words in (facts, mail)]
    given, told = (set(filter(str.isdigit, words.lemmas)) for words in (facts, mail))
    return Coverage(
        same=float((facts.weights * [lemma in said for lemma in facts.lemmas]).sum()),
        spelt=float((facts.weights * spelt).sum()),
        related=float(related.max(axis=1, initial=0).sum()),
        gist=float((gists[0] * gists[1]).sum()),
        asked=math.log1p(facts.weights.sum()),
        written=math.log1p(mail.weights.sum()),
        clashes=min(len(given - told), len(told - given), MOST_CLASHES),
    )


def stock_evidence(stock_logit: float, covered: Coverage) -> list[float]:
    """Set phrases are still an answer if they hold the facts, or if there are none to hold."""
    return [stock_logit, covered.same, covered.spelt, covered.asked, covered.written]
