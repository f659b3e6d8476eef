"""The R-Map's matrix: which level of risk each frequency and severity gives."""

from enum import StrEnum
from itertools import pairwise
from typing import Self

from pydantic import model_validator

from jasocial.record import Record


class RiskLevel(StrEnum):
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
        return list(RiskLevel).index(self)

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
    cells: tuple[tuple[RiskLevel, RiskLevel, RiskLevel, RiskLevel, RiskLevel], ...] = (
        (RiskLevel.C, RiskLevel.C, RiskLevel.C, RiskLevel.C, RiskLevel.C),
        (RiskLevel.C, RiskLevel.C, RiskLevel.C, RiskLevel.B1, RiskLevel.B2),
        (RiskLevel.C, RiskLevel.C, RiskLevel.B1, RiskLevel.B2, RiskLevel.B3),
        (RiskLevel.C, RiskLevel.B1, RiskLevel.B2, RiskLevel.B3, RiskLevel.A1),
        (RiskLevel.C, RiskLevel.B2, RiskLevel.B3, RiskLevel.A1, RiskLevel.A2),
        (RiskLevel.C, RiskLevel.B3, RiskLevel.A1, RiskLevel.A2, RiskLevel.A3),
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
