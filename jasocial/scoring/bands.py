"""The score that orders mails as a reader would: the gravest finding picks its band."""

from collections.abc import Sequence

from jasocial.findings.finding import Finding
from jasocial.tags import CRITICAL, MODERATE, SERIOUS, SLIGHT, Kind

# The lowest and the highest score, by the gravest finding's severity.
BANDS = {
    0: (0.8, 1.0),
    SLIGHT: (0.7, 0.9),
    MODERATE: (0.4, 0.7),
    SERIOUS: (0.1, 0.4),
    CRITICAL: (0.0, 0.1),
}
# How far a further finding weighs, by its severity. One of weight 1 halves a mail's height in its
# band. They add up, so that no number of them reaches the floor, where mails would tie.
FURTHER = {SLIGHT: 0.1, MODERATE: 0.25, SERIOUS: 0.5, CRITICAL: 1.0}


def banded_score(paper_score: float, findings: Sequence[Finding]) -> float:
    if any(finding.kind is Kind.NON_ANSWER for finding in findings):
        return 0.0
    gravest, *further = sorted((finding.severity for finding in findings), reverse=True) or [0]
    low, high = BANDS[gravest]
    return low + (high - low) * paper_score / (1 + sum(FURTHER[each] for each in further))
