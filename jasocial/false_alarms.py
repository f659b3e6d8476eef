"""A judge's measured false alarms, which its card and a season both hold."""

import math

from jasocial.record import Record

# The one-sided level at which a count is more than false alarms.
ALPHA = 0.05
# A judge measured on fewer mails is taken as measured on this many, at the same rate. The doubt
# in a handful of mails would otherwise excuse a writer who fails one mail in ten.
LEAST_MEASURED = 200


class FalseAlarms(Record):
    """How often a judge objects to good mails that it never saw."""

    mails: int
    """How many good mails were judged."""
    counts: tuple[int, int, int, int]
    """How many got a finding of at least severity 1, 2, 3 and 4."""

    def explain(self, count: int, total: int, severity: int) -> bool:
        """Whether a flawless writer could get this count.

        Fisher's one-sided exact test, since the measured rate is a sample too: none in 600 is not
        a rate of zero.
        """
        if not count or not self.mails:
            return False
        good = max(self.mails, LEAST_MEASURED)
        alarms = round(self.counts[severity - 1] * good / self.mails)
        found = count + alarms
        ways = _log_choose(total + good, found)
        p = math.fsum(
            math.exp(_log_choose(total, ours) + _log_choose(good, found - ours) - ways)
            for ours in range(count, min(found, total) + 1)
        )
        return p >= ALPHA


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
