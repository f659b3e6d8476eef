"""Measures of agreement. Each is None where the data can't give it."""

import math
from collections.abc import Iterable, Sequence
from statistics import correlation, fmean, variance

import scipy

from jasocial.grading.intervals import Estimate
from jasocial.opinions.inference import Z

# Fisher's interval divides by three less than the number of mails.
FEWEST_RANKED = 4


def ranks(values: Sequence[float]) -> list[float]:
    """Ties share their mean rank."""
    return [float(rank) for rank in scipy.stats.rankdata(values)]


def rank_agreement(scores: Sequence[float], ratings: Sequence[float]) -> Estimate | None:
    """Spearman's rho, with Fisher's interval on Bonett and Wright's variance."""
    mails = len(scores)
    if mails < FEWEST_RANKED or len(set(scores)) == 1 or len(set(ratings)) == 1:
        return None
    rho = correlation(ranks(scores), ranks(ratings))
    # A perfect order would have no interval, so it gets that of one swapped pair of neighbours.
    nearly = 1 - 12 / (mails * (mails**2 - 1))
    centre = math.atanh(max(-nearly, min(nearly, rho)))
    margin = Z * math.sqrt((1 + rho**2 / 2) / (mails - 3))
    low, high = math.tanh(centre - margin), math.tanh(centre + margin)
    return Estimate(mean=rho, low=min(low, rho), high=max(high, rho), mails=mails)


def kappa(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """Cohen's: agreement beyond what the two sides' shares give by chance."""
    if len({answer for pair in pairs for answer in pair}) < 2:
        return None
    first, second = (fmean(side) for side in zip(*pairs, strict=True))
    chance = first * second + (1 - first) * (1 - second)
    return (fmean(a == b for a, b in pairs) - chance) / (1 - chance)


def alpha(by_mail: Iterable[Sequence[float]]) -> float | None:
    """Krippendorff's, on an interval scale. Raters need not have rated the same mails."""
    shared = [values for values in by_mail if len(values) > 1]
    pooled = [value for values in shared for value in values]
    if len(shared) < 2 or len(set(pooled)) < 2:
        return None
    within = math.fsum(len(values) * variance(values) for values in shared) / len(pooled)
    return 1 - within / variance(pooled)
