"""`fact_missing`: a point of the instruction of which the mail has no trace."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import Given, is_figure
from jasocial.findings.facts.letter import Letter
from jasocial.findings.lexicon import Lexicon, Words
from jasocial.situation.points import Point, Weight, points
from jasocial.situation.reading import REMEMBERED_SITUATIONS, Situation

# Cosines: below the first, words are unrelated, and from the second on they say the same.
UNRELATED, SYNONYMOUS = 0.3, 0.6
# How much of a point must be gone. A rare word counts 1, and so does a figure.
LEAST_GONE = {Weight.ASKED: 0.9, Weight.TOLD: 1.3, Weight.BACKGROUND: 99}
# A point of which more than this share is there has been made, if not in full.
MOST_KEPT = 0.3
# A word that weighs less is in every mail, and paraphrases nothing.
TELLING = 0.15


class Trace(NamedTuple):
    """What a mail has of one point, in weights of the words that only this point has."""

    whole: float
    kept: float
    reworded: float


def omissions(
    letter: Letter, given: Given, lexicon: Lexicon, explained: Collection[str]
) -> Iterator[Fault]:
    """What another finding has `explained` as wrong or blank is not missing as well."""
    situation = given.situation
    if situation.foreign or not given.detailed:
        return
    said = lexicon.words(line.words for line in letter.message)
    own = _own_words(said, situation)
    for point, words in _points(situation, lexicon):
        if any(text and text in point.text for text in explained):
            continue
        figures = [value for value in point.values if is_figure(value)]
        absent = sum(not letter.states(value) for value in figures)
        whole, kept, reworded = _trace(words, said, own, letter)
        if absent < len(figures) or kept > MOST_KEPT * (whole + absent):
            continue
        if whole + absent - kept - reworded >= LEAST_GONE[point.weight]:
            yield Fault(Check.OMITTED, point.text)


@lru_cache(REMEMBERED_SITUATIONS)
def _points(situation: Situation, lexicon: Lexicon) -> list[tuple[Point, Words]]:
    found = [point for passage in situation.told for point in points(passage, situation.cast)]
    uses = Counter(lemma for point in found for lemma in {word.lemma for word in point.words})
    return [
        (point, lexicon.words([[word for word in point.words if uses[word.lemma] == 1]]))
        for point in found
    ]


def _own_words(said: Words, situation: Situation) -> Words:
    """The mail's words that are not the prompt's: only they can reword it."""
    told = {word.lemma for passage in situation.passages for word in passage.words}
    own = [
        at
        for at, lemma in enumerate(said.lemmas)
        if lemma not in told and said.weights[at] > TELLING
    ]
    return Words([said.lemmas[at] for at in own], said.weights[own], said.vectors[own])


def _trace(words: Words, said: Words, own: Words, letter: Letter) -> Trace:
    there = np.array(
        [
            lemma in said.lemmas or (len(lemma) > 1 and lemma in letter.text)
            for lemma in words.lemmas
        ],
        dtype=bool,
    )
    letters = set("".join(own.lemmas))
    spelt = [np.mean([k in letters for k in lemma if k >= "一"] or [0]) for lemma in words.lemmas]
    cosines = np.einsum("ik,jk->ij", words.vectors, own.vectors).max(axis=1, initial=0)
    meant = ((cosines - UNRELATED) / (SYNONYMOUS - UNRELATED)).clip(0, 1)
    return Trace(
        float(words.weights.sum()),
        float(words.weights[there].sum()),
        float((words.weights * np.maximum(spelt, meant))[~there].sum()),
    )
