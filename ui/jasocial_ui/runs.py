"""Run folders as a source."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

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
from jasocial_ui.board import Board, line_up, season_title
from jasocial_ui.palette import Palette


@dataclass(frozen=True)
class Run:
    """A folder that has a grade."""

    folder: Path
    manifest: Manifest
    graded: Graded


class Runs:
    """Run folders, or folders of them. They are read anew each time, so new grades appear."""

    def __init__(self, paths: Sequence[Path], *, reveal: bool) -> None:
        self._paths = paths
        self._reveal = reveal
        self._palette = Palette()

    def ungraded(self) -> list[Path]:
        return [folder for folder in find_runs(self._paths) if not (folder / GRADE).is_file()]

    def seasons(self) -> dict[str, dict[str, Run]]:
        """The graded runs by season, newest first, and by alias."""
        manifests = {folder: read_manifest(folder) for folder in find_runs(self._paths)}
        runs = [
            Run(folder, manifest, read_grade(folder))
            for folder, manifest in manifests.items()
            if (folder / GRADE).is_file()
        ]
        seasons: dict[str, dict[str, Run]] = {}
        for run in sorted(runs, key=lambda run: run.manifest.started, reverse=True):
            grade = run.graded.grade
            twin = seasons.setdefault(grade.season, {}).setdefault(grade.alias, run)
            if twin.graded != run.graded:
                raise JaSocialError(
                    f"{twin.folder} and {run.folder} have different grades under one alias, "
                    f"{grade.alias}: leave one of them out"
                )
        return seasons

    def board(self, season: str | None) -> Board:
        seasons = self.seasons()
        if not seasons:
            return Board(ungraded=len(self.ungraded()))
        if season is None or season not in seasons:
            season = next(iter(seasons))
        runs = seasons[season]
        names = {alias: run.manifest.model for alias, run in runs.items()} if self._reveal else None
        return Board(
            season=season,
            seasons={
                key: season_title(key, f"{max(r.manifest.started for r in held.values()):%Y-%m-%d}")
                for key, held in seasons.items()
            },
            models=line_up(rank(run.graded for run in runs.values()), self._palette, names=names),
            ungraded=len(self.ungraded()),
        )

    def compare(self, season: str, first: str, second: str) -> Comparison:
        return compare(*(run.graded for run in self._find(season, first, second)))

    def mails(self, season: str, alias: str) -> list[Judged]:
        """Every verdict of a run, worst first."""
        (run,) = self._find(season, alias)
        return sorted(read_verdicts(run.folder), key=_badness)

    def _find(self, season: str, *aliases: str) -> list[Run]:
        runs = self.seasons().get(season, {})
        if gone := set(aliases) - set(runs):
            raise JaSocialError(f"the run of {min(gone)} was removed or regraded just now")
        return [runs[alias] for alias in aliases]


def _badness(mail: Judged) -> tuple[int, float]:
    """Severity first: an insult costs one layer of three, so by fitness it would be pages down."""
    worst = max((finding.severity for finding in mail.verdict.findings), default=0)
    return -worst, mail.verdict.score
