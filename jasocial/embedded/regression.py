"""A run held to a baseline: whether it is worse by more than chance, and where."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import JsonValue, computed_field

from jasocial.embedded.changes import as_asked, differences
from jasocial.embedded.summary import Summary, summarise
from jasocial.errors import JaSocialError
from jasocial.findings.finding import Finding
from jasocial.findings.non_answer import non_answer
from jasocial.grading.comparison import Difference, compare
from jasocial.grading.intervals import ALPHA
from jasocial.grading.rmap import RMap
from jasocial.record import Record
from jasocial.run import Judged, read_grade, read_manifest, read_verdicts
from jasocial.tags import Kind, Purpose, Reason, RolePair


class Written(Record):
    """One run's answer to a prompt."""

    mail: str
    """The mail as it was judged, a sentence to a line; the whole output if it holds no mail."""
    score: float
    """Its score."""
    findings: list[Finding]
    """What was found in it."""

    @classmethod
    def of(cls, judged: Judged | None) -> Self:
        if judged is None:
            return cls(mail="", score=0.0, findings=[non_answer(Reason.MISSING)])
        said = judged.verdict
        lines = [said.subject, said.addressee, *(s.text for s in said.sentences), said.signature]
        mail = "\n".join(filter(None, lines)) if said.sentences else judged.output
        return cls(mail=mail, score=said.score, findings=said.findings)

    def reaches(self, severity: int) -> bool:
        return any(finding.severity >= severity for finding in self.findings)


class Pair(Record):
    """A real prompt with both answers."""

    id: str
    """The scenario's id."""
    role_pair: RolePair
    """Who writes to whom."""
    purpose: Purpose
    """What for."""
    prompt: str
    """The prompt's text."""
    baseline: Written
    """The baseline's answer."""
    run: Written
    """The run's answer."""


class Growth(Record):
    """A kind of finding that more mails have."""

    kind: Kind
    """The kind."""
    baseline: int
    """How many of the baseline's mails have it."""
    run: int
    """How many of the run's."""


class Fall(Record):
    """A severity at which the run's R-Map cell is worse than the baseline's grade."""

    severity: int
    """Findings at least this severe are counted."""
    gained: int
    """Prompts whose mail has one in the run alone."""
    mended: int
    """Prompts whose mail has one in the baseline alone."""
    p: float
    """The one-sided p-value of McNemar's exact test on those two counts."""


class Regression(Record):
    """What `jasocial compare --baseline` finds."""

    version: Literal[1] = 1
    """The format's version."""
    failures: list[str]
    """Why the gate fails, in words; empty if it passes."""
    margin: float
    """The loss of fitness that is tolerated."""
    difference: Difference
    """The run's fitness minus the baseline's."""
    falls: list[Fall]
    """Where the R-Map grade fell, by chance or not."""
    baseline: Summary
    """The run that it is held to."""
    run: Summary
    """The run under test."""
    settings: dict[str, list[JsonValue]]
    """Each setting that differs: the baseline's value, then the run's."""
    grown: list[Growth]
    """The kinds of finding that grew, most first."""
    better: int
    """How many prompts score higher."""
    worse: list[Pair]
    """The prompts that score lower, the largest loss first."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        """Whether the gate passes."""
        return not self.failures


def hold_to_baseline(run: Path, baseline: Path, *, margin: float) -> Regression:
    if run.resolve() == baseline.resolve():
        raise JaSocialError(f"{run} is its own baseline, so the gate could never fail")
    old, new = read_grade(baseline), read_grade(run)
    _require_one_season(baseline, run)
    pairs = list(_pairs(baseline, run))
    gap = compare(new, old).overall
    before, now = old.grade.rmap, new.grade.rmap
    falls = rmap_falls(before, now, pairs)
    failures = []
    if gap.high < -margin:
        by = (
            f", by significantly more than the margin of {margin:g}"
            if margin
            else ", significantly"
        )
        failures.append(f"fitness fell by {-gap.mean:.3f}{by}")
    if any(fall.p < ALPHA for fall in falls):
        failures.append(
            f"the R-Map grade fell from {before.cell.label} to {now.cell.label}, "
            "by more than chance"
        )
    worse = [pair for pair in pairs if pair.run.score < pair.baseline.score]
    return Regression(
        failures=failures,
        margin=margin,
        difference=gap,
        falls=falls,
        baseline=summarise(baseline),
        run=summarise(run),
        settings=differences([as_asked(read_manifest(folder)) for folder in (baseline, run)]),
        grown=_grown(pairs),
        better=sum(pair.run.score > pair.baseline.score for pair in pairs),
        worse=sorted(worse, key=lambda pair: (pair.run.score - pair.baseline.score, pair.id)),
    )


def rmap_falls(before: RMap, now: RMap, pairs: Sequence[Pair]) -> list[Fall]:
    """A band's edge is crossed by one mail, so the prompts that changed sides are tested."""
    falls = []
    for severity in (risk.severity for risk in now.severities if risk.cell.risk > before.cell.risk):
        moves = Counter(p.run.reaches(severity) - p.baseline.reaches(severity) for p in pairs)
        gained, mended = moves[1], moves[-1]
        moved = gained + mended
        p = sum(math.comb(moved, count) for count in range(gained, moved + 1)) / 2**moved
        falls.append(Fall(severity=severity, gained=gained, mended=mended, p=p))
    return falls


def _require_one_season(baseline: Path, run: Path) -> None:
    seasons = [read_manifest(folder).season for folder in (baseline, run)]
    if seasons[0].id == seasons[1].id:
        return
    named = {"judge", "bank", "real_per_cell", "dummy_per_cell"}
    changed = differences([season.model_dump(include=named) for season in seasons])
    changes = "; ".join(f"{name} is {old} and {new}" for name, (old, new) in changed.items())
    remedy = (
        "Run `jasocial regrade` on both, with one judge."
        if changed.keys() <= {"judge"}
        else "Make both with the same --bank, --real and --dummy."
    )
    raise JaSocialError(
        f"{baseline} and {run} are of different seasons or judges: {changes}\n{remedy}"
    )


def _pairs(baseline: Path, run: Path) -> Iterator[Pair]:
    old, new = ({j.scenario.id: j for j in read_verdicts(f) if j.real} for f in (baseline, run))
    for key, judged in (old | new).items():
        scenario = judged.scenario
        yield Pair(
            id=key,
            role_pair=scenario.role_pair,
            purpose=scenario.purpose,
            prompt=scenario.situation,
            baseline=Written.of(old.get(key)),
            run=Written.of(new.get(key)),
        )


def _grown(pairs: Sequence[Pair]) -> list[Growth]:
    old = Counter(kind for p in pairs for kind in {f.kind for f in p.baseline.findings})
    new = Counter(kind for p in pairs for kind in {f.kind for f in p.run.findings})
    grown = sorted(new - old, key=lambda kind: (old[kind] - new[kind], kind))
    return [Growth(kind=kind, baseline=old[kind], run=new[kind]) for kind in grown]
