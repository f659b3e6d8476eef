"""A new judge on a run's stored answers."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import with_judge
from jasocial.embedded import storage
from jasocial.embedded.running import Outcome, Run
from jasocial.errors import JaSocialError
from jasocial.grading.grade import Grade
from jasocial.judge import Judge
from jasocial.run import (
    BANK,
    EARLIER,
    GRADE,
    MANIFEST,
    VERDICTS,
    read_grade,
    read_lines,
    read_manifest,
)


class Regraded(NamedTuple):
    model: str
    before: Grade | None
    outcome: Outcome


def regrade_run(folder: Path, judge: Judge) -> Regraded:
    """Judge again. The grade of another judge is kept under `earlier/`, with its verdicts."""
    read_manifest(folder)  # So that no lock file is left in a folder that is not ours.
    with storage.locked(folder):
        manifest = read_manifest(folder)
        old = manifest.season
        bank = _stored_bank(folder / BANK, old.bank)
        card = judge.card
        season = with_judge(old, judge=judge.id, false_alarms=card.false_alarms, labels=card.labels)
        run = Run(folder, manifest.model_copy(update={"season": season}), bank)
        before = read_grade(folder).grade if (folder / GRADE).exists() else None
        if before and season != old:
            storage.copy_files(folder, folder / EARLIER / old.id, (VERDICTS, GRADE, MANIFEST))
        # Gaps that withheld a grade were an endpoint's, and still withhold it.
        was_graded = before is not None or (folder / EARLIER).exists()
        return Regraded(manifest.model, before, run.conclude(judge, count_unanswered=was_graded))


def _stored_bank(path: Path, bank_id: str) -> Bank:
    """Not read as a user's file: a later release may ask more of those than this one passed."""
    with suppress(ValidationError):
        if (bank := Bank.of(read_lines(Scenario, path))).id == bank_id:
            return bank
    raise JaSocialError(f"{path} was changed: the answers are to bank {bank_id}")
