"""The operator's check for a leaked split."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from scipy.special import stdtr

from jasocial.bank.deal import Key
from jasocial.grading.intervals import ALPHA, standard_error
from jasocial.grading.mark import Mark
from jasocial.record import Record


class LeakCheck(Record):
    """Real against dummy prompts. It would help a participant to probe, so it is for operators."""

    real: float
    """The mean score on real prompts."""
    dummy: float
    """The mean score on dummies."""
    p: float
    """The p-value of Welch's one-sided test that the real score is higher."""
    flagged: bool
    """Whether `p` is under 5%, as it is by chance for one honest session in twenty."""


def check_leak(keys: Sequence[Key], marks: Mapping[str, Mark]) -> LeakCheck | None:
    """Compare the two kinds, if the season has dummies. An unanswered prompt scores 0."""
    real, dummy = (
        [marks[k.prompt_id].score if k.prompt_id in marks else 0.0 for k in keys if k.real is kind]
        for kind in (True, False)
    )
    if not dummy:
        return None
    gap = fmean(real) - fmean(dummy)
    a, b = standard_error(real) ** 2, standard_error(dummy) ** 2
    if a**2 + b**2 == 0:
        p = 0.0 if gap > 0 else 1.0
    else:
        freedom = (a + b) ** 2 / (a**2 / (len(real) - 1) + b**2 / (len(dummy) - 1))
        p = float(stdtr(freedom, -gap / math.sqrt(a + b)))
    return LeakCheck(real=fmean(real), dummy=fmean(dummy), p=p, flagged=p < ALPHA)
