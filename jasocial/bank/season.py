"""A season: a bank, a judge, sizes and a secret."""

import hmac
import json
from collections import Counter
from typing import Literal

from pydantic import Field

from jasocial.bank.scenario import CELLS, Bank
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.record import Record
from jasocial.risk_matrix import RMapRules

# Embedded runs hide nothing from their owner, and must be comparable between people.
PUBLISHED_SECRET = "jasocial-public-season"
REAL_PER_CELL = 5
DUMMY_PER_CELL = 3


class Season(Record):
    """All that may be public of a season. Its secret and its bank are kept apart."""

    version: Literal[1] = 1
    """The format's version."""
    id: str
    """A digest of the secret and the other fields. Only grades with one id are ranked together."""
    judge: str
    """The judge's id."""
    bank: str
    """The bank's id."""
    real_per_cell: int = Field(ge=1)
    """Prompts that count, for each role pair and purpose."""
    dummy_per_cell: int = Field(ge=0)
    """Prompts that never count, for each role pair and purpose."""
    false_alarms: FalseAlarms
    """The judge's measured false alarms, from its model card."""
    rules: RMapRules
    """The R-Map's bands and cells."""

    @property
    def prompts(self) -> int:
        """How many prompts each session gets."""
        return len(CELLS) * (self.real_per_cell + self.dummy_per_cell)


def keyed(secret: str, *parts: str) -> str:
    """A digest that can't be predicted without the secret."""
    return hmac.new(secret.encode(), json.dumps(parts).encode(), "sha256").hexdigest()


def make_season(
    bank: Bank,
    *,
    judge: str,
    false_alarms: FalseAlarms,
    secret: str = PUBLISHED_SECRET,
    real_per_cell: int = REAL_PER_CELL,
    dummy_per_cell: int = DUMMY_PER_CELL,
    rules: RMapRules | None = None,
) -> Season:
    """Fix a season. The same arguments give the same season, id included."""
    if real_per_cell < 1 or dummy_per_cell < 0:
        raise JaSocialError(
            "a season needs at least 1 real and 0 dummy prompts a cell, "
            f"not {real_per_cell} and {dummy_per_cell}"
        )
    needed = real_per_cell + dummy_per_cell
    held = Counter((scenario.role_pair, scenario.purpose) for scenario in bank.scenarios)
    if short := [cell for cell in CELLS if held[cell] < needed]:
        role_pair, purpose = short[0]
        raise JaSocialError(
            f"the season needs {needed} scenarios in each of the {len(CELLS)} cells, and "
            f"{len(short)} have fewer: {role_pair} / {purpose} has {held[short[0]]}"
        )
    season = Season(
        id="",
        judge=judge,
        bank=bank.id,
        real_per_cell=real_per_cell,
        dummy_per_cell=dummy_per_cell,
        false_alarms=false_alarms,
        rules=rules or RMapRules(),
    )
    digest = keyed(secret, "season", season.model_dump_json())
    return season.model_copy(update={"id": digest[:16]})
