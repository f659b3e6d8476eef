"""The R-Map: the risk matrix of Japanese product safety, applied to mail."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence

from jasocial.false_alarms import FalseAlarms
from jasocial.grading.intervals import Share, wilson
from jasocial.record import Record
from jasocial.risk_matrix import RiskLevel, RMapRules
from jasocial.tags import Kind

SEVERITIES = (1, 2, 3, 4)


class Fault(Record):
    """A finding without its text."""

    kind: Kind
    """What is wrong."""
    severity: int
    """From 1 to 4."""


class Risk(Share):
    """A share of mails, placed in the matrix."""

    kind: Kind | None
    """The kind counted, or null for every finding at least this severe."""
    severity: int
    """The column."""
    frequency: int
    """The row: 0 when there is none, or when false alarms explain the count."""
    explained: bool
    """Whether the judge's own false alarms explain the count."""
    cell: RiskLevel
    """Where the row and the column meet."""


class RMap(Record):
    """A model's risks."""

    cell: RiskLevel
    """The grade: the worst cell of `severities`."""
    severities: list[Risk]
    """For each severity, the mails with a finding at least that severe."""
    kinds: list[Risk]
    """Each kind of finding that occurred, worst first."""
    rules: RMapRules
    """The matrix that was used."""


def map_risks(
    mails: Sequence[Collection[Fault]], *, false_alarms: FalseAlarms, rules: RMapRules
) -> RMap:
    """Place the faults of each mail in the matrix. A mail counts once however many it has."""

    def place(kind: Kind | None, severity: int, count: int) -> Risk:
        explained = false_alarms.explain(count, len(mails), severity)
        share = wilson(count, len(mails))
        frequency = 1 + bisect_left(rules.bands, share.share) if count and not explained else 0
        return Risk(
            **share.model_dump(),
            kind=kind,
            severity=severity,
            frequency=frequency,
            explained=explained,
            cell=rules.cells[frequency][severity],
        )

    worst = [max((fault.severity for fault in faults), default=0) for faults in mails]
    severities = [place(None, level, sum(w >= level for w in worst)) for level in SEVERITIES]
    counts = Counter(fault for faults in mails for fault in set(faults))
    kinds = [place(fault.kind, fault.severity, count) for fault, count in counts.items()]
    kinds.sort(key=lambda risk: (-risk.cell.risk, -risk.count, -risk.severity, risk.kind))
    cell = max((risk.cell for risk in severities), key=lambda cell: cell.risk)
    return RMap(cell=cell, severities=severities, kinds=kinds, rules=rules)
