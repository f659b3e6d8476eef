"""Ideal tags (理想タグ): how good mails of each role pair and purpose are made up."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev
from typing import Literal

from jasocial.layers.function import AnyTag
from jasocial.record import Record
from jasocial.tags import Function, Honorific, Purpose, RolePair

# A group's own mails and its parent weigh the same when it has this many.
PARENT_WEIGHT = 8


class Spread(Record):
    """A quantity among good mails."""

    mean: float
    """Its mean."""
    sd: float
    """Its standard deviation."""


class Ideal(Record):
    """The good mails of one group."""

    mails: int
    """How many the corpus held."""
    occupancy: dict[Function, Spread]
    """Each function's occupancy."""
    honorific_rates: dict[Honorific, Spread]
    """Each honorific's rate."""


class Usual(Record):
    """Layer 1's logits for the right answer, on good mails that it was not trained on."""

    standing: Spread
    """For the right standing."""
    role_pair: Spread
    """For the right role pair."""


class IdealTags(Record):
    """All that a score is measured against."""

    version: Literal[1] = 1
    """The format's version."""
    by_role_pair: dict[RolePair, Ideal]
    """For a mail whose purpose is not given."""
    by_cell: dict[RolePair, dict[Purpose, Ideal]]
    """For each role pair and purpose."""
    relation: dict[RolePair, Usual]
    """What layer 1 usually says of each role pair."""

    def of(self, role_pair: RolePair, purpose: Purpose | None) -> Ideal:
        return self.by_cell[role_pair][purpose] if purpose else self.by_role_pair[role_pair]


@dataclass(frozen=True)
class Observed:
    """One good mail of the corpus."""

    role_pair: RolePair
    purpose: Purpose | None
    occupancy: Mapping[Function, float]
    honorific_rates: Mapping[Honorific, float]


def spread(values: Sequence[float], parent: Spread | None = None) -> Spread:
    """The values' mean and spread, shrunk toward the parent's where they are few."""
    if parent is None:
        return Spread(mean=fmean(values), sd=pstdev(values))
    total = len(values) + PARENT_WEIGHT
    mean = (math.fsum(values) + PARENT_WEIGHT * parent.mean) / total
    squares = math.fsum((value - mean) ** 2 for value in values)
    return Spread(mean=mean, sd=math.sqrt((squares + PARENT_WEIGHT * parent.sd**2) / total))


def learn_ideal_tags(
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
        return {tag: spread([read(mail)[tag] for mail in mails], parent.get(tag)) for tag in tags}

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
