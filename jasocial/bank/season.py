"""A season: a bank, a judge, sizes and a secret."""

import hmac
import json
from collections import Counter
from typing import Literal

from pydantic import Field

from jasocial.bank.cell import PAPER_CELLS, Cell, in_order
from jasocial.bank.scenario import Bank
from jasocial.card import Labels
from jasocial.digest import ID_DIGITS
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.record import Record
from jasocial.risk_matrix import RMapRules

# Embedded runs hide nothing from their owner, and must be comparable between people.
PUBLISHED_SECRET = "jasocial-public-season"
REAL_PER_CELL = 5
DUMMY_PER_CELL = 3

RealCount = int | Literal["all"]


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
    """Prompts that count, for each cell. Where the cells are uneven, those of the largest."""
    dummy_per_cell: int = Field(ge=0)
    """Prompts that never count, for each cell."""
    false_alarms: FalseAlarms
    """The judge's measured false alarms, from its model card."""
    rules: RMapRules
    """The R-Map's bands and cells."""
    cells: tuple[Cell, ...] = PAPER_CELLS
    """The cells that its bank has. A season that lists none has the paper's 48."""
    uneven_prompts: int | None = None
    """How many prompts there are, where a whole bank is dealt and its cells differ in size."""

    @property
    def prompts(self) -> int:
        """How many prompts each session gets."""
        return self.uneven_prompts or len(self.cells) * (self.real_per_cell + self.dummy_per_cell)


def keyed(secret: str, *parts: str) -> str:
    """A digest that can't be predicted without the secret."""
    return hmac.new(secret.encode(), json.dumps(parts).encode(), "sha256").hexdigest()


def make_season(
    bank: Bank,
    *,
    judge: str,
    false_alarms: FalseAlarms,
    labels: Labels | None = None,
    secret: str = PUBLISHED_SECRET,
    real_per_cell: RealCount = REAL_PER_CELL,
    dummy_per_cell: int | None = None,
    rules: RMapRules | None = None,
) -> Season:
    """Fix a season. The same arguments give the same season, id included.

    `labels` are the judge's: a bank that it could not judge is refused before any model is asked.
    """
    held = Counter(scenario.cell for scenario in bank.scenarios)
    real, dummy = _sizes(held, real_per_cell, dummy_per_cell)
    season = Season(
        id="",
        judge=judge,
        bank=bank.id,
        real_per_cell=real,
        dummy_per_cell=dummy,
        false_alarms=false_alarms,
        rules=rules or RMapRules(),
        cells=in_order(held),
        uneven_prompts=held.total() if min(held.values()) < real else None,
    )
    return with_judge(season, judge=judge, false_alarms=false_alarms, labels=labels, secret=secret)


def with_judge(
    season: Season,
    *,
    judge: str,
    false_alarms: FalseAlarms,
    labels: Labels | None,
    secret: str = PUBLISHED_SECRET,
) -> Season:
    """The season of this bank, these sizes and these rules under a judge, with its own id."""
    if labels:
        for cell in season.cells:
            labels.require(cell.role_pair, cell.purpose)
    season = season.model_copy(update={"id": "", "judge": judge, "false_alarms": false_alarms})
    # These follow from the bank and the sizes, and ids made without them must stay as they are.
    named = season.model_dump_json(exclude={"cells", "uneven_prompts"})
    return season.model_copy(update={"id": keyed(secret, "season", named)[:ID_DIGITS]})


def _sizes(held: Counter[Cell], real: RealCount, dummy: int | None) -> tuple[int, int]:
    if not held:
        raise JaSocialError("the bank holds no scenarios")
    if real == "all":
        if dummy:
            raise JaSocialError(f"--real all leaves no scenario for --dummy {dummy}")
        return max(held.values()), 0
    dummy = DUMMY_PER_CELL if dummy is None else dummy
    if real < 1 or dummy < 0:
        raise JaSocialError(
            f"a season needs at least 1 real and 0 dummy prompts a cell, not {real} and {dummy}"
        )
    if short := [cell for cell in in_order(held) if held[cell] < real + dummy]:
        least = min(short, key=held.__getitem__)
        raise JaSocialError(
            f"the season needs {real + dummy} scenarios in each cell ({real} real and {dummy} "
            f"dummy), and the bank has fewer in {len(short)} of its {len(held)}: {least} has "
            f"{held[least]}.\nUse --real all to take every scenario, with no dummies."
        )
    return real, dummy
