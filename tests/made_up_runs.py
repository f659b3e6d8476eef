"""Grades and run folders from made-up verdicts, so a page's test knows what it must show."""

import random
from datetime import UTC, datetime

from jasocial import run
from jasocial.bank.cell import PAPER_CELLS
from jasocial.bank.deal import deal
from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import make_season
from jasocial.false_alarms import FalseAlarms
from jasocial.findings.finding import Finding
from jasocial.grading.grade import grade
from jasocial.grading.mark import Mark
from jasocial.layers.sentence import Sentence
from jasocial.scoring.verdict import Layers, Verdict
from jasocial.tags import Function, Honorific, RolePair

BANK = Bank.of(
    Scenario(id=f"{cell.role_pair}-{cell.purpose}-{n}", situation=f"{cell.role_pair.ja}の{cell.purpose.ja}、その{n}", **dict(cell))
    for cell in PAPER_CELLS
    for n in range(5)
)  # fmt: skip
# One good mail in fifty gets a slight finding.
FALSE_ALARMS = FalseAlarms(mails=500, counts=(10, 0, 0, 0))


def verdict(score, *, text="資料を送ります。", findings=(), spans=()):
    sentence = Sentence(
        text=text, functions=["notice"], moves=["statement"], exchanged=["information"],
        roles=["give"], honorifics=["polite"], spans=spans,
    )  # fmt: skip
    return Verdict(
        judge="made-up", score=score, layers=Layers(relation=score, function=score, honorific=score),
        standing=None, role_pair=RolePair.EMPLOYEE_TO_BOSS,
        standing_probabilities={}, role_pair_probabilities={},
        occupancy=dict.fromkeys(Function, 0.2), honorific_rates=dict.fromkeys(Honorific, 0.5),
        ideal_occupancy=dict.fromkeys(Function, 0.1), ideal_honorific_rates=dict.fromkeys(Honorific, 0.4),
        sentences=[sentence], findings=findings, subject=text, addressee="", signature="", set_aside=[],
    )  # fmt: skip


def finding(kind, severity, **where):
    return Finding(kind=kind, severity=severity, why_en="Why.", why_ja="理由。", **where)


def play(alias, level, *, faults=(), secret="s", size=1, text="資料を送ります。"):
    """A model that scores about `level`. `faults` holds (kind, the mails' numbers)."""
    season = make_season(
        BANK, judge="made-up", false_alarms=FALSE_ALARMS, secret=secret,
        real_per_cell=size, dummy_per_cell=0,
    )  # fmt: skip
    cards, noise = deal(season, BANK, secret=secret, session="one"), random.Random(alias)
    mails = []
    for number, card in enumerate(cards):
        standing = card.scenario.role_pair.standing
        findings = [
            finding(kind, kind.severity(standing), sentence=0, text=text, suggestion=text)
            for kind, numbers in faults
            if number in numbers
        ]
        said = verdict(level + noise.uniform(-0.05, 0.05), text=text, findings=findings)
        mails.append(
            run.Judged(
                scenario=card.scenario, real=True, output=text, truncated=False, verdict=said
            )
        )
    marks = {c.key.prompt_id: Mark.of(mail.verdict) for c, mail in zip(cards, mails, strict=True)}
    return season, mails, grade(season, [card.key for card in cards], marks, alias=alias)


def graded(alias, level, **how):
    return play(alias, level, **how)[2]


def write_run(folder, model, alias, level, **how):
    season, mails, result = play(alias, level, **how)
    manifest = run.Manifest(
        jasocial="0.1.0", started=datetime.now(UTC), model=model, alias=alias,
        settings={"model": model}, season=season,
    )  # fmt: skip
    folder.mkdir(parents=True)
    (folder / run.MANIFEST).write_text(manifest.model_dump_json(), "utf-8")
    (folder / run.VERDICTS).write_text("".join(m.model_dump_json() + "\n" for m in mails), "utf-8")
    # Renamed into place, since a page may be reading.
    (folder / "part").write_text(result.model_dump_json(), "utf-8")
    (folder / "part").rename(folder / run.GRADE)
    return folder
