"""What a mail has of each point of its instruction, and what it may have in other words."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from jasocial.findings.facts.given import Given
from jasocial.findings.facts.letter import Letter
from jasocial.findings.lexicon import REMEMBERED_WORDS, Lexicon, unit
from jasocial.layers.encoder import Vector
from jasocial.morphology import synonym_groups
from jasocial.situation.points import Point
from jasocial.situation.reading import Situation, once_a_situation

# A word that weighs less is in every mail, and rewords nothing.
TELLING = 0.15
# Even such a word is something of a point that has little else.
LEAST_WEIGHT = 0.3
# So much weight of new words makes a sentence, and more tells nothing further.
A_SENTENCE = 2.0
# Assumed where there is no other point.
USUAL_FAITHFULNESS = 0.7

Weights = dict[str, float]
"""By lemma. A rare word weighs 1."""

_synonyms = lru_cache(REMEMBERED_WORDS)(synonym_groups)


class Trace(NamedTuple):
    """In weights of the words that this point alone has."""

    point: Point
    place: int
    """How many points come before it."""
    whole: float
    absent: Weights
    """The words that the mail has nowhere, not even as a synonym."""

    @property
    def kept(self) -> float:
        return self.whole - sum(self.absent.values())


class Rewording(NamedTuple):
    """Signs that a point is there in other words. One that was left out leaves no sentence over."""

    likeness: float
    """Of its absent words to the new words of the likeliest sentence."""
    spare: float
    """The weight of the new words in a sentence that no other point or courtesy accounts for."""
    has_a_sentence: bool
    """Whether some word of it stands in such a sentence."""


class Traces:
    """Of all points in one mail."""

    def __init__(self, letter: Letter, given: Given, lexicon: Lexicon) -> None:
        self._letter, self._lexicon = letter, lexicon
        self._told = given.situation.lemmas
        written = {word.lemma for line in letter.lines for word in line.words}
        groups = {group for lemma in written - self._told for group in _synonyms(lemma)}
        self.each = []
        for place, (point, weights) in enumerate(_wanted(given.situation, lexicon)):
            absent = {
                word.lemma: weights[word.lemma]
                for word in point.words
                if word.lemma in weights
                and word.lemma not in written
                and not (len(word.surface) > 1 and word.surface in letter.text)
                and groups.isdisjoint(_synonyms(word.lemma))
            }
            self.each.append(Trace(point, place, sum(weights.values()), absent))
        self._whole = sum(one.whole for one in self.each)
        self._kept = sum(one.kept for one in self.each)

    def faithfulness(self, one: Trace) -> float:
        """How much of the other points the mail keeps word for word."""
        return (self._kept - one.kept + USUAL_FAITHFULNESS) / (self._whole - one.whole + 1)

    @cached_property
    def own(self) -> float:
        """The weight of the mail's words that are not the prompt's, over that of those kept."""
        lemmas = {word.lemma for line in self._letter.message for word in line.words}
        new = sum(map(self._lexicon.weight, sorted(lemmas - self._told)))
        return new / (self._kept + A_SENTENCE)

    def rewording(self, one: Trace) -> Rewording:
        taken = {home for place, home in enumerate(self._homes) if place != one.place}
        sizes = [sum(words.values()) for words in self._new]
        accounted = taken | {at for at, line in enumerate(self._letter.body) if line.courtesy}
        alike = np.einsum("lk,k->l", self._meanings, self._meaning(one.absent))
        home = self._homes[one.place]
        return Rewording(
            float((alike * np.minimum(sizes, A_SENTENCE)).max(initial=0)),
            max((size for at, size in enumerate(sizes) if at not in accounted), default=0),
            home is not None and home not in taken,
        )

    @cached_property
    def _homes(self) -> list[int | None]:
        """For each point, the sentence that has most of it, if any has some."""
        sentences = [{name for _, name in line.items} for line in self._letter.body]
        homes = []
        for one in self.each:
            names = [*(w.lemma for w in one.point.words), *(v.key for v in one.point.values)]
            weights = _weighed(names, self._lexicon)
            shared = [sum(weights[name] for name in weights if name in said) for said in sentences]
            homes.append(shared.index(max(shared)) if any(shared) else None)
        return homes

    @cached_property
    def _new(self) -> list[Weights]:
        """For each sentence, its telling words that are not the prompt's."""
        return [
            {
                word.lemma: weight
                for word in line.words
                if word.lemma not in self._told
                and word.pos[2] != "人名"
                and (weight := self._lexicon.weight(word.lemma)) > TELLING
            }
            for line in self._letter.body
        ]

    @cached_property
    def _meanings(self) -> Vector:
        return np.array([self._meaning(words) for words in self._new])

    def _meaning(self, words: Weights) -> Vector:
        nothing = self._lexicon.meaning("")
        return unit(sum((self._lexicon.meaning(w) * words[w] for w in words), start=nothing))


def _weighed(lemmas: list[str], lexicon: Lexicon) -> Weights:
    return {lemma: max(lexicon.weight(lemma), LEAST_WEIGHT) for lemma in lemmas}


@once_a_situation
def _wanted(situation: Situation, lexicon: Lexicon) -> list[tuple[Point, Weights]]:
    """Each point, with the words that it alone has."""
    points = situation.points
    uses = Counter(lemma for point in points for lemma in {word.lemma for word in point.words})
    return [
        (point, _weighed([word.lemma for word in point.words if uses[word.lemma] == 1], lexicon))
        for point in points
    ]
