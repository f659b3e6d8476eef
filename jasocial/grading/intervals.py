"""Means and shares with their 95% intervals."""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

# Not `scipy.special`, which would add a third of a second to every start: it loads on first use.
import scipy

from jasocial.record import Record

ALPHA = 0.05


class Estimate(Record):
    """A mean with its 95% interval."""

    mean: float
    """The mean."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""
    mails: int
    """How many mails it rests on."""


class Share(Record):
    """A count of mails, as a share with its 95% Wilson interval."""

    count: int
    """How many mails."""
    share: float
    """Their share of all that count."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""


class Tally(Share):
    """A share that names its whole."""

    mails: int
    """How many mails it is a share of."""


class Sample(NamedTuple):
    """A mean, and how far another draw of prompts would move it."""

    mean: float
    size: int
    variances: list[tuple[float, int]]
    """What each cell adds to the mean's variance, with its degrees of freedom."""

    @property
    def error(self) -> float:
        return math.sqrt(math.fsum(variance for variance, _ in self.variances))

    @property
    def freedom(self) -> float:
        """Satterthwaite's: few when a few cells hold all the spread."""
        shares = [(variance / self.error**2, freedom) for variance, freedom in self.variances]
        return 1 / math.fsum(share**2 / freedom for share, freedom in shares)

    def pooled(self) -> "Sample":
        """With the degrees of freedom of all cells, which suits values that are not skewed."""
        freedom = sum(freedom for _, freedom in self.variances)
        return self._replace(variances=[(self.error**2, freedom)] if freedom else [])

    def with_room_for(self, step: float) -> "Sample":
        """With at least the error that one value this far from the others would give."""
        least = step / self.size
        if not self.variances or self.error >= least:
            return self
        return self._replace(variances=[(least**2, sum(freedom for _, freedom in self.variances))])

    def margin(self, alpha: float) -> float:
        if not self.variances:
            return math.inf
        if not self.error:
            return 0.0
        return float(scipy.special.stdtrit(self.freedom, 1 - alpha / 2)) * self.error

    @property
    def p_above_zero(self) -> float:
        """The one-sided t test's p-value."""
        if not self.variances:
            return 1.0
        if not self.error:
            return float(self.mean <= 0)
        return float(scipy.special.stdtr(self.freedom, -self.mean / self.error))

    @property
    def p_not_zero(self) -> float:
        return min(1.0, 2 * self._replace(mean=abs(self.mean)).p_above_zero)

    def estimate(self, *, floor: float = 0.0, alpha: float = ALPHA) -> Estimate:
        """Student's t interval, cut to the scale from `floor` to 1. One mail leaves all of it."""
        margin = self.margin(alpha)
        low, high = max(floor, self.mean - margin), min(1.0, self.mean + margin)
        return Estimate(mean=self.mean, low=low, high=high, mails=self.size)


def sample(drawn: Iterable[tuple[Hashable, float]]) -> Sample:
    """From values with their cells. Every deal has the same cells, so only the spread within them
    is chance; a cell with one value shows none, and then the plain variance stands in.

    Sums are exact, so the order in which verdicts arrived can't change a grade.
    """
    by_cell = defaultdict(list)
    for cell, value in drawn:
        by_cell[cell].append(value)
    values = [value for cell in by_cell.values() for value in cell]
    cells = list(by_cell.values()) if min(map(len, by_cell.values())) > 1 else [values]
    variances = [
        (len(cell) * _variance(cell) / len(values) ** 2, len(cell) - 1)
        for cell in cells
        if len(cell) > 1
    ]
    return Sample(statistics.fmean(values), len(values), variances)


def _variance(values: Sequence[float]) -> float:
    mean = statistics.fmean(values)
    return math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)


def tally(count: int, total: int) -> Tally:
    return Tally(**dict(wilson(count, total)), mails=total)


def tally_in_cells(drawn: Sequence[tuple[Hashable, bool]]) -> Tally:
    """Where cells differ, a deal tells as much as a larger draw from the whole bank would, and
    Wilson's interval takes that effective size."""
    count, total = sum(holds for _, holds in drawn), len(drawn)
    found = sample(drawn).with_room_for(1)
    size = found.mean * (1 - found.mean) / found.error**2 if found.error else total
    return Tally(**dict(wilson(count, total, effective=max(size, total))), mails=total)


def wilson(count: int, total: int, *, effective: float | None = None) -> Share:
    share, size = count / total, effective or total
    z = float(scipy.special.ndtri(1 - ALPHA / 2))
    centre = (share * size + z**2 / 2) / (size + z**2)
    margin = z * math.sqrt(share * (1 - share) * size + z**2 / 4) / (size + z**2)
    return Share(
        count=count,
        share=share,
        low=centre - margin if count else 0.0,
        high=centre + margin if count < total else 1.0,
    )
