"""The ready-to-send share as raters would find it, by prediction-powered inference."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from jasocial.grading.intervals import ALPHA, Estimate

Z = NormalDist().inv_cdf(1 - ALPHA / 2)
# Disagreements imagined in each direction, for the interval alone. A small sample often shows
# none, and its own variance of zero would claim certainty. `benchmarks.opinions` checks it.
IMAGINED = 1.5


def corrected_share(ready: int, mails: int, differences: Sequence[float]) -> Estimate:
    """The judge found `ready` of `mails`. On a random sample of them, each difference is the share
    of a mail's raters who would send it, less 1 if the judge would.

    The sample is part of the mails, so the variance is that of raters reading every mail, plus
    that of the differences for the part which they did not read.
    """
    judged, rated = ready / mails, len(differences)
    share = _on_scale(judged + fmean(differences))
    padded = rated + 2 * IMAGINED
    shift = math.fsum(differences) / padded
    spread = (math.fsum(d**2 for d in differences) + 2 * IMAGINED) / padded - shift**2
    unread = 1 - rated / mails
    # As in Agresti and Coull's interval, a share of 0 or 1 keeps some variance.
    eased = (share * mails + Z**2 / 2) / (mails + Z**2)
    margin = Z * math.sqrt(eased * (1 - eased) / mails + unread * spread / padded)
    return Estimate(
        mean=share, low=_on_scale(share - margin), high=_on_scale(share + margin), mails=rated
    )


def _on_scale(share: float) -> float:
    return min(1.0, max(0.0, share))
