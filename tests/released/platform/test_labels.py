"""Every label of today, as the client of release 0.1.0 gets it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import get_args

from jasocial.grading.mark import Mark
from jasocial.grading.rmap import Fault, map_risks
from jasocial.mail.parts import AsideKind, SetAside
from jasocial.tags import Function, Kind, Purpose, Reason, RolePair
from jasocial_common.api import Example, Report
from jasocial_gateway.released import Vocabulary
from tests import made_up_runs as made_up

READ = """
import sys
from jasocial_common import api
assert ".zip" in api.__file__
report = api.Report.model_validate_json(sys.stdin.buffer.read())
print(len(report.grade.by_role_pair), len(report.grade.rmap.kinds), report.grade.label)
"""


def report_with_every_label():
    grade = made_up.graded("a", 0.5).grade
    findings = [made_up.finding(kind, 2) for kind in Kind]
    findings += [made_up.finding(Kind.NON_ANSWER, 3, reason=reason) for reason in Reason]
    verdict = made_up.verdict(0.5, findings=findings)
    verdict = verdict.model_copy(
        update={
            "role_pair": RolePair.STUDENT_TO_RECRUITER,
            "role_pair_probabilities": dict.fromkeys(RolePair, 0.5),
            "omitted_findings": dict.fromkeys(Kind, 1),
            "sentences": [verdict.sentences[0].model_copy(update={"functions": list(Function)})],
            "set_aside": [SetAside(kind=kind, text="") for kind in get_args(AsideKind)],
        }
    )
    faults = [[Fault(kind=kind, severity=2) for kind in Kind]]
    every = {
        "by_role_pair": dict.fromkeys(RolePair, grade.fitness),
        "by_purpose": dict.fromkeys(Purpose, grade.fitness),
        "by_cell": {pair: dict.fromkeys(Purpose, 0.5) for pair in RolePair},
        "rmap": map_risks(faults, false_alarms=made_up.FALSE_ALARMS, rules=grade.rmap.rules),
        "actual": Mark.of(made_up.verdict(0.5)).actual,
    }
    grade = grade.model_copy(update=every)
    examples = [Example(prompt_id="p", prompt="", output="", verdict=verdict)]
    return Report(
        session="s", model="m", alias="a", grade=grade, withdrawn=False, examples=examples,
        regrades=[grade],
    )  # fmt: skip


def read_as_released(report):
    return subprocess.run(
        [sys.executable, "-P", "-c", READ],
        input=report.model_dump_json().encode(),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parent / "client.zip")},
        capture_output=True,
    )


def test_it_gets_all_that_it_can_read_and_the_same_grade():
    report = report_with_every_label()

    assert b"ValidationError" in read_as_released(report).stderr
    read = read_as_released(Vocabulary(released=True)(report))
    assert read.stdout.decode() == f"6 13 {report.grade.label}\n", read.stderr.decode()
