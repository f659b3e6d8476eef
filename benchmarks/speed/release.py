"""One judge process: against release 0.1.0, on one prompt's many answers, and at its slowest."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.accuracy.sets import read_set
from benchmarks.speed.workload import Figures, Workload
from jasocial.bank.scenario import MAX_SITUATION_CHARACTERS
from jasocial.card import Labels
from jasocial.judge import MAX_OUTPUT_BYTES
from jasocial.mail.extract import MAX_SENTENCES
from jasocial_training.false_alarms import GoodMail

RELEASE = "e7e20fb"
ROOT = Path(__file__).parents[2]
CORPUS_MAILS = 400
# A group of this size is usual when a reward ranks one prompt's answers.
ANSWERS_A_PROMPT = 16
UTF8_BYTES = 3

Row = Mapping[str, object]


class Timing(NamedTuple):
    seconds: list[float]
    megabytes: float

    @property
    def a_mail(self) -> float:
        return fmean(self.seconds)


def measure(workload: Workload) -> Figures:
    paper = Labels()
    long = [
        mail
        for mail in read_set(GoodMail, "faults")
        if mail.role_pair in paper.role_pairs and mail.purpose in paper.purposes
    ]
    mails = [*map(GoodMail.of, workload.mails[:CORPUS_MAILS]), *long]
    rows = [mail.model_dump(mode="json", exclude_defaults=True) for mail in mails]
    yield "mails", f"{len(rows)}, of {fmean(len(mail.email) for mail in mails):.0f} characters"
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", RELEASE, "jasocial"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        turns = [
            (_time(rows, Path(old), None), _time(rows, ROOT, workload.judge))
            for _ in range(workload.repeats)
        ]
    for name, timings in zip(("release", "this judge"), zip(*turns, strict=True), strict=True):
        times = ", ".join(f"{1000 * timing.a_mail:.1f}" for timing in timings)
        yield name, f"{times} ms a mail; {max(timing.megabytes for timing in timings):.0f} MB"
    yield "against the release", f"{median(old.a_mail / new.a_mail for old, new in turns):.2f}"
    yield "many answers to one prompt", f"{_grouped(rows, workload):.2f}"
    ordinary = median(new.a_mail for _, new in turns)
    worst = _worst_cases([s.text for mail in workload.mails for s in mail.sentences])
    timing = _time(list(worst.values()), ROOT, workload.judge)
    for name, seconds in zip(worst, timing.seconds, strict=True):
        yield name, f"{seconds:.2f} s; {seconds / ordinary:.0f} ordinary mails"
    yield "memory after those", f"{timing.megabytes:.0f} MB"


def _grouped(rows: Sequence[Row], workload: Workload) -> float:
    """Answers to one prompt, against as many prompts. Each answer keeps a random half of its
    mail's lines, and rewords the rest, so that the two sides do like work."""
    chance = random.Random(0)

    def another(row: Row, number: int) -> Row:
        lines = str(row["email"]).splitlines()
        said = [x.replace("。", f"（{number}）。") if chance.random() < 0.5 else x for x in lines]
        return {**row, "email": "\n".join(said)}

    apart = [another(row, number % ANSWERS_A_PROMPT) for number, row in enumerate(rows)]
    together = [another(r, n) for r in rows[::ANSWERS_A_PROMPT] for n in range(ANSWERS_A_PROMPT)]
    return median(
        _time(apart, ROOT, workload.judge).a_mail / _time(together, ROOT, workload.judge).a_mail
        for _ in range(workload.repeats)
    )


def _worst_cases(sentences: Sequence[str]) -> dict[str, Row]:
    room = MAX_OUTPUT_BYTES // UTF8_BYTES
    prose = ("".join(sentences) * 2)[:room]
    clauses = prose.translate(str.maketrans("。！？", "、、、"))
    long = room // MAX_SENTENCES
    dates = [f"{n % 12 + 1}月{n % 28 + 1}日の{n % 24}時に{n},500円" for n in range(room // 20)]
    mails = {
        "the longest sentences": "".join(
            f"{clauses[n : n + long - 1]}。" for n in range(0, room - long, long)
        ),
        "one endless sentence": clauses,
        "endless notes": f"佐藤様\n承知しました。\n\n---\n【ポイント】\n{prose}"[:room],
        "the longest mail that is judged whole": "".join(
            f"{clauses[n * 95 :][:95]}。" for n in range(MAX_SENTENCES)
        ),
        "dates and sums": "".join(
            f"{'、'.join(dates[n::MAX_SENTENCES][:5])}です。" for n in range(MAX_SENTENCES)
        ),
    }
    asked = (prose[:2000] + "、".join(dates[::-1]))[:MAX_SITUATION_CHARACTERS]
    return {
        name: {"email": mail, "role_pair": "employee_to_boss", "situation": f"{n}{asked[1:]}"}
        for n, (name, mail) in enumerate(mails.items())
    }


def _time(rows: Sequence[Row], source: Path, judge: Path | None) -> Timing:
    command = [sys.executable, str(Path(__file__).with_name("timer.py"))]
    printed = subprocess.check_output(
        [*command, *([str(judge)] if judge else [])],
        input=json.dumps(rows).encode(),
        env=os.environ | {"PYTHONPATH": str(source), "PYTHONSAFEPATH": "1"},
    )
    return Timing(**json.loads(printed))
