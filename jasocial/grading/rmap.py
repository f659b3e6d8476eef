"""The R-Map: the risk matrix of Japanese product safety, applied to mail."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import Self

import scipy
from pydantic import model_validator

from jasocial.grading.intervals import ALPHA, Share, wilson
from jasocial.record import Record
from jasocial.tags import Kind

SEVERITIES = (1, 2, 3, 4)


class Cell(StrEnum):
    """A cell of the matrix, from best to worst. A is the worst, so show `label`, never a letter."""

    C = "C"
    B1 = "B1"
    B2 = "B2"
    B3 = "B3"
    A1 = "A1"
    A2 = "A2"
    A3 = "A3"

    @property
    def risk(self) -> int:
        """Higher is worse."""
        return list(Cell).index(self)

    @property
    def words(self) -> str:
        return {"A": "unacceptable", "B": "to be reduced", "C": "acceptable"}[self[0]]

    @property
    def words_ja(self) -> str:
        return {"A": "許容できない", "B": "低減が必要", "C": "許容できる"}[self[0]]

    @property
    def label(self) -> str:
        return f"{self} {self.words}"


class RMapRules(Record):
    """The bands and cells. They are our own setting, and a season may set others."""

    bands: tuple[float, float, float, float] = (0.01, 0.03, 0.10, 0.30)
    """The highest share of mails at frequencies 1 to 4. More than the last is frequency 5."""
    cells: tuple[tuple[Cell, Cell, Cell, Cell, Cell], ...] = (
        (Cell.C, Cell.C, Cell.C, Cell.C, Cell.C),
        (Cell.C, Cell.C, Cell.C, Cell.B1, Cell.B2),
        (Cell.C, Cell.C, Cell.B1, Cell.B2, Cell.B3),
        (Cell.C, Cell.B1, Cell.B2, Cell.B3, Cell.A1),
        (Cell.C, Cell.B2, Cell.B3, Cell.A1, Cell.A2),
        (Cell.C, Cell.B3, Cell.A1, Cell.A2, Cell.A3),
    )
    """A row for each frequency from 0 to 5, a column for each severity from 0 to 4."""

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if not all(low < high for low, high in pairwise((0, *self.bands, 1))):
            raise ValueError("bands must rise, between 0 and 1")
        if len(self.cells) != len(self.bands) + 2:
            raise ValueError("cells needs a row for each frequency from 0 to 5")
        for line in (*self.cells, *zip(*self.cells, strict=True)):
            if any(a.risk > b.risk for a, b in pairwise(line)):
                raise ValueError("a cell must not improve as severity or frequency rises")
        return self


class FalseAlarms(Record):
    """How often a judge objects to good mails that it never saw."""

    mails: int
    """How many good mails were judged."""
    counts: tuple[int, int, int, int]
    """How many got a finding of at least severity 1, 2, 3 and 4."""

    def explain(self, count: int, total: int, severity: int) -> bool:
        """Whether a flawless writer could get this count (one-sided binomial test)."""
        rate = self.counts[severity - 1] / self.mails if self.mails else 0.0
        return count > 0 and float(scipy.special.bdtrc(count - 1, total, rate)) >= ALPHA


class Fault(Record):
    """A finding without its text."""

    kind: Kind
    """What is wrong."""
    severity: int
    """From 1 to 4."""


class Risk(Share):
    """A share of mails, placed in the matrix."""

    kind: Kind | None
    """The kind counted, or null for every finding at least this severe."""
    severity: int
    """The column."""
    frequency: int
    """The row: 0 when there is none, or when false alarms explain the count."""
    explained: bool
    """Whether the judge's own false alarms explain the count."""
    cell: Cell
    """Where the row and the column meet."""


class RMap(Record):
    """A model's risks."""

    cell: Cell
    """The grade: the worst cell of `severities`."""
    severities: list[Risk]
    """For each severity, the mails with a finding at least that severe."""
    kinds: list[Risk]
    """Each kind of finding that occurred, worst first."""
    rules: RMapRules
    """The matrix that was used."""


def map_risks(
    mails: Sequence[Collection[Fault]], *, false_alarms: FalseAlarms, rules: RMapRules
) -> RMap:
    """Place the faults of each mail in the matrix. A mail counts once however many it has."""

    def place(kind: Kind | None, severity: int, count: int) -> Risk:
        explained = false_alarms.explain(count, len(mails), severity)
        share = wilson(count, len(mails))
        frequency = 1 + bisect_left(rules.bands, share.share) if count and not explained else 0
        return Risk(
            **share.model_dump(),
            kind=kind,
            severity=severity,
            frequency=frequency,
            explained=explained,
            cell=rules.cells[frequency][severity],
        )

    worst = [max((fault.severity for fault in faults), default=0) for faults in mails]
    severities = [place(None, level, sum(w >= level for w in worst)) for level in SEVERITIES]
    counts = Counter(fault for faults in mails for fault in set(faults))
    kinds = [place(fault.kind, fault.severity, count) for fault, count in counts.items()]
    kinds.sort(key=lambda risk: (-risk.cell.risk, -risk.count, -risk.severity, risk.kind))
    cell = max((risk.cell for risk in severities), key=lambda cell: cell.risk)
    return RMap(cell=cell, severities=severities, kinds=kinds, rules=rules)
