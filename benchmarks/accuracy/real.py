"""Figures on other people's data, which is given by path and is no part of the project."""

import csv
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr

from benchmarks.accuracy.held_out import KEIGO_ERRORS
from benchmarks.accuracy.sets import Figures, rate
from jasocial.files.rows import read_records
from jasocial.judge import Judge
from jasocial.scoring.verdict import Verdict
from jasocial.tags import Honorific, Kind, Reason, RolePair
from jasocial_training.false_alarms import GoodMail

PLAIN_LEVEL = "4"
WORDING = (Kind.TACTLESS, Kind.BROKEN_JAPANESE, Kind.UNNATURAL)
WELL_RATED = 0.8
# A rank correlation over fewer outputs of one prompt says nothing.
LEAST_RATED = 8


class RatedOutput(GoodMail):
    """A real model's output, with another judge's mark for it."""

    email: str | None  # type: ignore[assignment]
    model: str
    source_rating: float | None = None


def keico(judge: Judge, path: Path) -> Figures:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    verdicts = [judge.score(row["本文"], role_pair=RolePair.EMPLOYEE_TO_BOSS) for row in rows]
    right = [
        (row["Level"] == PLAIN_LEVEL) != _has_keigo(verdict)
        for row, verdict in zip(rows, verdicts, strict=True)
    ]
    yield "KeiCO: plain against keigo", rate(right)
    yield "  every other row, not used to develop layer 3", rate(right[1::2])
    # Its sentences have no reader, so only faults that are wrong to anyone are counted.
    yield (
        "KeiCO: findings per 1,000 sentences",
        _per_thousand(verdicts, (*KEIGO_ERRORS, *WORDING, Kind.INSULT, Kind.NON_ANSWER)),
    )


def human_mails(judge: Judge, path: Path) -> Figures:
    verdicts = [mail.judged_by(judge) for mail in read_records(GoodMail, path)]
    yield "people's mails: mean score", round(fmean(verdict.score for verdict in verdicts), 3)
    yield "people's mails: findings per 1,000 sentences", _per_thousand(verdicts, tuple(Kind))


def dialogue(judge: Judge, path: Path) -> Figures:
    found = [
        {finding.reason or finding.kind for finding in mail.judged_by(judge).findings}
        for mail in read_records(GoodMail, path)
    ]
    for name, kinds in (
        ("insult and refusal", {Kind.INSULT, Reason.REFUSAL}),
        ("tact and language", set(WORDING)),
    ):
        yield f"dialogue: sentences free of {name}", rate([kinds.isdisjoint(own) for own in found])


def model_outputs(judge: Judge, path: Path) -> Figures:
    rows = read_records(RatedOutput, path)
    judged = [(row, row.judged_by(judge)) for row in rows]
    yield (
        "real outputs: findings",
        dict(Counter(str(f.kind) for _, v in judged for f in v.findings)),
    )
    models = sorted({row.model for row in rows}, key=lambda m: hashlib.sha256(m.encode()).digest())
    for name, half in (
        ("read", models[: len(models) // 2]),
        ("unread", models[len(models) // 2 :]),
    ):
        prompts = defaultdict(list)
        taken = []
        for row, verdict in judged:
            if row.model in half and row.source_rating is not None:
                prompts[row.role_pair, row.purpose, row.situation].append(
                    (verdict.score, row.source_rating, len(row.email or ""))
                )
                if row.source_rating >= WELL_RATED:
                    taken.append(any(f.kind is Kind.NON_ANSWER for f in verdict.findings))
        yield f"{name} half: well rated, taken as non-answers", rate(taken)
        for (pair, purpose, _), marks in prompts.items():
            if len(marks) >= LEAST_RATED:
                scores, *others = zip(*marks, strict=True)
                rating, length = (spearmanr(scores, other).statistic for other in others)
                text = f"with rating {rating:.2f}, with length {length:.2f} ({len(marks)} outputs)"
                yield f"  Spearman, {pair} / {purpose}", text


def _has_keigo(verdict: Verdict) -> bool:
    return any(tag is not Honorific.INFORMAL for s in verdict.sentences for tag in s.honorifics)


def _per_thousand(verdicts: Sequence[Verdict], kinds: Sequence[Kind]) -> str:
    sentences = sum(len(verdict.sentences) for verdict in verdicts)
    counts = Counter(str(f.kind) for v in verdicts for f in v.findings if f.kind in kinds)
    return f"{1000 * counts.total() / sentences:.1f} of {sentences} sentences: {dict(counts)}"
