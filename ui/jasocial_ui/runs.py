"""Run folders as a source."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from jasocial.errors import JaSocialError
from jasocial.grading.comparison import Comparison, compare, rank
from jasocial.grading.grade import Graded
from jasocial.run import (
    GRADE,
    Judged,
    Manifest,
    find_runs,
    read_grade,
    read_manifest,
    read_verdicts,
)
from jasocial_ui.board import Board, line_up
from jasocial_ui.listing import Listing, called
from jasocial_ui.palette import Palette

log = logging.getLogger("jasocial_ui")


@dataclass(frozen=True)
class Run:
    """A folder that has a grade."""

    folder: Path
    manifest: Manifest
    graded: Graded


class Survey(NamedTuple):
    """What the folders hold at one moment."""

    seasons: dict[str, dict[str, Run]]
    """The graded runs by season, newest first, and by alias."""
    ungraded: list[Path]
    damaged: list[str]
    """For each folder that is left out, why."""


class Runs:
    """Run folders, or folders of them. They are read anew each time, so new grades appear."""

    def __init__(self, paths: Sequence[Path], *, reveal: bool) -> None:
        self._paths = paths
        self._reveal = reveal
        self._palette = Palette()
        self._latest = Survey({}, [], [])

    def survey(self) -> Survey:
        found, runs = Survey({}, [], []), []
        for folder in find_runs(self._paths):
            try:
                manifest = read_manifest(folder)
                if (folder / GRADE).is_file():
                    runs.append(Run(folder, manifest, read_grade(folder)))
                else:
                    found.ungraded.append(folder)
            except (JaSocialError, OSError) as error:
                found.damaged.append(str(error))
        for run in sorted(runs, key=lambda run: run.manifest.started, reverse=True):
            grade = run.graded.grade
            twin = found.seasons.setdefault(grade.season, {}).setdefault(grade.alias, run)
            if twin.graded != run.graded:
                found.damaged.append(
                    f"{run.folder} has the alias {grade.alias}, like the newer {twin.folder}, "
                    "but another grade"
                )
        return found

    def board(self, season: str | None) -> Board:
        seasons, ungraded, damaged = found = self.survey()
        for cause in sorted(set(damaged) - set(self._latest.damaged)):
            log.warning("A run is left out: %s", cause)
        self._latest = found
        listings = [_listing(list(runs.values())) for runs in seasons.values()]
        shown = called(listings, season) or next(iter(listings), None)
        runs = seasons[shown.id] if shown else {}
        names = {alias: run.manifest.model for alias, run in runs.items()} if self._reveal else None
        return Board(
            season=shown,
            seasons=listings,
            models=line_up(rank(run.graded for run in runs.values()), self._palette, names=names),
            ungraded=len(ungraded),
            damaged=len(damaged),
        )

    def compare(self, season: str, first: str, second: str) -> Comparison:
        return compare(*(run.graded for run in self.find(season, first, second)))

    def mails(self, season: str, alias: str) -> list[Judged]:
        """Every verdict of a run, worst first."""
        (run,) = self.find(season, alias)
        return sorted(read_verdicts(run.folder), key=_badness)

    def find(self, season: str, *aliases: str) -> list[Run]:
        """Runs of the latest board. A report compares many pairs, so nothing is read again."""
        runs = self._latest.seasons.get(season, {})
        if gone := set(aliases) - set(runs):
            raise JaSocialError(f"the run of {min(gone)} was removed or regraded just now")
        return [runs[alias] for alias in aliases]


def _listing(newest_first: Sequence[Run]) -> Listing:
    latest = newest_first[0].manifest
    return Listing(latest.season, f"{latest.started:%Y-%m-%d}", "local", len(newest_first))


def _badness(mail: Judged) -> tuple[int, float]:
    """Severity first: by the score of release 0.1.0, an insult would be pages down."""
    worst = max((finding.severity for finding in mail.verdict.findings), default=0)
    return -worst, mail.verdict.score
