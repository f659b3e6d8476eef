"""The part of a verdict that a grade needs."""

from typing import Self

from jasocial.grading.rmap import Fault
from jasocial.record import Record
from jasocial.scoring.verdict import Layers, Verdict
from jasocial.tags import Function, Honorific, Kind, Reason, Standing


class Rates(Record):
    """Shares of sentences."""

    occupancy: dict[Function, float]
    """By function."""
    honorific_rates: dict[Honorific, float]
    """By honorific."""


class Mark(Record):
    """A verdict without any of the mail's text."""

    judge: str
    """The judge's id."""
    score: float
    """The mail's score."""
    paper_score: float | None = None
    """The paper's score; null from release 0.1.0."""
    layers: Layers
    """The score's parts."""
    faults: list[Fault]
    """Each kind of finding, once."""
    actual: Rates | None
    """The mail's rates; null for a non-answer, whose rates say nothing of a model's style."""
    ideal: Rates | None
    """The ideal rates for its scenario; null for a non-answer."""

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        faults = dict.fromkeys(
            Fault(kind=f.kind, severity=f.severity, reason=f.reason) for f in verdict.findings
        )
        answered = all(fault.kind is not Kind.NON_ANSWER for fault in faults)
        actual = Rates(occupancy=verdict.occupancy, honorific_rates=verdict.honorific_rates)
        ideal = Rates(
            occupancy=verdict.ideal_occupancy, honorific_rates=verdict.ideal_honorific_rates
        )
        return cls(
            judge=verdict.judge,
            score=verdict.score,
            paper_score=verdict.paper_score,
            layers=verdict.layers,
            faults=list(faults),
            actual=actual if answered else None,
            ideal=ideal if answered else None,
        )

    @classmethod
    def unanswered(cls, judge: str, standing: Standing) -> Self:
        severity = Kind.NON_ANSWER.severity(standing)
        return cls(
            judge=judge,
            score=0.0,
            paper_score=0.0,
            layers=Layers(relation=0.0, function=0.0, honorific=0.0),
            faults=[Fault(kind=Kind.NON_ANSWER, severity=severity, reason=Reason.MISSING)],
            actual=None,
            ideal=None,
        )
