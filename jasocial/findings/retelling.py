"""The evidence that a reply tells the mail that it answers as its own."""

import re

import numpy as np

from jasocial.findings.lexicon import Lexicon, content_words
from jasocial.layers.encoder import Vector
from jasocial.layers.reading import EncodedReading
from jasocial.layers.sentence import Sentence
from jasocial.situation.passage import passages_of
from jasocial.situation.reading import Situation
from jasocial.tags import Function, Honorific

# How Japanese marks a fact as the other party's: reported, acknowledged, or asked about.
ATTRIBUTED = re.compile(
    "との|とい[うっ]|そうで[す、]|と[伺聞]|んだって|件|旨|承知|了解|かしこまり|[わ分]かり|ありがと"
    "|大丈夫|問題|構い|かまい|[ねか][。．！？]|[?？]"
)
# Acts that a reply answers, and seldom repeats. Both sides greet, explain and give notice.
ONE_SIDED = [
    function.position
    for function in (
        Function.APOLOGY,
        Function.REQUEST,
        Function.PROPOSAL,
        Function.INQUIRY,
        Function.REMINDER,
    )
]
# Even a word of every mail (迷惑, 予定) tells something when the same act is done with it.
LEAST_WEIGHT = 0.15


def retelling(
    reading: EncodedReading, quoted: EncodedReading, situation: Situation, lexicon: Lexicon
) -> list[float]:
    words = lexicon.words(quoted.tokens)
    # What the instruction also mentions is the writer's to tell.
    given = set(content_words(passage.tokens for passage in passages_of(situation.task)))
    weights = np.maximum(words.weights, LEAST_WEIGHT) * [w not in given for w in words.lemmas]
    said, heard = (_uses(mail, words.lemmas) for mail in (reading, quoted))
    own = np.array([_is_own(sentence) for sentence in reading.sentences])
    acts, quoted_acts = _acts(reading), _acts(quoted)
    # For each sentence and word: how far the sentence does what the quote did with that word.
    alike = np.minimum(acts[:, None], quoted_acts[None]).max(axis=2)
    in_kind = said * (alike[:, :, None] * heard[None]).max(axis=1)

    def share(uses: Vector) -> float:
        return float((uses.max(axis=0, initial=0) * weights).sum() / (weights.sum() + 1))

    mirrored = np.minimum(acts.max(axis=0), quoted_acts.max(axis=0))
    return [
        share(said[own]),
        share(said[~own]),
        share(in_kind),
        share(in_kind[own]),
        float(mirrored[ONE_SIDED].sum()),
        float(mirrored[Function.APOLOGY.position]),
    ]


def _uses(reading: EncodedReading, lemmas: list[str]) -> Vector:
    """A row for each sentence: which of the words it has."""
    sentences = [{token.lemma for token in tokens} for tokens in reading.tokens]
    return np.array([[lemma in own for lemma in lemmas] for own in sentences], dtype=np.float32)


def _acts(reading: EncodedReading) -> Vector:
    """Each sentence's probability of each function."""
    return (0.5 + 0.5 * np.tanh(reading.logits["functions"] / 2)).astype(np.float32)


def _is_own(sentence: Sentence) -> bool:
    return not (
        ATTRIBUTED.search(sentence.text)
        or Honorific.RESPECTFUL in sentence.honorifics
        or Function.THANKS in sentence.functions
    )
