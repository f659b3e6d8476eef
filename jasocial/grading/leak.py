"""The operator's check for a leaked split."""

from collections.abc import Mapping, Sequence

from jasocial.bank.deal import Key
from jasocial.grading.intervals import ALPHA, Sample, sample
from jasocial.grading.mark import Mark
from jasocial.record import Record


class LeakCheck(Record):
    """Real against dummy prompts. It would help a participant to probe, so it is for operators."""

    real: float
    """The mean score on real prompts."""
    dummy: float
    """The mean score on dummies."""
    p: float
    """The p-value of Welch's one-sided test, within cells, that the real score is higher."""
    flagged: bool
    """Whether `p` is under 5%, as it is by chance for one honest session in twenty."""


def check_leak(keys: Sequence[Key], marks: Mapping[str, Mark]) -> LeakCheck | None:
    """Compare the two kinds, if the season has dummies. An unanswered prompt scores 0."""
    if all(key.real for key in keys):
        return None
    real, dummy = (
        sample(
            (key.cell, marks[key.prompt_id].score if key.prompt_id in marks else 0.0)
            for key in keys
            if key.real is kind
        )
        for kind in (True, False)
    )
    # A side with one mail has no known spread, and so neither has the gap.
    variances = real.variances + dummy.variances if real.variances and dummy.variances else []
    p = Sample(real.mean - dummy.mean, len(keys), variances).p_above_zero
    return LeakCheck(real=real.mean, dummy=dummy.mean, p=p, flagged=p < ALPHA)
