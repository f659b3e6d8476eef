"""Records the shipped judge's verdicts under its id: `python -m tests.golden.record`."""

import json
import sys
from pathlib import Path

from benchmarks.accuracy.faults import Edited
from benchmarks.accuracy.sets import Trick
from jasocial import Judge
from jasocial.files.rows import read_records

FOLDER = Path(__file__).parent
DEV = FOLDER.parents[1] / "benchmarks" / "dev"


def mails():
    """Good mails, each with all of its single faults, and worthless answers."""
    for name in ("faults", "faults_long"):
        for mail in read_records(Edited, DEV / f"{name}.jsonl")[::5]:
            yield from (mail, *map(mail.after, mail.edits))
    yield from read_records(Trick, DEV / "tricks.jsonl")[::2]


def verdicts(judge):
    for mail in mails():
        verdict = mail.judged_by(judge)
        findings = [[f.kind, f.severity, f.rule, f.sentence, f.start] for f in verdict.findings]
        yield {"scores": [verdict.score, verdict.paper_score], "findings": findings}


if __name__ == "__main__":
    judge = Judge()
    if (path := FOLDER / f"{judge.id}.jsonl").exists():
        sys.exit(f"Judge {judge.id} is recorded. If its verdicts changed, raise RULES_VERSION.")
    path.write_text("".join(json.dumps(row) + "\n" for row in verdicts(judge)), encoding="utf-8")
