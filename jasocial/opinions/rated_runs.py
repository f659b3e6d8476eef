"""An audit of the opinions in run folders."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import get_args

from jasocial.errors import JaSocialError
from jasocial.grading.intervals import tally
from jasocial.opinions.inference import corrected_share
from jasocial.opinions.opinion import Opinion, RaterKind
from jasocial.opinions.panel import Audit, CorrectedShare, RatedMail, panel
from jasocial.opinions.rubric import SENDABLE_FROM
from jasocial.opinions.sample import RunMails, read_run
from jasocial.opinions.store import read_opinions


def audit_runs(folders: Sequence[Path]) -> Audit:
    """Agreement is over all the runs' mails, each once. The corrected share is each run's own."""
    runs, notes = [], []
    standing: dict[object, Opinion] = {}
    for folder in folders:
        run, opinions = read_run(folder), read_opinions(folder)
        current = [opinion for opinion in opinions if opinion.mail in run.mails]
        if stale := len(opinions) - len(current):
            notes.append(f"{folder}: opinions on mails that it no longer has are left out: {stale}")
        if current:
            runs.append((run, {opinion.key for opinion in current}))
        else:
            notes.append(f"{folder} has no opinions: `jasocial review` collects them")
        for opinion in current:
            known = standing.get(opinion.key, opinion)
            standing[opinion.key] = max(opinion, known, key=lambda one: one.given)
    if not runs:
        raise JaSocialError("\n".join(notes))
    judge, *others = sorted({v.judge for run, _ in runs for v in run.verdicts.values()})
    if others:
        raise JaSocialError(
            f"the runs have different judges, {judge} and {others[0]}: "
            "audit them one by one, or `jasocial regrade` them"
        )
    panels = []
    for kind in get_args(RaterKind):
        own = [(run, _rated(run, [standing[k] for k in sorted(keys)], kind)) for run, keys in runs]
        opinions = list(standing.values())
        if rated := {name: m for run, _ in own for name, m in _rated(run, opinions, kind).items()}:
            shares = [_corrected(run, mails) for run, mails in own if mails]
            panels.append(panel(kind, list(rated.values()), shares))
    return Audit(judge=judge, panels=panels, notes=notes)


def _rated(run: RunMails, opinions: Sequence[Opinion], kind: RaterKind) -> dict[str, RatedMail]:
    by_mail = defaultdict(list)
    for opinion in opinions:
        if opinion.rater_kind == kind:
            by_mail[opinion.mail].append(opinion)
    return {
        name: RatedMail(name, mail, run.verdicts[name], by_mail[name], SENDABLE_FROM)
        for name, mail in run.mails.items()
        if name in by_mail
    }


def _corrected(run: RunMails, rated: Mapping[str, RatedMail]) -> CorrectedShare:
    ready = sum(verdict.ready_to_send for verdict in run.verdicts.values())
    differences = [fmean(mail.votes) - mail.verdict.ready_to_send for mail in rated.values()]
    found = corrected_share(ready, len(run.mails), differences)
    # Nobody could send the mail of an unanswered prompt.
    answered = len(run.mails) / run.prompts
    scaled = {end: getattr(found, end) * answered for end in ("mean", "low", "high")}
    reach = max(place for place, name in enumerate(run.mails, 1) if name in rated)
    return CorrectedShare(
        run=str(run.folder),
        judge=tally(ready, run.prompts),
        raters=found.model_copy(update=scaled),
        passed_over=reach - len(rated),
    )
