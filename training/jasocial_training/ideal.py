"""Learns the ideal tags from the labelled mails."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from jasocial.card import Labels
from jasocial.layers.function import AnyTag, shares
from jasocial.scoring.fitness import spoken_rates
from jasocial.scoring.ideal import Ideal, IdealTags, Spread, Usual
from jasocial.tags import Function, Honorific, Purpose, RolePair
from jasocial_training.calibrate import Read
from jasocial_training.corpus import LabelledMail
from jasocial_training.examples import GOOD

# A group's own mails and its parent weigh the same when it has this many.
PARENT_WEIGHT = 8


@dataclass(frozen=True)
class Observed:
    """One good mail of the corpus."""

    role_pair: RolePair
    purpose: Purpose | None
    occupancy: Mapping[Function, float]
    honorific_rates: Mapping[Honorific, float]


def ideal_tags(mails: Sequence[LabelledMail], dev: Read, labels: Labels) -> IdealTags:
    observed = [
        Observed(
            mail.role_pair,
            mail.purpose,
            shares(Function, [sentence.functions for sentence in mail.sentences]),
            spoken_rates([sentence.honorifics for sentence in mail.sentences]),
        )
        for mail in mails
    ]
    return _by_group(
        observed, {pair: _usual(pair, dev) for pair in labels.role_pairs}, labels.purposes
    )


def _usual(pair: RolePair, dev: Read) -> Usual:
    good = [reading for e, reading in dev if e.role_pair is pair and e.kind in GOOD]
    return Usual(
        standing=_spread([reading.logit("standing", pair.standing) for reading in good]),
        role_pair=_spread([reading.logit("role_pair", pair) for reading in good]),
    )


def _spread(values: Sequence[float], parent: Spread | None = None) -> Spread:
    """The values' mean and spread, shrunk toward the parent's where they are few."""
    if parent is None:
        return Spread(mean=fmean(values), sd=pstdev(values))
    total = len(values) + PARENT_WEIGHT
    mean = (math.fsum(values) + PARENT_WEIGHT * parent.mean) / total
    squares = math.fsum((value - mean) ** 2 for value in values)
    return Spread(mean=mean, sd=math.sqrt((squares + PARENT_WEIGHT * parent.sd**2) / total))


def _by_group(
    mails: Sequence[Observed], relation: Mapping[RolePair, Usual], purposes: Sequence[Purpose]
) -> IdealTags:
    """Functions follow a mail's purpose and keigo its role pair, so each has that as its parent."""
    everyone = _learn(mails, None, None)
    by_pair = {
        pair: _learn([m for m in mails if m.role_pair is pair], everyone, everyone)
        for pair in relation
    }
    by_purpose = {
        purpose: _learn([m for m in mails if m.purpose is purpose], everyone, everyone)
        for purpose in purposes
    }
    by_cell = {
        pair: {
            purpose: _learn(
                [m for m in mails if m.role_pair is pair and m.purpose is purpose],
                by_purpose[purpose],
                by_pair[pair],
            )
            for purpose in purposes
        }
        for pair in relation
    }
    return IdealTags(by_role_pair=by_pair, by_cell=by_cell, relation=dict(relation))


def _learn(mails: Sequence[Observed], functions: Ideal | None, honorifics: Ideal | None) -> Ideal:
    def spreads(
        tags: type[AnyTag],
        read: Callable[[Observed], Mapping[AnyTag, float]],
        parent: Mapping[AnyTag, Spread],
    ) -> dict[AnyTag, Spread]:
        return {tag: _spread([read(mail)[tag] for mail in mails], parent.get(tag)) for tag in tags}

    return Ideal(
        mails=len(mails),
        occupancy=spreads(
            Function, lambda mail: mail.occupancy, functions.occupancy if functions else {}
        ),
        honorific_rates=spreads(
            Honorific,
            lambda mail: mail.honorific_rates,
            honorifics.honorific_rates if honorifics else {},
        ),
    )
