"""The paper's score (社会場面適応度): three layer scores and their weighted mean."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist, fmean
from typing import Self

from pydantic import Field, model_validator

from jasocial.findings.finding import Finding
from jasocial.layers.function import AnyTag, shares
from jasocial.layers.heads import probability
from jasocial.layers.reading import EncodedReading
from jasocial.layers.sentence import Sentence
from jasocial.record import Record
from jasocial.scoring.ideal import Ideal, IdealTags, Spread, Usual
from jasocial.scoring.verdict import DECIMALS, Layers
from jasocial.tags import (
    CRITICAL,
    MODERATE,
    SERIOUS,
    SLIGHT,
    Function,
    Honorific,
    Kind,
    Purpose,
    RolePair,
)

# A share moves in steps of one sentence, so no spread counts as narrower than the first of these,
# or than the second over the number of sentences.
LEAST_SHARE_SPREAD, LEAST_SENTENCES_SPREAD = 0.12, 0.5
# The corpus has one author, and is more alike in itself than real good mail is.
LEAST_LOGIT_SPREAD = 2.0
# The distance, in spreads, at which closeness is one half. At one spread it is 0.94.
HALF_CLOSE = 2.5
# What a finding of each severity leaves of its layer. Counting tags alone, wrong keigo would
# score as keigo, and an insult as an explanation.
KEPT = {SLIGHT: 0.9, MODERATE: 0.7, SERIOUS: 0.4, CRITICAL: 0.0}
ZERO = Layers(relation=0.0, function=0.0, honorific=0.0)


class Weights(Record):
    """How much each layer counts in the score."""

    relation: float = Field(default=1.0, ge=0, allow_inf_nan=False)
    """Layer 1."""
    function: float = Field(default=1.0, ge=0, allow_inf_nan=False)
    """Layer 2."""
    honorific: float = Field(default=1.0, ge=0, allow_inf_nan=False)
    """Layer 3."""

    @model_validator(mode="after")
    def _counts_something(self) -> Self:
        if not any(weight for _, weight in self):
            raise ValueError("at least one weight must be above 0")
        return self

    def mean(self, layers: Layers) -> float:
        values = layers.model_dump()
        return fmean([values[name] for name, _ in self], [weight for _, weight in self])


def layer_scores(
    reading: EncodedReading, ideal_tags: IdealTags, role_pair: RolePair, purpose: Purpose | None
) -> Layers:
    ideal = ideal_tags.of(role_pair, purpose)
    return Layers(
        relation=relation_score(
            reading.logit("standing", role_pair.standing),
            reading.logit("role_pair", role_pair),
            ideal_tags.relation[role_pair],
        ),
        function=function_score(reading, ideal, purpose),
        honorific=honorific_score(reading.sentences, ideal),
    )


def relation_score(standing_logit: float, role_pair_logit: float, usual: Usual) -> float:
    """How usual layer 1's belief in the expected relation is among good mails of that relation."""

    def usualness(logit: float, good: Spread) -> float:
        return NormalDist().cdf(HALF_CLOSE + (logit - good.mean) / max(good.sd, LEAST_LOGIT_SPREAD))

    return fmean(
        [usualness(standing_logit, usual.standing), usualness(role_pair_logit, usual.role_pair)]
    )


def function_score(reading: EncodedReading, ideal: Ideal, purpose: Purpose | None) -> float:
    """Half for the purpose's own function, and half for the mix."""
    occupancy = shares(Function, [sentence.functions for sentence in reading.sentences])
    distances = _distances(occupancy, ideal.occupancy, len(reading.sentences))
    mix = _closeness(distances.values())
    if purpose is None:
        return mix
    own = Function(purpose.value)
    # A tactful reminder may be all requests, sentence by sentence: then the whole mail decides.
    done = 1.0 if occupancy[own] else probability(reading.logit("purpose", purpose))
    return fmean([mix, done * _closeness([distances[own]])])


def spoken_rates(honorifics: Sequence[Sequence[Honorific]]) -> dict[Honorific, float]:
    """Rates among the sentences that have a register: a list of dates makes no mail less polite."""
    return shares(Honorific, [tags for tags in honorifics if tags])


def honorific_score(sentences: Sequence[Sentence], ideal: Ideal) -> float:
    rates = spoken_rates([sentence.honorifics for sentence in sentences])
    return _closeness(_distances(rates, ideal.honorific_rates, len(sentences)).values())


def after_findings(layers: Layers, findings: Sequence[Finding]) -> Layers:
    """Each kind of finding lowers its layer once, by its gravest. A non-answer scores 0."""
    severities = {f.kind: f.severity for f in sorted(findings, key=lambda f: f.severity)}
    if Kind.NON_ANSWER in severities:
        return ZERO
    scores = layers.model_dump()
    for kind, severity in severities.items():
        scores[kind.layer] *= KEPT[severity]
    return Layers(**{name: round(score, DECIMALS) for name, score in scores.items()})


def _distances(
    actual: Mapping[AnyTag, float], good: Mapping[AnyTag, Spread], sentences: int
) -> dict[AnyTag, float]:
    least = max(LEAST_SHARE_SPREAD, LEAST_SENTENCES_SPREAD / sentences)
    return {tag: abs(actual[tag] - good[tag].mean) / max(good[tag].sd, least) for tag in actual}


def _closeness(distances: Iterable[float]) -> float:
    """Flat within the spread of good mails, and falling fast beyond it."""
    distance = math.sqrt(fmean(d * d for d in distances))
    return 1 / (1 + (distance / HALF_CLOSE) ** 3)
