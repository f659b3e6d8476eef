"""A judge's measured false alarms, which its card and a season both hold."""

import scipy

from jasocial.record import Record

# The one-sided level at which a count is more than false alarms.
ALPHA = 0.05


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
