"""What a mail has of each point of its instruction."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jasocial.findings.facts.letter import Letter
from jasocial.findings.lexicon import Lexicon, Words
from jasocial.layers.encoder import Vector
from jasocial.morphology import Token
from jasocial.situation.points import Point
from jasocial.situation.reading import REMEMBERED_SITUATIONS, Situation

# Cosines: below the first, words are unrelated, and from the second on they say the same.
UNRELATED, SYNONYMOUS = 0.35, 0.65
# A word that weighs less is in every mail, and rewords nothing.
TELLING = 0.15
# Even such a word is something of a point that has little else.
LEAST_WEIGHT = 0.3
# Several times the vocabulary of a long mail.
MOST_WORDS = 1000
COMMON_NOUN = ("名詞", "普通名詞", "一般", "*", "*", "*")


class Trace(NamedTuple):
    """In weights of the words that this point alone has. A rare word weighs 1."""

    point: Point
    place: int
    """How many points come before it."""
    whole: float
    kept: float
    """The words that the mail has anywhere."""
    gone: float
    """Those that the likeliest sentence neither has nor rewords."""
    things: float
    """Those that name a thing, which has few other names, and that the mail has nowhere."""


class Traces(NamedTuple):
    """Of all points."""

    each: list[Trace]
    whole: float
    kept: float
    own: float
    """The weight of the mail's words that are not the prompt's, over that of those kept, plus 2."""


class _Wanted(NamedTuple):
    points: list[Point]
    words: Words
    members: Vector
    """A row for each point: the weight of each word that it alone has, and 0 for the others."""
    spellings: list[str]
    things: list[bool]
    told: frozenset[str]
    """Every word of the prompt."""


def trace(letter: Letter, situation: Situation, lexicon: Lexicon) -> Traces:
    wanted = _wanted(situation, lexicon)
    lines = letter.lines
    lemmas = [{word.lemma for word in line.words} for line in lines]
    written = {word.lemma for line in letter.message for word in line.words}
    own = _weighed(sorted(written - wanted.told)[:MOST_WORDS], lexicon)
    # A row for each line, and a column for each wanted word or each of the mail's own.
    has = np.array(
        [
            [
                lemma in said or (len(spelt) > 1 and spelt in line.text)
                for lemma, spelt in zip(wanted.words.lemmas, wanted.spellings, strict=True)
            ]
            for line, said in zip(lines, lemmas, strict=True)
        ],
        dtype=np.float32,
    )
    uses = np.array([[lemma in said for lemma in own.lemmas] for said in lemmas], dtype=bool) & (
        own.weights > TELLING
    )
    likeness = _likeness(wanted.words, own)
    reworded = np.array([likeness[:, used].max(axis=1, initial=0) for used in uses])
    found = np.einsum("pw,lw->pl", wanted.members, np.maximum(has, reworded)).max(axis=1)
    whole, kept = wanted.members.sum(axis=1), (wanted.members * has.max(axis=0)).sum(axis=1)
    things = (wanted.members * (1 - has.max(axis=0)) * wanted.things).sum(axis=1)
    weights = np.array([whole, kept, whole - found, things]).T.tolist()
    each = [Trace(point, place, *weights[place]) for place, point in enumerate(wanted.points)]
    all_kept = float(kept.sum())
    return Traces(each, float(whole.sum()), all_kept, float(own.weights.sum()) / (all_kept + 2))


def _likeness(wanted: Words, own: Words) -> Vector:
    """From 0 to 1 for each pair: by meaning, or by the kanji that they share (延期, 延ばす)."""
    cosines = np.einsum("ik,jk->ij", wanted.vectors, own.vectors)
    likeness: Vector = ((cosines - UNRELATED) / (SYNONYMOUS - UNRELATED)).clip(0, 1)
    letters = {letter for lemma in own.lemmas for letter in lemma}
    for row, lemma in enumerate(wanted.lemmas):
        kanji = {letter for letter in lemma if letter >= "一"}
        if not letters.isdisjoint(kanji):
            shares = [len(kanji.intersection(other)) / len(kanji) for other in own.lemmas]
            likeness[row] = np.maximum(likeness[row], shares)
    return likeness


def _names_a_thing(word: Token) -> bool:
    """Not an act or a quality: 見本 and カード, but not 確認 or 丁寧."""
    return word.pos[0] == "名詞" and (word.pos[2] == "一般" or word.pos[1] == "固有名詞")


def _weighed(lemmas: list[str], lexicon: Lexicon) -> Words:
    """As common nouns, since the lexicon passes over names."""
    return lexicon.words([[Token(lemma, lemma, lemma, COMMON_NOUN, 0, 0) for lemma in lemmas]])


@lru_cache(REMEMBERED_SITUATIONS)
def _wanted(situation: Situation, lexicon: Lexicon) -> _Wanted:
    points = situation.points
    lemmas = [{word.lemma for word in point.words} for point in points]
    uses = Counter(lemma for own in lemmas for lemma in own)
    words = _weighed(sorted(lemma for lemma in uses if uses[lemma] == 1), lexicon)
    members = np.array([[lemma in own for lemma in words.lemmas] for own in lemmas])
    tokens = {word.lemma: word for point in points for word in point.words}
    return _Wanted(
        points,
        words,
        members * np.maximum(words.weights, LEAST_WEIGHT),
        [tokens[lemma].surface for lemma in words.lemmas],
        [_names_a_thing(tokens[lemma]) for lemma in words.lemmas],
        frozenset(word.lemma for passage in situation.passages for word in passage.words),
    )
