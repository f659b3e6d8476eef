"""Means and shares with their 95% intervals."""

import math
import statistics
from collections.abc import Sequence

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


def standard_error(values: Sequence[float]) -> float:
    mean = statistics.fmean(values)
    squares = math.fsum((value - mean) ** 2 for value in values)
    return math.sqrt(squares / (len(values) - 1) / len(values))


def estimate(values: Sequence[float], *, floor: float = 0.0) -> Estimate:
    """Student's t interval of two or more values, cut to the scale that runs from `floor` to 1.

    Sums are exact, so the order in which verdicts arrived can't change a grade.
    """
    mean = statistics.fmean(values)
    margin = float(scipy.special.stdtrit(len(values) - 1, 1 - ALPHA / 2)) * standard_error(values)
    return Estimate(
        mean=mean, low=max(floor, mean - margin), high=min(1.0, mean + margin), mails=len(values)
    )


def wilson(count: int, total: int) -> Share:
    z = float(scipy.special.ndtri(1 - ALPHA / 2))
    centre = (count + z**2 / 2) / (total + z**2)
    margin = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return Share(
        count=count,
        share=count / total,
        low=centre - margin if count else 0.0,
        high=centre + margin if count < total else 1.0,
    )
