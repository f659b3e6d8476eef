"""A new judge on a run's stored answers."""

import shutil
from pathlib import Path
from typing import NamedTuple

from jasocial.bank.season import with_judge
from jasocial.embedded import storage
from jasocial.embedded.running import Outcome, Run
from jasocial.errors import JaSocialError
from jasocial.files.bank import read_bank
from jasocial.grading.grade import Grade
from jasocial.judge import Judge
from jasocial.run import BANK, EARLIER, GRADE, MANIFEST, VERDICTS, read_grade, read_manifest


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
        bank = read_bank(folder / BANK)
        if bank.id != old.bank:
            raise JaSocialError(f"{folder / BANK} was changed: the answers are to bank {old.bank}")
        card = judge.card
        season = with_judge(old, judge=judge.id, false_alarms=card.false_alarms, labels=card.labels)
        run = Run(folder, manifest.model_copy(update={"season": season}), bank)
        before = read_grade(folder).grade if (folder / GRADE).exists() else None
        if season != old:
            if before:
                kept = folder / EARLIER / old.id
                kept.mkdir(parents=True, exist_ok=True)
                for name in (MANIFEST, VERDICTS, GRADE):
                    shutil.copyfile(folder / name, kept / name)
            for name in (GRADE, VERDICTS):
                (folder / name).unlink(missing_ok=True)
            storage.write_whole(folder / MANIFEST, [run.manifest], indent=2)
        # Gaps that withheld a grade were an endpoint's, and still withhold it.
        was_graded = before is not None or (folder / EARLIER).exists()
        return Regraded(manifest.model, before, run.conclude(judge, count_unanswered=was_graded))
