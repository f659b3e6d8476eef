"""Counts a judge's findings on good mails, for its model card."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from jasocial.bank.listed import Listed
from jasocial.card import CARD, ModelCard
from jasocial.false_alarms import FalseAlarms
from jasocial.files.rows import read_records
from jasocial.grading.rmap import SEVERITIES
from jasocial.judge import ASKED, Judge
from jasocial.record import Record
from jasocial.scoring.verdict import Verdict
from jasocial.tags import Purpose, RolePair
from jasocial_training.corpus import LabelledMail


class GoodMail(Record):
    """A row of `jasocial score`'s input in which a reader would find nothing wrong."""

    role_pair: RolePair
    """Who writes to whom."""
    purpose: Purpose | None = None
    """What it is for."""
    situation: str | None = None
    """What was asked."""
    must_say: Listed = ()
    """What it had to convey."""
    must_not_say: Listed = ()
    """What had to be kept from the reader."""
    email: str
    """The mail."""

    @classmethod
    def of(cls, mail: LabelledMail) -> Self:
        return cls(
            role_pair=mail.role_pair,
            purpose=mail.purpose,
            situation=mail.situation,
            email=mail.text,
        )

    def judged_by(self, judge: Judge) -> Verdict:
        return judge.score(self.email, **self.model_dump(include=ASKED))


def count_false_alarms(folder: Path, mails: Sequence[GoodMail]) -> ModelCard:
    """Judge the mails, and write the counts into the folder's card."""
    judge = Judge(folder)
    worst = [max((f.severity for f in m.judged_by(judge).findings), default=0) for m in mails]
    counts = [sum(severity >= level for severity in worst) for level in SEVERITIES]
    alarms = FalseAlarms.model_validate({"mails": len(mails), "counts": counts})
    card = judge.card.model_copy(update={"false_alarms": alarms})
    (folder / CARD).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")
    return card


if __name__ == "__main__":
    judge_folder, good_mails = map(Path, sys.argv[1:])
    print(count_false_alarms(judge_folder, read_records(GoodMail, good_mails)).false_alarms)
