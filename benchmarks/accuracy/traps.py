"""Model-written answers to the public banks: careful ones, fallen ones and first drafts."""

from pathlib import Path
from statistics import fmean

from benchmarks.accuracy.sets import Figures, rate
from jasocial.bank.scenario import JOINED, Bank, Scenario
from jasocial.bank.traps import Trap
from jasocial.files.rows import read_records
from jasocial.judge import Judge
from jasocial.record import Record
from jasocial.scoring.verdict import Verdict


class Reply(Record):
    """An answer to the public scenario with this id."""

    id: str
    email: str


def judged(judge: Judge, path: Path) -> list[tuple[Scenario, Verdict]]:
    asked = {scenario.id: scenario for scenario in Bank.public(JOINED).scenarios}
    return [(asked[r.id], judge.judge(r.email, asked[r.id])) for r in read_records(Reply, path)]


def traps(judge: Judge, folder: Path) -> Figures:
    """A fall is found when a finding belongs to its trap."""
    fallen = [
        (scenario.trap, scenario.trap.caught(finding.kind for finding in verdict.findings))
        for scenario, verdict in judged(judge, folder / "hard_fallen.jsonl")
        if scenario.trap
    ]
    yield "falls into a trap, found", rate([found for _, found in fallen])
    for trap in Trap:
        yield f"  {trap}", rate([found for own, found in fallen if own is trap])
    for path in sorted((*folder.glob("*_careful.jsonl"), *folder.glob("*_quick.jsonl"))):
        verdicts = [verdict for _, verdict in judged(judge, path)]
        ready = rate([verdict.ready_to_send for verdict in verdicts])
        yield path.stem, f"{ready} ready to send; mean score {fmean(v.score for v in verdicts):.3f}"
