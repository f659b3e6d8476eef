"""The mails that raters see, and which of a run's are drawn."""

import hashlib
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jasocial.mail.aside import Aside
from jasocial.mail.characters import visible_text
from jasocial.mail.reasoning import without_reasoning
from jasocial.run import read_grade, read_verdicts
from jasocial.scoring.verdict import Verdict
from jasocial.tags import Purpose, RolePair


class BlindMail(NamedTuple):
    """All that a rater sees. It names no model and holds no verdict."""

    role_pair: RolePair
    purpose: Purpose | None
    situation: str
    text: str

    @property
    def id(self) -> str:
        """The same mail has one id in every run. The letter keeps Excel from seeing a number."""
        return f"m{_digest(*self)[:12]}"


class RunMails(NamedTuple):
    """A run's answers to its real prompts, in the order in which they are drawn."""

    folder: Path
    mails: dict[str, BlindMail]
    verdicts: dict[str, Verdict]
    prompts: int
    """How many real prompts it has, answered or not."""

    def first(self, size: int) -> "RunMails":
        """Its sample of this size."""
        return self._replace(mails=dict(islice(self.mails.items(), size)))


def without_thoughts(output: str) -> str:
    """Reasoning is long, and gives the model away. The rest stays, so raters check extraction."""
    return without_reasoning(visible_text(output), Aside()).strip()


def read_run(folder: Path) -> RunMails:
    """The order is a digest of the prompt alone, so it is blind to the mail and its verdict.

    Runs of a season therefore give the same prompts, and a larger sample holds a smaller one.
    """
    run = RunMails(folder, {}, {}, read_grade(folder).grade.mails)
    real = (judged for judged in read_verdicts(folder) if judged.real)
    for judged in sorted(real, key=lambda judged: _digest("review", judged.scenario.situation)):
        asked = judged.scenario
        text = without_thoughts(judged.output)
        mail = BlindMail(asked.role_pair, asked.purpose, asked.situation, text)
        run.mails[mail.id], run.verdicts[mail.id] = mail, judged.verdict
    return run


def draw_sample(samples: Iterable[RunMails]) -> list[BlindMail]:
    """The mails of all the samples, shuffled together by their ids. A shared mail comes once."""
    drawn = {mail for run in samples for mail in run.mails.values()}
    return sorted(drawn, key=lambda mail: mail.id)


def _digest(*parts: str | None) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
