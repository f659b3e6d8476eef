"""Ideal tags (理想タグ): how good mails of each role pair and purpose are made up."""

from typing import Literal

from jasocial.record import Record
from jasocial.tags import Function, Honorific, Purpose, RolePair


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
